"""Duet by Mail. docs/architecture.md maps the package."""
