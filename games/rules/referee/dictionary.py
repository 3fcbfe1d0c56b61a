"""A language's words and their lemmas, from simplemma. All words here are in lower case.

A stemmer would not do: it cannot say whether a piece of a word is itself a word, and it both
misses forms (lief, yeux) and joins unrelated words (mesa and meses).
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from itertools import combinations, islice
from threading import Lock

from games.rules.referee.morphology import morphology_of

LONGEST = 40
_MOST_RESPELLINGS = 120
_loading = Lock()


@lru_cache(maxsize=4096)
def lemmas_of(word: str, language: str) -> frozenset[str]:
    """What this very spelling is listed as a form of, which may be itself."""
    morphology = morphology_of(language)
    with _loading:
        forms = _forms(morphology.dictionary)
    word = word.encode(errors="replace").decode()
    found = [forms.get(word)]
    if morphology.capital_nouns or not found[0]:
        found += [forms.get(spelling) for spelling in {word.capitalize(), word.title()}]
    return frozenset(lemma.lower() for lemma in found if lemma)


def spellings_of(typed: str, language: str) -> frozenset[str]:
    """The listed words that it stands for: itself, or else the nearest with their accents."""
    if len(typed) > LONGEST:
        return frozenset()
    found = {typed} if lemmas_of(typed, language) else set()
    full = typed
    for letter, pair in morphology_of(language).written_out.items():
        full = full.replace(pair, letter)
    found |= {full} if lemmas_of(full, language) else set()
    nearest = 0 if found else LONGEST
    for changes, spelling in islice(_respellings(typed, language), _MOST_RESPELLINGS):
        if changes > nearest:
            break
        if lemmas_of(spelling, language):
            found.add(spelling)
            nearest = changes
    return frozenset(found)


def _respellings(typed: str, language: str) -> Iterator[tuple[int, str]]:
    """Each with how many changes it took, the fewest first."""
    changes = sorted(
        (*match.span(), letter)
        for plain, letters in morphology_of(language).typed_for.items()
        for match in re.finditer(re.escape(plain), typed)
        for letter in letters
    )
    for count in (1, 2, 3):
        for chosen in combinations(changes, count):
            spelling, done = "", 0
            for start, end, letter in chosen:
                if start < done:
                    break
                spelling, done = spelling + typed[done:start] + letter, end
            else:
                yield count, spelling + typed[done:]


@cache
def _forms(dictionary: str) -> Mapping[str, str]:
    """Searched in its packed form, which takes a tenth of the memory of a dict."""
    from simplemma.strategies.dictionaries import StreamDictionaryFactory  # English needs none

    try:
        return StreamDictionaryFactory().get_dictionary(dictionary)
    except ValueError:  # it has no such language
        return {}
