"""The page on which a team chooses a pack, or brings a word list."""
