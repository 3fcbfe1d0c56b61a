"""How many words a clue or a board entry is."""

import re
from enum import Enum, auto

from games.rules.referee.affixes import without_plural
from games.rules.referee.table import look_up
from games.rules.spelling import fold

_HYPHEN = re.compile(r"[-\u2010-\u2015\u2212]")
_BREAK = re.compile(rf"{_HYPHEN.pattern}|[\s_/\\|+&;\u200b]|[.,:](?!\d)")
_POSSESSIVE = re.compile(r"['’]s$", re.IGNORECASE)
_DOTTED = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]\.?")


class Shape(Enum):
    WORD = auto()
    HYPHENATED_WORD = auto()
    ACRONYM = auto()
    PHRASE = auto()


def words_of(text: str) -> list[str]:
    """The folded words, without possessive endings."""
    return [word for piece in _BREAK.split(text) if (word := fold(_POSSESSIVE.sub("", piece)))]


def shape_of(clue: str) -> Shape:
    words = words_of(clue)
    if len(words) < 2:
        return Shape.WORD
    if _DOTTED.fullmatch(clue):
        return Shape.ACRONYM
    if all(len(words_of(piece)) < 2 for piece in _HYPHEN.split(clue)) and _is_listed(words):
        return Shape.PHRASE if " " in clue else Shape.HYPHENATED_WORD
    return Shape.PHRASE


def _is_listed(words: list[str]) -> bool:
    """Whether the dictionary has these words hyphenated (x-ray) or closed up (e-mail)."""
    hyphenated = "-".join(words)
    spellings = ("".join(words), hyphenated, *without_plural(hyphenated))
    return any(look_up(spelling) for spelling in spellings)
