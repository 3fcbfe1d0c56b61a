"""How the reader does on model-labelled replies. docs/reading.md has the method.

python -m bench.reading [SET [--misses]]
"""

import os
import sys
from collections import defaultdict

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from games.rules import fold  # noqa: E402
from tests.support.fresh_replies import cases_in, converse  # noqa: E402


def measures(case, result):
    """Each measure that the case counts for, and whether it counts in favour."""
    meant = fold(case["expect"])
    yield f"{case['kind']}s that play nothing unmeant", fold(result.at_once) in ("", meant)
    if case["kind"] == "line":
        yield "lines played at once", fold(result.at_once) == meant
    if case["kind"] == "letter":
        played = result.at_once or result.after_yes
        yield "letters played as meant after one yes at most", fold(played) == meant
    if result.proposed:
        yield f"proposals that are right, for {case['kind']}s", fold(result.proposed) == meant
    if meant:
        mentioned = fold(" ".join((result.at_once, result.proposed, *result.named)))
        moves = [move for move in case["expect"].split(", ") if move != "stop"]
        yield "moves that are mentioned", all(fold(move) in mentioned for move in moves)


def main(name="replies-held-out", *options):
    results = defaultdict(list)
    for case in cases_in(name):
        result = converse(case)
        for label, good in measures(case, result):
            results[label].append((good, case, result))
    for label, rows in sorted(results.items()):
        print(f"{label}: {sum(good for good, *_ in rows)} of {len(rows)}")
        for good, case, result in rows if options else ():
            if not good:
                print(
                    f"    {case['typed']!r} {case.get('yes', '')!r} [{case['expect']}]", *result[:3]
                )


if __name__ == "__main__":
    main(*sys.argv[1:])
