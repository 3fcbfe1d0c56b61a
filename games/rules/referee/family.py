"""How many words a clue is, and everything that each of them comes from."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from games.rules.referee.affixes import without_plural, without_suffix
from games.rules.referee.table import Entry, look_up
from games.rules.spelling import fold

HYPHEN = re.compile(r"[-\u2010-\u2015\u2212]")
_BREAK = re.compile(rf"{HYPHEN.pattern}|[\s_/\\|+&;\u200b]|[.,:](?!\d)")
_POSSESSIVE = re.compile(r"['’]s$", re.IGNORECASE)
DOTTED = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]\.?")
_GLUE = frozenset({"an", "and", "at", "for", "in", "of", "on", "or", "the", "to"})
_LONGEST = 40
_SUFFIXES = (
    *("ed", "ing", "er", "est", "y", "ly", "ish", "ness", "less", "ful", "like", "able"),
    *("ism", "ist", "ize", "ise", "ify", "esque", "dom", "hood", "ship"),
)
_PREFIXES = ("un", "re", "non", "anti", "mis", "pre", "mini", "mega", "semi")


class Shape(Enum):
    WORD = auto()
    HYPHENATED_WORD = auto()
    ACRONYM = auto()
    PHRASE = auto()


def pieces_of(text: str) -> list[str]:
    """Its words, as they are spelled."""
    return [word for piece in _BREAK.split(text) if fold(word := _POSSESSIVE.sub("", piece))]


def words_of(text: str) -> list[str]:
    return list(map(fold, pieces_of(text)))


def shape_of(clue: str) -> Shape:
    words = words_of(clue)
    if len(words) < 2:
        return Shape.WORD
    if DOTTED.fullmatch(clue):
        return Shape.ACRONYM
    if all(len(words_of(piece)) < 2 for piece in HYPHEN.split(clue)) and _is_listed(words):
        return Shape.PHRASE if " " in clue else Shape.HYPHENATED_WORD
    return Shape.PHRASE


def _is_listed(words: list[str]) -> bool:
    """Whether the dictionary has these words hyphenated (x-ray) or closed up (e-mail)."""
    hyphenated = "-".join(words)
    spellings = ("".join(words), hyphenated, *without_plural(hyphenated))
    return any(look_up(spelling) for spelling in spellings)


@dataclass(frozen=True, slots=True)
class Family:
    """A folded word and its ancestors, from the nearest to the most doubtful."""

    word: str
    forms: frozenset[str]  # the word, and what it is an inflection of
    parts: frozenset[str]  # those, and the known parts of a compound
    roots: frozenset[str]  # those, and whatever else it is derived or seems to be built from
    reach: frozenset[str]  # those, and its lookalikes
    lookalikes: frozenset[str]  # what it is only spelled like an inflection of
    stems: frozenset[str]  # the roots that are reached without taking a compound apart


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


def guess(word: str) -> Entry:
    if not (word.isascii() and word.isalpha() and len(word) <= _LONGEST):
        return Entry()
    stems = [stem for suffix in _SUFFIXES for stem in without_suffix(word, suffix)]
    stems += [word.removeprefix(prefix) for prefix in _PREFIXES if word.startswith(prefix)]
    familiar = tuple(stem for stem in stems if _is_common(stem))
    invented = tuple(stem for stem in stems if len(stem) > 3 and look_up(stem) is None)
    return Entry(
        bases=tuple(base for base in without_plural(word) if len(base) > 2),
        stems=familiar or invented,
        guessed_parts=() if familiar else _halves(word),
    )


def _halves(word: str) -> tuple[str, ...]:
    for cut in sorted(range(3, len(word) - 2), key=lambda cut: abs(2 * cut - len(word))):
        if _is_common(word[:cut]) and _is_common(word[cut:]):
            return word[:cut], word[cut:]
    return ()


def _is_common(word: str) -> bool:
    entry = look_up(word)
    return entry is not None and entry.common
