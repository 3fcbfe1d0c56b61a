"""The words that boards are dealt from: the shipped packs, and lists of a team's own."""
