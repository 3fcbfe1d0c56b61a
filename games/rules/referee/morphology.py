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
    """Each field is an optional key of the file, where a set of words is written as one string.

    The defaults suit a language that has no file. With no `suffixes`, a clue is asked about when
    it starts or ends with a board word of four letters or more, or the reverse.
    """

    dictionary: str  # Simplemma's code for the language, if it is not the folder's
    capital_nouns: bool = False  # the dictionary lists nouns with a capital
    # Letters that may always be written as two: ä as ae.
    written_out: dict[str, str] = field(default_factory=dict)
    # What a plain letter may stand for, in a word that is not listed.
    typed_for: dict[str, list[str]] = field(default_factory=dict)
    own_letters: str = ""  # accented letters that make another word: campana and campaña
    glue: frozenset[str] = frozenset()  # small words that are no part of a compound
    elided: frozenset[str] = frozenset()  # small words before an apostrophe
    # To regular forms. The dictionary has one lemma a spelling, and gives flores to florar.
    plurals: Rewrites = ()
    kin: Rewrites = ()  # to related words, such as feminines
    stem_changes: Rewrites = ()  # applied in turn, from a word to the stems that take a suffix
    # What derives a word. A weak suffix, or a prefix with a suffix, needs a stem of four letters.
    suffixes: frozenset[str] = frozenset()
    weak_suffixes: frozenset[str] = frozenset()
    prefixes: frozenset[str] = frozenset()
    # Whether any two words may be joined. If not, only words of nine letters or more are split.
    free_compounds: bool = False
    links: frozenset[str] = frozenset()  # letters that may join them
    # From a half of a compound to its word: Schul to Schule.
    first_parts: Rewrites = ()
    last_parts: Rewrites = ()
    leaders: frozenset[str] = frozenset()  # first parts that join any noun: saca, porte
    # Common inflections. A piece that takes one is a word, and not a name or an abbreviation.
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
