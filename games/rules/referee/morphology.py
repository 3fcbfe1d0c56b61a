"""How a language other than English spells, inflects and builds words: its `referee.toml`."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache

from games import languages

Rewrites = tuple[tuple[str, str], ...]  # a regular expression, and what replaces its match
_SETS = ("suffixes", "weak_suffixes", "prefixes", "leaders", "links", "endings", "glue", "elided")


@dataclass(frozen=True)
class Morphology:
    """docs/referee.md explains each field. The defaults suit a language that has no file."""

    dictionary: str
    capital_nouns: bool = False
    written_out: dict[str, str] = field(default_factory=dict)
    typed_for: dict[str, list[str]] = field(default_factory=dict)
    own_letters: str = ""
    glue: frozenset[str] = frozenset()
    elided: frozenset[str] = frozenset()
    plurals: Rewrites = ()
    kin: Rewrites = ()
    stem_changes: Rewrites = ()
    suffixes: frozenset[str] = frozenset()
    weak_suffixes: frozenset[str] = frozenset()
    prefixes: frozenset[str] = frozenset()
    free_compounds: bool = False
    links: frozenset[str] = frozenset()
    first_parts: Rewrites = ()
    last_parts: Rewrites = ()
    leaders: frozenset[str] = frozenset()
    endings: frozenset[str] = frozenset()

    def key(self, word: str) -> str:
        """What is the same in all right spellings of a word. Unlike `fold`, it keeps accents."""
        letters = unicodedata.normalize("NFKC", word.casefold())
        return "".join(
            self.written_out.get(letter, letter)
            for letter in letters
            if unicodedata.category(letter)[0] in "LMN"
        )

    def keys(self, words: Iterable[str]) -> frozenset[str]:
        return frozenset(map(self.key, words))


@cache
def morphology_of(language: str) -> Morphology:
    table = languages.table(language, "referee") if language in languages.codes() else {}
    sets = {name: frozenset(table[name].split()) for name in _SETS if name in table}
    return Morphology(**{"dictionary": language, **table, **sets})


def rewritten(word: str, rewrites: Rewrites) -> Iterator[str]:
    """The result of each rewrite that applies."""
    for pattern, replacement in rewrites:
        result, count = re.subn(pattern, replacement, word, count=1)
        if count:
            yield result
