"""Builds the computer partner's table of meanings. docs/partner.md has the commands."""
