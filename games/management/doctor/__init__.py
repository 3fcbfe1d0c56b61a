"""The checks of `duet doctor`. Each yields findings, and changes nothing that lasts."""
