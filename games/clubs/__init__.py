"""Clubs: members, rounds that deal one board to many tables, and their results."""
