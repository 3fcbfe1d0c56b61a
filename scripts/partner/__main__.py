"""Writes the table: python -m scripts.partner VOCAB"""

import argparse
import gzip
from functools import cache
from pathlib import Path

import numpy as np

from games import partner
from games.rules import fold
from games.rules.referee.family import family_of
from scripts.partner import blend, links, models, vocabulary, wordnet

_SAME_WORD = 0.4  # the least cosine between a word and a form of it


def spellings(words: list[str], scowl: Path) -> list[list[str]]:
    """Each row's folded word, and then its British spellings."""
    keys = {fold(word): [fold(word)] for word in words}
    for british, american in vocabulary.british(scowl).items():
        if british not in keys and american in keys:
            keys[american].append(british)
    return list(keys.values())


def flattened(name: str, graph: links.Graph, size: int) -> dict[str, np.ndarray]:
    """The arrays of a `games.partner.table.Links`."""
    rows = [sorted(graph.get(row, {}).items()) for row in range(size)]
    ends, strengths = np.array([link for row in rows for link in row]).T
    return {
        f"{name}_starts": np.cumsum([0, *map(len, rows)], dtype=np.int32),
        f"{name}_ends": ends.astype(np.uint16),
        f"{name}_strengths": np.round(strengths * 255).astype(np.uint8),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("vocab", type=Path, help="the vocab folder of spaCy's en_core_web_lg")
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"))
    parser.add_argument("--cache", type=Path, default=Path("/tmp/mpnet.npz"))
    options = parser.parse_args()

    lists, ties = links.associations(), wordnet.ties(options.wordnet)
    wanted = {*lists, *(word for others in lists.values() for word in others)}
    words = vocabulary.choose(wanted, ties, wordnet.attested(options.wordnet), options.scowl)
    if len(words) > 2**16:
        raise SystemExit(f"{len(words)} rows are too many to number in two bytes")
    keys = spellings(words, options.scowl)
    rows = {key: row for row, line in enumerate(keys) for key in line}

    both = blend.joined(
        [
            (models.mpnet(words, options.cache), 224, 0.8),
            (models.static(words, options.vocab), 288, 1.0),
        ]
    )

    @cache
    def rows_of(word: str) -> list[int]:
        """Its own row, and that of what it is a form of, unless only by spelling (MARS, MAR)."""
        found = [rows[key] for key in (fold(word), *sorted(family_of(word).forms)) if key in rows]
        return [row for row in found if both[row] @ both[found[0]] > _SAME_WORD]

    written = links.graph(lists, rows_of)
    defined = links.graph({word: ties[word] for word in ties if fold(word) in rows}, rows_of)
    graphs = {
        "written": written,
        "recalled": links.backwards(written),
        "wordnet": links.telling(defined, words),
    }
    vectors = blend.pulled(both, zip(graphs.values(), (1.5, 1.0, 0.7), strict=True))
    listed = {words[row] for row in (*written, *graphs["recalled"])}
    familiarity = vocabulary.familiarity(words, listed, options.wordnet, options.scowl)
    arrays = {
        "packed": blend.packed(vectors),
        "familiarity": np.round(np.array(familiarity) * 10).astype(np.uint8),
        "crowding": blend.crowding(vectors, sorted(graphs["recalled"])[::3]),
    }
    for name, graph in graphs.items():
        arrays |= flattened(name, graph, len(words))

    folder = Path(partner.__file__).parent
    np.savez(folder / "meanings.npz", **arrays)
    text = "".join(" ".join(line) + "\n" for line in keys)
    (folder / "words.txt.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
    print(f"{len(words)} words, of which {np.count_nonzero(familiarity)} may be given as clues")


if __name__ == "__main__":
    main()
