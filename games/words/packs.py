"""The word packs that come with the server, and which words may share a board."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from games.languages import ENGLISH
from games.rules import fold

SHIPPED: tuple[str, ...] = ("standard", "simple")


@cache
def shipped(name: str, language: str = ENGLISH) -> tuple[str, ...]:
    """A pack's words, in capitals. Raises KeyError for a name that is not in SHIPPED."""
    if name not in SHIPPED:
        raise KeyError(name)
    return tuple(files("games.words").joinpath(f"{name}.txt").read_text("utf-8").splitlines())


def told_apart(words: Iterable[str]) -> list[str]:
    """The first of any words that a guess could not tell apart, such as ANO and AÑO."""
    first: dict[str, str] = {}
    for word in words:
        first.setdefault(fold(word), word)
    return list(first.values())
