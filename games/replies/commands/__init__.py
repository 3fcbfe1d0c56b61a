"""The commands, each declared once. docs/architecture.md shows how to add one."""

from games.replies.commands import clubs, looking, playing, preferences, teams

__all__ = ["clubs", "looking", "playing", "preferences", "teams"]
