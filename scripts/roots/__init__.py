"""Builds the referee's table of word roots. See docs/referee.md."""
