"""Reads typed text against the board and the phase. Pure."""
