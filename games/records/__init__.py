"""Game records: JSON Lines, one game a line. docs/commands.md describes the format."""

FORMAT = 2
READABLE_FORMATS = (1, 2)  # Format 1 is format 2 without undo, the computer and languages.
