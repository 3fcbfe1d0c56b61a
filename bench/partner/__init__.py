"""How well the computer partner plays. docs/partner.md has the methods."""
