"""What the reader makes of a reply."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Literal, NamedTuple

from games.rules import Clue, Guess, Move

Assent = Literal["yes", "no", "never"]


class Reason(StrEnum):
    """Why a likely move is asked about, or why none can be proposed."""

    UNREAD = auto()
    TYPO = auto()
    MAY_BE_A_NAME = auto()
    OTHER_MEANING = auto()
    MAY_BE_NO_CLUE = auto()
    LEFT_OUT = auto()
    BULK = auto()
    ODD_PLACE = auto()
    ODD_FORM = auto()
    LIKE_A_SENTENCE = auto()
    TOO_LONG = auto()
    STRUCK_OUT = auto()
    NO_COPY = auto()
    UNKNOWN_CHARSET = auto()
    NOT_ON_BOARD = auto()
    NOT_CHOSEN = auto()
    AFTER_STOP = auto()
    WHICH_ORDER = auto()
    TWO_CLUES = auto()
    CLUE_IN_DOUBT = auto()
    SEVERAL_WORDS = auto()
    NO_NUMBER = auto()
    NO_WORD = auto()
    UNLIMITED = auto()


class Doubt(NamedTuple):
    reason: Reason
    typed: str = ""
    words: tuple[str, ...] = ()  # of the board, or clues with their numbers


class Command(NamedTuple):
    verb: str
    argument: str = ""


@dataclass(frozen=True, slots=True)
class Reading:
    moves: tuple[Move, ...] = ()
    commands: tuple[Command, ...] = ()
    assent: Assent | None = None
    talk: str = ""  # what seems to be meant for the other players
    signature_hashes: frozenset[str] = frozenset()  # of its lines, which may be boilerplate
    named: tuple[str, ...] = ()  # every open word and clue in it, which our answer must mention
    may_want_it_told: bool = False  # its yes or no may ask us to pass on the mail in question


@dataclass(frozen=True, slots=True)
class Understood(Reading):
    """Only this is acted on unasked. Its moves come from `grammar.parse`, or from a yes."""

    is_courtesy: bool = False  # and nothing else
    has_free_text: bool = False  # plain talk, beside a yes or under `fewer questions`


@dataclass(frozen=True, slots=True)
class Unclear(Reading):
    """The moves and commands are proposals, to be asked about."""

    doubt: Doubt = field(kw_only=True)
    problem: Doubt | None = None  # what is wrong with an attempt at a move
    queries: tuple[str, ...] = ()  # common questions that it asks
    plain_yes: bool = False  # the rest, apart from the move, is plain talk
    hesitant_yes: bool = False  # its own sentence has a "but"
    written_as_move: bool = False  # the moves were written as moves, and not just mentioned


def names_of(moves: Iterable[Move]) -> tuple[str, ...]:
    """The guesses and the clues among them, as mail shows them."""
    return tuple(
        str(move) if isinstance(move, Clue) else move.word
        for move in moves
        if isinstance(move, Clue | Guess)
    )
