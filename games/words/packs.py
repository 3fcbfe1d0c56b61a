"""The word packs that come with the server, and which words may share a board."""

from collections.abc import Iterable, Sequence
from functools import cache
from secrets import SystemRandom

from games.languages import ENGLISH, ROOT
from games.rules import GRID, fold

SHIPPED: tuple[str, ...] = ("standard", "simple")
OWN = "own"
RECENT_BOARDS = 8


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


def fresh_board(pack: Sequence[str], recent: Sequence[Sequence[str]]) -> list[str]:
    """Words that were not on the `recent` boards, newest first, as far as the pack allows."""
    last_seen = {word: age for age, words in reversed(list(enumerate(recent))) for word in words}
    random, words = SystemRandom(), list(pack)
    random.shuffle(words)
    words.sort(key=lambda word: -last_seen.get(word, RECENT_BOARDS))
    return random.sample(told_apart(words)[:GRID], GRID)
