"""What a player can do about themselves."""
