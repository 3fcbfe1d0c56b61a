"""What the referee can say of a clue."""

from dataclasses import dataclass
from typing import NamedTuple

from games.text import Code, Phrase


class Ruling(Code):
    TOO_LONG = "A clue can be at most {most} characters long."
    NO_WORD = "A clue has to be a word."
    PHRASE = "{clue} is more than one word, and this game takes one-word clues."
    HYPHENATED = "{clue} may count as more than one word, and this game takes one-word clues."
    ACRONYM = "{clue} looks like an acronym, and this game takes one-word clues."
    SAME = "{word} is on the board."
    FORM = "{clue} is a form of {word}, which is on the board."
    PART = "{clue} is part of {word}, which is on the board."
    FORM_OF_PART = "{clue} is a form of {shared}, part of {word}, which is on the board."
    LIKE_A_FORM = "{clue} is spelled like a form of {word}, which is on the board."
    LIKE_A_PART = (
        "{clue} is spelled like a form of {shared}, part of {word}, which is on the board."
    )
    ACCENT = "{clue} differs only by an accent from {word}, which is on the board."
    SAME_ROOT = "{clue} seems to be from the same root as {word}, which is on the board."
    BUILT_ON = "{clue} seems to be built on {word}, which is on the board."
    MAY_BE_PART = "{clue} seems to be part of {word}, which is on the board."
    SHARES = "{clue} shares {shared} with {word}, which is on the board."


@dataclass(frozen=True, slots=True)
class Objection:
    """A sure objection refuses the clue. Otherwise its giver is asked, and may insist."""

    sure: bool
    reason: Phrase


class Tie(NamedTuple):
    """How a clue is related to one board word."""

    sure: bool
    ruling: Ruling
    shared: str = ""  # the part that they have in common
