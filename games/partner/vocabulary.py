"""Which words the partner knows, and their rows of the table."""

import gzip
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from games.rules import fold
from games.rules.referee.family import family_of, words_of

_GLUE = frozenset({"a", "an", "and", "at", "for", "in", "of", "on", "or", "the", "to"})


def knows_clue(word: str) -> bool:
    """Whether the partner can make sense of a clue: a word, a form of one, or a phrase of them."""
    return bool(rows_of(word))


def unknown_words(words: Iterable[str]) -> list[str]:
    """Those of a board's or a list's words that mean nothing to the partner."""
    return [word for word in words if not rows_of(word)]


def rows_of(text: str) -> tuple[int, ...]:
    """The rows that stand for a word or phrase. There are none if any word of it is unknown."""
    if rows := _rows_of_forms(text):
        return rows
    words = words_of(text)
    if len(words) == 1:
        return _rows_of_roots(words[0])
    parts = [rows_of(word) for word in words if word not in _GLUE and len(word) > 1]
    return tuple(row for part in parts for row in part) if all(parts) else ()


def spelling(row: int) -> str:
    return _index()[0][row]


def _rows_of_forms(text: str) -> tuple[int, ...]:
    rows = _index()[1]
    keys = [fold(text), *sorted(family_of(text).forms)]
    return tuple(dict.fromkeys(rows[key] for key in keys if key in rows))


def _rows_of_roots(word: str) -> tuple[int, ...]:
    """A rare word is read as what it is made from: STICKINESS as STICKY."""
    rows = _index()[1]
    return tuple(rows[root] for root in sorted(family_of(word).roots) if root in rows)


@cache
def _index() -> tuple[list[str], dict[str, int]]:
    """The file has a line for each row: its folded word, then any other spellings of it."""
    text = gzip.decompress(files("games.partner").joinpath("words.txt.gz").read_bytes()).decode()
    lines = [line.split() for line in text.splitlines()]
    rows = {key: row for row, keys in enumerate(lines) for key in keys}
    return [keys[0] for keys in lines], rows
