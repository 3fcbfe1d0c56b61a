"""The ways in. Each only hands raw mail to `games.inbound.store`, and wakes the workers."""
