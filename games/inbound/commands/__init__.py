"""The commands, each declared once. docs/architecture.md shows how to add one."""
