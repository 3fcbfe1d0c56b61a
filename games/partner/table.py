"""The table of words, vectors and links that `scripts/partner` builds."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.languages import ROOT

TABLE_FILE = "partner.npz"

Rows = NDArray[np.intp]
Floats = NDArray[np.floating[Any]]


@dataclass(frozen=True, slots=True)
class Links:
    """Each row's links to other rows. They lie end to end, and `starts` says where."""

    starts: NDArray[np.int32]
    ends: NDArray[np.uint16]
    strengths: NDArray[np.uint8]

    def of(self, row: int) -> tuple[Rows, Floats]:
        """The rows that one is linked to, and how strongly, up to 1."""
        span = slice(self.starts[row], self.starts[row + 1])
        return self.ends[span].astype(np.intp), self.strengths[span] / 255

    def between(self, sources: Iterable[int], targets: Rows) -> Floats:
        """The strength of the link from each source to each target, or 0."""
        found = []
        for source in sources:
            strengths = np.zeros(len(self.starts), np.float32)
            ends, linked = self.of(source)
            strengths[ends] = linked
            found.append(strengths[targets])
        return np.array(found)


@dataclass(frozen=True, slots=True)
class WordTable:
    packed: NDArray[np.uint8]  # two coordinates to a byte
    familiarity: NDArray[np.uint8]  # ten times the Zipf frequency; 0 if unfit to be a clue
    crowding: NDArray[np.float16]  # how near a word is to its neighbours in general
    written: Links  # the association lists
    recalled: Links  # the same, backwards
    background: Links  # WordNet's in English, and elsewhere those of the English lists

    @property
    def graphs(self) -> tuple[Links, Links, Links]:
        return self.written, self.recalled, self.background

    def vectors(self, rows: Rows) -> Floats:
        """Coordinates are odd numbers from -15 to 15."""
        packed = self.packed[rows]
        vectors = np.hstack([packed >> 4, packed & 15], dtype=np.float32)
        vectors *= 2
        vectors -= 15
        return vectors


def cosines(ours: Floats, theirs: Floats) -> Floats:
    """Of each vector with each other. Whole numbers add up exactly, whatever the threads do."""
    lengths = [np.sqrt(np.einsum("ij,ij->i", side, side)) for side in (ours, theirs)]
    found: Floats = ours @ theirs.T / np.outer(*lengths)
    return found


@cache
def table(language: str) -> WordTable:
    with np.load(ROOT / language / TABLE_FILE) as saved:
        links = [
            Links(*(saved[f"{name}_{part}"] for part in ("starts", "ends", "strengths")))
            for name in ("written", "recalled", "background")
        ]
        return WordTable(saved["packed"], saved["familiarity"], saved["crowding"], *links)
