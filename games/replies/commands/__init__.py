"""The commands, each declared once. docs/architecture.md shows how to add one."""

from games.replies.commands import looking, playing, preferences, teams

__all__ = ["looking", "playing", "preferences", "teams"]
