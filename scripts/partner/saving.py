"""Finishes a language's table, and writes it into the language's folder."""

import gzip
from pathlib import Path
from typing import NamedTuple

import numpy as np

from games.languages import ROOT
from games.partner.table import TABLE_FILE
from games.partner.vocabulary import NEVER_SAID, WORDS_FILE
from scripts.partner import blend, links
from scripts.partner.links import Graph


class Draft(NamedTuple):
    """Its lists and graphs go by row."""

    spellings: list[list[str]]
    vectors: np.ndarray
    familiarity: list[float]
    screened: set[str]  # the words that were read through for the list of unwelcome ones
    written: Graph
    background: Graph


def save(draft: Draft, language: str) -> None:
    size = len(draft.spellings)
    if size > 2**16:
        raise SystemExit(f"{size} rows are too many to number in two bytes")
    unwelcome = (Path(__file__).with_name("unwelcome") / f"{language}.txt").read_text("utf-8")
    welcome = draft.screened - set(unwelcome.replace("_", " ").splitlines())
    may_say = [line[0] in welcome for line in draft.spellings]
    familiarity = np.array(draft.familiarity) * may_say
    recalled = links.backwards(draft.written)
    graphs = {"written": draft.written, "recalled": recalled, "background": draft.background}
    vectors = blend.pulled(draft.vectors, zip(graphs.values(), (1.5, 1.0, 0.7), strict=True))
    arrays = {
        "packed": blend.packed(vectors),
        "familiarity": np.round(familiarity * 10).astype(np.uint8),
        "crowding": blend.crowding(vectors, sorted(recalled)[::3]),
    }
    for name, graph in graphs.items():
        arrays |= _flattened(name, graph, size)
    np.savez_compressed(ROOT / language / TABLE_FILE, **arrays)
    marks = ("" if is_welcome else NEVER_SAID for is_welcome in may_say)
    lines = zip(marks, draft.spellings, strict=True)
    text = "".join(mark + "\t".join(line) + "\n" for mark, line in lines)
    (ROOT / language / WORDS_FILE).write_bytes(gzip.compress(text.encode(), mtime=0))
    print(f"{size} words, of which {np.count_nonzero(familiarity)} may be given as clues")


def _flattened(name: str, graph: Graph, size: int) -> dict[str, np.ndarray]:
    """The arrays of a `games.partner.table.Links`."""
    rows = [sorted(graph.get(row, {}).items()) for row in range(size)]
    ends, strengths = np.array([link for row in rows for link in row]).T
    return {
        f"{name}_starts": np.cumsum([0, *map(len, rows)], dtype=np.int32),
        f"{name}_ends": ends.astype(np.uint16),
        f"{name}_strengths": np.round(strengths * 255).astype(np.uint8),
    }
