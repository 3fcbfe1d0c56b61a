"""Acts on a person's mail and works out its one answer, all in the caller's transaction."""
