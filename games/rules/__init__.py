"""The game itself: pure, immutable and free of Django."""
