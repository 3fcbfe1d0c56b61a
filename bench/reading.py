"""How the reader does on model-labelled replies. docs/reading.md has the method."""

import os
from collections import Counter

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from games.rules import fold  # noqa: E402
from tests.support.fresh_replies import (  # noqa: E402
    BOARDS,
    SETS,
    cases_in,
    done_at_once,
    moves_of,
)


def main():
    for name in SETS:
        for code in BOARDS:
            cases = [case for case in cases_in(name) if case["language"] == code]
            right = sum(fold(done_at_once(case)) == fold(case["expect"]) for case in cases)
            print(f"{name}, {code}: {right} of {len(cases)} read as labelled")
    counts = Counter()
    for case in cases_in("replies-order"):
        at_once, moves = moves_of(case)
        how = "rightly" if fold(moves) == fold(case["expect"]) else "wrongly"
        result = f"{'played' if at_once else 'proposed'} {how}" if moves else "no move"
        counts[f"replies-order, {case['kind']}: {result}"] += 1
    for label, count in sorted(counts.items()):
        print(f"{label}: {count}")


if __name__ == "__main__":
    main()
