"""Acts on each stored reply once, and works out its one answer."""
