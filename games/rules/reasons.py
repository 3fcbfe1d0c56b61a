"""What the computer thought at each of its moves. A finished game stores these."""

from enum import StrEnum
from typing import Any, NamedTuple


class Thought(StrEnum):
    CHOSE = "chose"
    GAMBLED = "gambled"
    AVOIDED = "avoided"
    LEFT = "left"
    DONE = "done"
    NEXT_CHOICE = "next choice"
    SAW_NO_TIE = "saw no tie"
    LAST_CLUE = "last clue"
    RISKED = "risked"
    SAW_NO_RISK = "saw no risk"
    OUR_BETTER_CLUE = "our better clue"
    THEIR_BETTER_CLUE = "their better clue"


class Rationale(NamedTuple):
    thought: Thought
    words: tuple[str, ...]
    clue: str
    agent: int = 0  # its odds on the word, in percent
    assassin: int = 0
    step: int = 0  # the move that it is about, counted from 1. Hindsight has 0
    turn: int = 0  # counted from 1. Sudden death has 0

    @classmethod
    def from_json(cls, stored: list[Any]) -> "Rationale":
        thought, words, *rest = stored
        return cls(Thought(thought), tuple(words), *rest)
