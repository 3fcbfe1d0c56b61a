"""Another language's table: its own lists, a multilingual model, and the English table."""

import re
from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy as np
from wordfreq import top_n_list, zipf_frequency

from games.languages import ENGLISH
from games.partner import vocabulary as known
from games.partner.table import table
from games.rules.referee.dictionary import lemmas_of
from scripts.partner import blend, links, models
from scripts.partner.saving import Draft
from scripts.partner.vocabulary import commonest_first

_ROWS = 28_000
_UNLISTED = 3.4  # Zipf frequency from which names are kept, though in no dictionary
_CLUE = (2.7, 5.8)  # the Zipf frequencies between which a listed word may be given
_ENGLISH_ROWS = 16_000  # among which a word with no gloss looks for its meaning
_SHARPNESS = 30
_SAME_WORD = 0.4  # the least cosine between a word and a form of it
# Alone, the model reads the French "pain" as English. An article tells it the language.
_IN_CONTEXT = {"de": lambda word: f"die {word.title()}", "es": "el {}".format, "fr": "le {}".format}


def draft(language: str, cache_folder: Path) -> Draft:
    lists = links.associations(language)
    glosses = {word: rest.split() for word, rest in links.lines(f"{language}/english", "*")}
    words = choose({*links.mentioned(lists), *glosses}, language)
    rows = {known.key_of(word): row for row, word in enumerate(words)}
    read = _read([_IN_CONTEXT.get(language, str)(word) for word in words], cache_folder)
    glossed = {rows[known.key_of(word)]: _english_rows(gloss) for word, gloss in glosses.items()}
    glossed = {row: english for row, english in glossed.items() if english}
    both = blend.joined([(read, 96, 0.55), (_in_english(read, glossed, cache_folder), 256, 1.0)])

    @cache
    def rows_of(word: str) -> list[int]:
        forms = (word, *sorted(lemmas_of(word, language)))
        found = list(dict.fromkeys(rows[k] for k in map(known.key_of, forms) if k in rows))
        return [row for row in found if both[row] @ both[found[0]] > _SAME_WORD]

    written = links.graph(lists, rows_of)
    listed = {*written, *(row for targets in written.values() for row in targets)}
    return Draft(
        [[word] for word in words],
        both,
        [_familiarity(word, language) * (row in listed) for row, word in enumerate(words)],
        screened={*links.mentioned(lists), *glosses},
        written=written,
        background=links.telling(_borrowed(glossed), words, language),
    )


def choose(wanted: set[str], language: str) -> list[str]:
    """The `wanted` words, and the commonest others that are no mere forms of another."""
    # Capitals have lost their ß, so the spelling that sorts last is the better one.
    found = {known.key_of(word): word for word in sorted(wanted) if known.key_of(word)}
    for word in top_n_list(language, 200_000):
        if len(found) >= _ROWS or not re.fullmatch(r"[^\W\d_]{3,}", word):
            continue
        same = [one for one in {word, word.replace("ss", "ß")} if lemmas_of(one, language)]
        lemmas = sorted(one for one in same if one in lemmas_of(one, language))
        if lemmas or (not same and zipf_frequency(word, language) >= _UNLISTED):
            found.setdefault(known.key_of(word), (lemmas or [word])[-1])
    return commonest_first(found.values(), language)


def _familiarity(word: str, language: str) -> float:
    zipf = zipf_frequency(word, language)
    return zipf if word.isalpha() and len(word) > 2 and _CLUE[0] <= zipf <= _CLUE[1] else 0


def _read(texts: list[str], cache_folder: Path) -> np.ndarray:
    vectors = models.sentences(models.MULTILINGUAL, texts, cache_folder)
    return blend.unit(vectors - vectors.mean(axis=0))


def _english_rows(gloss: list[str]) -> list[int]:
    return [row for word in gloss for row in known.rows_of(word.replace("_", " "), ENGLISH)[:1]]


def _in_english(read: np.ndarray, glossed: dict[int, list[int]], cache_folder: Path) -> np.ndarray:
    """The English table's vector for each word: of its gloss, or of what the model finds near."""
    english = _read([known.spelling(row, ENGLISH) for row in range(_ENGLISH_ROWS)], cache_folder)
    theirs = blend.unit(table(ENGLISH).vectors(np.arange(len(table(ENGLISH).packed))))
    blocks = np.array_split(read, 30)
    found = np.vstack([np.exp(_SHARPNESS * b @ english.T) @ theirs[:_ENGLISH_ROWS] for b in blocks])
    for row, gloss in glossed.items():
        found[row] = 0.75 ** np.arange(len(gloss)) @ theirs[gloss]
    return blend.unit(found)


def _borrowed(glossed: dict[int, list[int]]) -> links.Graph:
    """Two words are linked if the English lists link their glosses."""
    meaning = defaultdict(list)
    for row, gloss in sorted(glossed.items()):
        meaning[gloss[0]].append(row)
    found: links.Graph = defaultdict(dict)
    for row, gloss in glossed.items():
        for place, english in enumerate(gloss):
            ends, strengths = table(ENGLISH).written.of(english)
            for end, strength in ((english, 1.0), *zip(ends, strengths, strict=True)):
                for other in set(meaning[end][:3]) - {row}:
                    found[row][other] = max(found[row].get(other, 0), strength * 0.85**place)
    return found
