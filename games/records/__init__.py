"""Game records: JSON Lines, one game a line. docs/commands.md describes the format."""

FORMAT = 1
