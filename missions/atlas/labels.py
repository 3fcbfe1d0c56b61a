"""Choose a slot for every label so that no two overlap."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from missions.atlas.geometry import Point
from missions.atlas.slots import OVERLAP_COST, Slot, slots

_GAP = 3
_SHORTLIST = 12
_ROUNDS = 8


def place(
    spots: Mapping[str, Point], widths: Mapping[str, float], routes: Sequence[Point]
) -> dict[str, Slot]:
    """Start each label in its best slot, then settle the clashes a pair at a time."""
    options = {
        name: slots(spot, widths[name], [p for other, p in spots.items() if other != name], routes)
        for name, spot in spots.items()
    }
    chosen = {name: next(iter(costs)) for name, costs in options.items()}
    for _ in range(_ROUNDS):
        for one, other in combinations(spots, 2):
            if _clash(chosen[one], chosen[other]):
                rest = [slot for name, slot in chosen.items() if name not in (one, other)]
                chosen[one], chosen[other] = _best_pair(options[one], options[other], rest)
    return chosen


def _best_pair(
    first: Mapping[Slot, float], second: Mapping[Slot, float], rest: list[Slot]
) -> tuple[Slot, Slot]:
    shortlists = _shortlist(first, rest), _shortlist(second, rest)
    costs = {
        (a, b): cost_a + cost_b + OVERLAP_COST * _clash(a, b)
        for a, cost_a in shortlists[0]
        for b, cost_b in shortlists[1]
    }
    return min(costs, key=costs.__getitem__)


def _shortlist(options: Mapping[Slot, float], rest: list[Slot]) -> list[tuple[Slot, float]]:
    taken = [slot.box.grown(_GAP) for slot in rest]
    costs = [
        (slot, cost + OVERLAP_COST * sum(map(slot.box.overlaps, taken)))
        for slot, cost in options.items()
    ]
    return sorted(costs, key=lambda option: option[1])[:_SHORTLIST]


def _clash(one: Slot, other: Slot) -> bool:
    return one.box.grown(_GAP).overlaps(other.box)
