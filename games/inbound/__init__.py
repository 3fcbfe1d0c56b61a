"""Mail on its way in: store it, screen it, find what was typed, read that, and act on it."""
