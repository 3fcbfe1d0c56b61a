"""Game records: JSON Lines, one game a line. docs/commands.md describes the format."""

FORMAT = 1
FORMAT_WITH_UNDO = 2  # only for a game that format 1 cannot hold: see `exporting`
