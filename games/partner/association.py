"""How strongly a clue brings each word to mind.

A score is in log odds: a word that scores 1 more than another is e times as likely to be meant.
"""

from collections.abc import Sequence

import numpy as np

from games.partner.table import Floats, Rows, cosines, table
from games.partner.vocabulary import rows_of

# Fitted by `python -m bench.partner fit`, in the order of `evidence`.
WEIGHTS = (14.9, -10.6, 2.5, 1.4, 3.0, 4.9, -3.2, -0.7)
_USUAL_CROWDING = 0.35


def scores(clue: str, words: Sequence[str]) -> Floats:
    """A clue's score for each word. A phrase, or a word with several rows, takes its best."""
    rows = np.array(rows_of(clue), np.intp)
    best: Floats = score_rows(rows, words).max(axis=0) if len(rows) else np.zeros(len(words))
    return best


def score_rows(clues: Rows, words: Sequence[str]) -> Floats:
    """Each clue's score for each word. An unknown word scores 0, as an unrelated one does."""
    parts = [rows_of(word) for word in words]
    found = np.zeros((len(clues), len(words)))
    if rows := [row for part in parts for row in part]:
        by_row = (evidence(clues, np.array(rows)) * WEIGHTS).sum(axis=2)
        ends = np.cumsum([len(part) for part in parts])
        for column, block in enumerate(np.hsplit(by_row, ends[:-1])):
            if block.size:
                found[:, column] = block.max(axis=1)
    return found


def evidence(clues: Rows, words: Rows) -> Floats:
    """The signs that a clue is about a word, indexed by clue, word and sign."""
    meanings = table()
    alike = cosines(meanings.vectors(clues), meanings.vectors(words))
    graphs = (meanings.written, meanings.recalled, meanings.wordnet)
    has_list = meanings.written.starts[words + 1] > meanings.written.starts[words]
    signs = np.broadcast_arrays(
        alike,
        np.maximum(alike, 0) ** 2,
        *(links.between(words, clues).T for links in graphs),
        np.maximum(alike, _nearest_link(clues, words)),
        meanings.crowding[words].astype(float) - _USUAL_CROWDING,
        has_list,
    )
    return np.stack(signs, axis=2)


def _nearest_link(clues: Rows, words: Rows) -> Floats:
    """How like each clue is to anything that a word is linked to, which finds its rarer senses."""
    meanings = table()
    graphs = ((meanings.written, 1.0), (meanings.recalled, 0.8), (meanings.wordnet, 0.6))
    vectors, columns = meanings.vectors(clues), []
    for word in words:
        links = [(*graph.of(word), trust) for graph, trust in graphs]
        ends = np.concatenate([ends for ends, _, _ in links])
        weights = np.sqrt(np.concatenate([strengths * trust for _, strengths, trust in links]))
        alike = cosines(vectors, meanings.vectors(ends)) * weights
        columns.append(alike.max(axis=1, initial=-1, where=clues[:, None] != ends))
    return np.array(columns).T
