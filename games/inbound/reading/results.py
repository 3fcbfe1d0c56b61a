"""What the reader makes of a reply."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Literal, NamedTuple

from games.rules import Move

Assent = Literal["yes", "no", "never"]


class Reason(StrEnum):
    """Why a likely move is asked about, or why none can be proposed."""

    UNREAD = auto()
    TYPO = auto()
    MAY_BE_A_NAME = auto()
    OTHER_MEANING = auto()
    ODD_PLACE = auto()
    ODD_FORM = auto()
    LIKE_A_SENTENCE = auto()
    TOO_LONG = auto()
    STRUCK_OUT = auto()
    NO_COPY = auto()
    NOT_ON_BOARD = auto()
    NOT_CHOSEN = auto()
    AFTER_STOP = auto()
    WHICH_ORDER = auto()
    TWO_CLUES = auto()
    SEVERAL_WORDS = auto()
    NO_NUMBER = auto()
    NO_WORD = auto()
    UNLIMITED = auto()


class Doubt(NamedTuple):
    reason: Reason
    typed: str = ""
    word: str = ""  # on the board


class Command(NamedTuple):
    verb: str
    argument: str = ""


@dataclass(frozen=True, slots=True)
class Understood:
    """Every span was read. Only this is played: its moves come from `grammar.parse`, or a yes."""

    moves: tuple[Move, ...] = ()
    commands: tuple[Command, ...] = ()
    assent: Assent | None = None
    talk: str = ""  # mere courtesies, or a yes to no question of ours
    edges: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Unclear:
    """Something was left over. The moves and commands are proposals, to be asked about."""

    doubt: Doubt
    moves: tuple[Move, ...] = ()
    commands: tuple[Command, ...] = ()
    assent: Assent | None = None
    talk: str = ""  # what seems to be meant for the other players
    edges: frozenset[str] = frozenset()  # digests of what may be boilerplate
    problem: Doubt | None = None  # what is wrong with an attempt at a move
    queries: tuple[str, ...] = ()  # common questions that it asks
    plain_yes: bool = False  # it opens with a yes by itself, and nothing in it hesitates
    written_as_move: bool = False  # the moves were written as moves, and not just mentioned


Reading = Understood | Unclear
