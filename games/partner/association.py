"""How strongly a clue brings each word to mind.

A score is in log odds: a word that scores 1 more than another is e times as likely to be meant.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from games.languages import ENGLISH
from games.partner.table import Floats, Rows, WordTable, cosines, table
from games.partner.vocabulary import read_card, read_clue


class Weights(NamedTuple):
    """Of each sign, in the order of `evidence`. `python -m bench.partner.fit` prints them."""

    meant: tuple[float, ...]  # for what somebody's clue means
    heard: tuple[float, ...]  # for what somebody picks on the computer's clue


IN_ENGLISH = Weights(
    (5.0, 15.3, -0.3, 0.5, 2.5, 1.9, 2.2, -4.0), (8.5, 9.8, 0.2, 1.5, 1.7, 6.3, 4.9, -0.4)
)
IN_OTHER_LANGUAGES = Weights(
    (2.8, 14.7, -0.1, 1.0, -0.4, 2.9, 2.6, -2.9), (7.0, 5.5, 1.8, 2.0, -1.3, 2.7, 3.3, -1.8)
)
_ALIKE_ENOUGH = 0.25  # past this cosine, more counts for less
_LINK_BY_COSINE = (0.2, 0.5), (0, 0.9)
_USUAL_CROWDING = 0.35
_TRUST_IN_LINKS = (1.0, 0.8, 0.6)  # written, recalled and background


@lru_cache(maxsize=64)
def scores(clue: str, words: tuple[str, ...], language: str, *, heard: bool = False) -> Floats:
    """A clue's score for each word: the best of its forms, and the mean of a compound's parts."""
    reading = read_clue(clue, language)
    parts = [score_rows(np.array(rows), words, language, heard=heard) for rows in reading]
    return np.mean([part.max(axis=0) for part in parts], axis=0) if parts else np.zeros(len(words))


def score_rows(clues: Rows, words: Sequence[str], language: str, *, heard: bool) -> Floats:
    """Each clue's score for each word. An unknown word scores 0, as an unrelated one does."""
    fitted = IN_ENGLISH if language == ENGLISH else IN_OTHER_LANGUAGES
    weights = fitted.heard if heard else fitted.meant
    cards = [[row for part in read_card(word, language) for row in part] for word in words]
    found = np.zeros((len(clues), len(words)))
    if rows := [row for card in cards for row in card]:
        by_row = (evidence(clues, np.array(rows), table(language)) * weights).sum(axis=2)
        ends = np.cumsum([len(card) for card in cards])
        for column, block in enumerate(np.hsplit(by_row, ends[:-1])):
            if block.size:
                found[:, column] = block.max(axis=1)
    return found


def evidence(clues: Rows, words: Rows, meanings: WordTable) -> Floats:
    """The signs that a clue is about a word, indexed by clue, word and sign."""
    alike = cosines(meanings.vectors(clues), meanings.vectors(words))
    written, recalled, background = (links.between(words, clues).T for links in meanings.graphs)
    # A word that has no list of its own is taken to be linked as far as it is alike.
    has_no_list = meanings.written.starts[words + 1] == meanings.written.starts[words]
    likely_link = has_no_list * np.interp(alike, *_LINK_BY_COSINE)
    signs = np.broadcast_arrays(
        alike,
        np.minimum(alike, _ALIKE_ENOUGH),
        written,
        recalled,
        background,
        np.maximum.reduce([written, recalled, likely_link]),
        np.maximum(alike, _nearest_link(clues, words, meanings)),
        meanings.crowding[words].astype(float) - _USUAL_CROWDING,
    )
    return np.stack(signs, axis=2)


def _nearest_link(clues: Rows, words: Rows, meanings: WordTable) -> Floats:
    """How like each clue is to anything that a word is linked to, which finds its rarer senses."""
    vectors, columns = meanings.vectors(clues), []
    for word in words:
        links = [graph.of(word) for graph in meanings.graphs]
        ends = np.concatenate([ends for ends, _ in links])
        trusted = [link[1] * trust for link, trust in zip(links, _TRUST_IN_LINKS, strict=True)]
        alike = cosines(vectors, meanings.vectors(ends)) * np.sqrt(np.concatenate(trusted))
        columns.append(alike.max(axis=1, initial=-1, where=clues[:, None] != ends))
    return np.array(columns).T
