"""The page of one game: playing it, and replaying it."""
