"""How a team wants the computer to play."""

from enum import StrEnum


class Style(StrEnum):
    CAREFUL = "careful"
    NORMAL = "normal"
    BOLD = "bold"
