"""What the reader is given, and what it gives back."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from games.rules.moves import Move
from games.rules.spelling import fold

Assent = Literal["yes", "no", "never"]


class Typed(NamedTuple):
    """A sender's own lines. Blank ones separate paragraphs."""

    lines: list[str]
    footer: list[str] = []  # below the whole quote, in a mail that also has lines above it
    signature: list[str] = []
    uncertain: list[str] = []  # may be theirs or ours, so never played unasked
    doubt: str = ""  # a reason not to trust any of it unasked


@dataclass(frozen=True)
class Situation:
    """Public facts only: how a reply is read never depends on a key."""

    board: tuple[str, ...] = ()
    open_words: tuple[str, ...] = ()  # those that the sender may still guess
    guessing: bool = False
    cluing: bool = False
    may_stop: bool = False
    phrases: bool = False
    clues: frozenset[str] = frozenset()  # given so far, folded
    full_name: str = ""  # from the From header
    own_names: frozenset[str] = frozenset()  # each word of them, folded
    other_names: frozenset[str] = frozenset()
    asked: bool = False  # the mail being answered asks for a yes
    asked_moves: tuple[Move, ...] = ()

    @cached_property
    def spellings(self) -> dict[str, str]:
        return {fold(word): word for word in self.board}


class Command(NamedTuple):
    verb: str
    argument: str = ""


class Reading(NamedTuple):
    moves: tuple[Move, ...] = ()
    doubts: tuple[str, ...] = ()  # reasons to ask before playing the moves
    commands: tuple[Command, ...] = ()
    assent: Assent | None = None
    problem: str = ""  # why nothing can be done
    chat: bool = False  # there was talk, which goes nowhere

    @property
    def is_sure(self) -> bool:
        return bool(self.moves) and not self.doubts and not self.problem

    @property
    def is_blank(self) -> bool:
        return not (self.moves or self.commands or self.assent)
