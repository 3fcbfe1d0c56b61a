"""Everything that a word comes from, gathered by following the table's links."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache

from games.rules.referee.guessing import guess
from games.rules.referee.phrases import words_of
from games.rules.referee.table import Entry, look_up
from games.rules.spelling import fold

_GLUE = frozenset({"an", "and", "at", "for", "in", "of", "on", "or", "the", "to"})


@dataclass(frozen=True, slots=True)
class Family:
    """A folded word and its ancestors, from the nearest to the most doubtful."""

    word: str
    forms: frozenset[str]
    """The word and what it is an inflection of."""
    parts: frozenset[str]
    """Those, and the known parts of a compound."""
    roots: frozenset[str]
    """Those, and whatever else it is derived or seems to be built from."""
    reach: frozenset[str]
    """Those, and its lookalikes."""
    lookalikes: frozenset[str]
    """What it is only spelled like an inflection of."""
    stems: frozenset[str]
    """The roots that are reached without taking a compound apart."""


@lru_cache(maxsize=2048)
def family_of(text: str) -> Family:
    word = fold(text)
    words = words_of(text)
    pieces = [piece for piece in words if len(piece) > 1 and piece not in _GLUE]
    whole = {word, *words} if len(words) == 1 else {word}
    forms = _follow(whole, lambda entry: entry.bases)
    parts = _follow([*forms, *pieces], lambda entry: entry.bases + entry.parts)
    roots = _follow(
        parts, lambda entry: entry.bases + entry.stems + entry.parts + entry.guessed_parts
    )
    lookalikes = frozenset(_entry(word).lookalikes)
    stems = _follow(forms, lambda entry: entry.bases + entry.stems)
    return Family(word, forms, parts, roots, roots | lookalikes, lookalikes, stems)


def _follow(start: Iterable[str], links: Callable[[Entry], Iterable[str]]) -> frozenset[str]:
    found: set[str] = set()
    waiting = list(start)
    while waiting:
        word = waiting.pop()
        if word not in found:
            found.add(word)
            waiting.extend(links(_entry(word)))
    return frozenset(found)


@lru_cache(maxsize=512)
def _entry(word: str) -> Entry:
    return look_up(word) or guess(word)
