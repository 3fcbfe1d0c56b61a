"""Chooses a place beside each city for its label, so that no two overlap."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import dist

from missions.atlas.geometry import COMPASS, FRAME, MARKER_REACH, Box, Point
from missions.atlas.marks import LABEL_HEIGHT

_GAP = 3
_SHORTLIST = 12
_ROUNDS = 8
OVERLAP_COST = 10_000
_ROUTE_COST = 12  # for each point of a route under the label
_CONFUSION_COST = 2  # for each unit by which another city is too near the label
_TOO_NEAR = 20
_LEADERS = (0, 14, 28, 48, 72, 100)

# (across, down, x, y, cost): a way to extend from a point x and y away from the marker's middle.
_SIDES = (
    (1, 0, 14, 0, 0),
    (-1, 0, -14, 0, 1),
    *((0, down, 0, 12 * down, 2) for down in (-1, 1)),
    *(
        (across, down, x * across, y * down, cost)
        for across in (1, -1)
        for down in (-1, 1)
        for x, y, cost in ((13, -5, 3), (12, 8, 4), (-10, 12, 4), (-28, 12, 6))
    ),
)


@dataclass(frozen=True)
class Slot:
    """Room for a label, which lies `across` and `down` (each -1, 0 or 1) from its city."""

    box: Box
    across: int
    down: int
    leader: bool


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


def slots(
    spot: Point, width: float, others: Sequence[Point], routes: Sequence[Point]
) -> dict[Slot, float]:
    """Every slot for one label, cheapest first, with its cost if there were no other labels."""
    region = Box.around(spot, width + _LEADERS[-1] + 3 * MARKER_REACH)
    others, routes = list(filter(region.holds, others)), list(filter(region.holds, routes))
    obstacles = [COMPASS, *(Box.around(other, MARKER_REACH) for other in others)]

    def trouble(box: Box) -> float:
        overlaps = sum(map(box.overlaps, obstacles)) + (not FRAME.encloses(box))
        confusion = sum(max(0, _TOO_NEAR - dist(other, box.nearest(other))) for other in others)
        hidden = sum(map(box.holds, routes))
        return OVERLAP_COST * overlaps + _CONFUSION_COST * confusion + _ROUTE_COST * hidden

    costs = {slot: cost + trouble(slot.box) for slot, cost in _around(spot, width)}
    return dict(sorted(costs.items(), key=lambda option: option[1]))


def _around(spot: Point, width: float) -> Iterator[tuple[Slot, float]]:
    for leader in _LEADERS:
        for across, down, x, y, cost in _SIDES:
            if leader and min(x * across, y * down) < 0:
                continue
            stretch = 1 + leader / dist((0, 0), (x, y))
            left = spot.x + x * stretch + (across - 1) * width / 2
            top = spot.y + y * stretch + (down - 1) * LABEL_HEIGHT / 2
            box = Box(left, top, left + width, top + LABEL_HEIGHT)
            yield Slot(box, across, down, bool(leader)), cost + leader
