"""The word packs that come with the server, and which words may share a board."""

from collections.abc import Iterable
from functools import cache

from games.languages import ENGLISH, ROOT
from games.rules import fold

SHIPPED: tuple[str, ...] = ("standard", "simple")


@cache
def shipped(name: str, language: str = ENGLISH) -> tuple[str, ...]:
    """A pack's words, in capitals. Raises KeyError for a name that is not in SHIPPED.

    A language that lacks the pack gets its standard one, and one with no pack the English.
    """
    if name not in SHIPPED:
        raise KeyError(name)
    choices = ((language, name), (language, "standard"), (ENGLISH, name))
    path = next(p for code, pack in choices if (p := ROOT / code / f"{pack}.txt").exists())
    return tuple(filter(None, map(str.strip, path.read_text("utf-8").splitlines())))


def told_apart(words: Iterable[str]) -> list[str]:
    """The first of any words that a guess could not tell apart, such as ANO and AÑO."""
    first: dict[str, str] = {}
    for word in words:
        first.setdefault(fold(word), word)
    return list(first.values())
