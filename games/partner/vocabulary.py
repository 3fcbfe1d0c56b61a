"""Which words the partner knows, and their rows of its table."""

import gzip
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from games.languages import ENGLISH, ROOT
from games.rules import fold
from games.rules.referee import analysis, dictionary
from games.rules.referee.family import family_of, words_of
from games.rules.referee.morphology import morphology_of
from games.rules.referee.table import look_up

WORDS_FILE = "partner-words.txt.gz"  # a line for each row, the commonest first: its spellings
NEVER_SAID = "-"  # before the line of a word that it understands, but does not suggest
_GLUE = frozenset({"a", "an", "and", "at", "for", "in", "of", "on", "or", "the", "to"})
_NUMERALS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen",
    "first second third fourth fifth sixth seventh eighth",
    "i ii iii iv v vi vii viii",
)
_DIGITS = {word: str(n) for words in _NUMERALS for n, word in enumerate(words.split(), 1)}
_LONG_WORD = 7  # letters
_SHORTEST_HALF = 4

Reading = tuple[tuple[int, ...], ...]  # for each part of a word, the rows that it may be


class _Index(NamedTuple):
    spellings: list[str]
    by_key: dict[str, int]
    by_folded: dict[str, int]  # only those that have accents
    never_said: set[int]


def plays(language: str) -> bool:
    return (ROOT / language / WORDS_FILE).exists()


def knows_clue(word: str, language: str = ENGLISH) -> bool:
    """Whether it can make sense of a clue as a whole: a word, a form of one, a name or a phrase."""
    return bool(read_clue(word, language))


def unknown_words(words: Iterable[str], language: str = ENGLISH) -> list[str]:
    """Those of a board's or a list's words that mean nothing to the partner."""
    return [word for word in words if not read_card(word, language)]


def read_clue(text: str, language: str) -> Reading:
    """A name or a phrase is never read by its words: Taylor Swift is no bird."""
    if rows := rows_of(text, language):
        return (rows,)
    if len(words_of(text)) > 1:
        return ()
    parts: Iterable[str] = ()
    if language == ENGLISH and (entry := look_up(fold(text))):  # the misspelt MONKY is no MONK
        if derived := _read_as_any(family_of(text).stems, language):
            return derived
        parts = entry.parts
    elif language != ENGLISH and morphology_of(language).free_compounds:
        found = analysis.analyse(text, language).parts.values()
        parts = [part for sure, part in found if sure] or [x for _, x in found if len(x) > 4]
    known = tuple(filter(None, (rows_of(part, language) for part in parts)))
    return known if known[1:] else ()  # a compound takes both of its parts


def read_card(text: str, language: str) -> Reading:
    """A word of the board cannot be refused once it is dealt, so its parts will do."""
    if whole := read_clue(text, language):
        return whole
    if len(words_of(text)) < 2:
        return _read_as_any(family_of(text).roots, language) if language == ENGLISH else ()
    words = words_of(text) if language == ENGLISH else analysis.words_of(text, language)
    parts = [read_card(word, language) for word in words if word not in _GLUE and len(word) > 1]
    return tuple(rows for part in parts for rows in part) if all(parts) else ()


@lru_cache(maxsize=2048)
def rows_of(text: str, language: str) -> tuple[int, ...]:
    """Those of the word itself, and of what it is a form of."""
    if language == ENGLISH:
        own = _rows([fold(text), *sorted(family_of(text).forms)], language)
        return own or _rows([plain_name(text)], language)
    if own := _rows([text], language):
        return own
    words = analysis.words_of(text, language)  # without an article, as in l'été
    word = words[0] if len(words) == 1 else analysis.as_listed(text)
    listed = sorted(dictionary.spellings_of(word, language))
    singulars = [noun for one in listed for noun in sorted(analysis.as_a_noun(one, language))]
    lemmas = [lemma for one in listed for lemma in sorted(dictionary.lemmas_of(one, language))]
    if rows := _rows([word, *listed, *singulars], language) or _rows(lemmas, language):
        return rows
    accented = _index(language).by_folded
    bare = (fold(word).removesuffix(ending) for ending in ("", "s", "es"))
    return tuple(accented[one] for one in bare if one in accented)[:1]


def nearest_spellings(text: str, language: str) -> list[str]:
    """What an unknown clue may be meant as, the likeliest first.

    That is a word one slip away or with the same letters, then either of two words that were run
    together, and then a word two slips away. People seldom slip on the first letter.
    """
    index, typed = _index(language), fold(text)
    if not typed:
        return []
    most_slips = 1 + (len(typed) >= _LONG_WORD)
    found: list[tuple[float, int]] = [
        ((1 if sorted(key) == sorted(typed) else slips) + (key[0] != typed[0]) / 4, known[key])
        for known in (index.by_key, index.by_folded)
        for key, slips, _ in process.extract_iter(
            typed, known.keys(), scorer=OSA.distance, score_cutoff=most_slips
        )
    ]
    for cut in range(_SHORTEST_HALF, len(typed) - _SHORTEST_HALF + 1):
        halves = _rows([typed[:cut], typed[cut:]], language)
        if len(halves) == 2 and len(words_of(text)) == 1:
            found += [(1.5, max(halves)), (1.6, min(halves))]  # the rarer says more
    rows = dict.fromkeys(row for _, row in sorted(found) if row not in index.never_said)
    return [index.spellings[row] for row in rows]


def spelling(row: int, language: str) -> str:
    return _index(language).spellings[row]


def plain_name(text: str) -> str:
    """An English name without its article, and with digits: The Second, Two and II are all 2."""
    return "".join(_DIGITS.get(word, word) for word in words_of(text) if word != "the")


def key_of(text: str) -> str:
    """It keeps accents, which tell AÑO from ANO."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def _read_as_any(words: Iterable[str], language: str) -> Reading:
    rows = _rows(sorted(words), language)
    return (rows,) if rows else ()


def _rows(words: Iterable[str], language: str) -> tuple[int, ...]:
    by_key = _index(language).by_key
    return tuple(dict.fromkeys(by_key[key] for key in map(key_of, words) if key in by_key))


@cache
def _index(language: str) -> _Index:
    text = gzip.decompress((ROOT / language / WORDS_FILE).read_bytes()).decode()
    index = _Index([], {}, {}, set())
    for row, line in enumerate(text.splitlines()):
        spellings = line.removeprefix(NEVER_SAID).split("\t")
        if line.startswith(NEVER_SAID):
            index.never_said.add(row)
        index.spellings.append(spellings[0])
        for word in spellings:
            key = word if word.isascii() and word.isalnum() else key_of(word)
            index.by_key.setdefault(fold(key) if language == ENGLISH and key != word else key, row)
            if not key.isascii():
                index.by_folded.setdefault(fold(key), row)
    return index
