"""Scores the referee on labelled pairs: python -m scripts.roots.measure FILE...

A file whose name starts with a language's code, as in de_tuning.tsv, is judged in that language.
"""

import argparse
import csv
from pathlib import Path

from games import languages
from games.rules.referee import judge


def measure(path: Path, *, verbose: bool) -> None:
    with path.open(encoding="utf-8") as lines:
        pairs = list(csv.DictReader(lines, delimiter="\t"))
    language = languages.find(path.stem.partition("_")[0]) or languages.ENGLISH
    missed = asked = refused = 0
    for pair in pairs:
        objection = judge(pair["clue"], [pair["board_word"]], language=language)
        if (objection is None) == (pair["verdict"] == "valid"):
            continue
        missed += objection is None
        asked += objection is not None and not objection.sure
        refused += objection is not None and objection.sure
        if verbose:
            print(*pair.values(), objection or "passed", sep="\t")
    right = len(pairs) - missed - asked - refused
    print(
        f"{path.name}: {right} of {len(pairs)} ({right / len(pairs):.1%}); "
        f"{missed} invalid passed, {asked} valid asked about, {refused} valid refused"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("-v", "--verbose", action="store_true", help="list the errors")
    options = parser.parse_args()
    for file in options.files:
        measure(file, verbose=options.verbose)
