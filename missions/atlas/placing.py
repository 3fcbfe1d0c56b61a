"""Fits pins, tap targets and names on the map at one scale. Lengths are in CSS pixels.

A city is named only if it also has a tap target of its own. Cities that wait to be played choose
first, then won ones, then locked ones.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import combinations, product
from math import dist, hypot, inf
from typing import NamedTuple

from missions.atlas import marks
from missions.atlas.geometry import MARKER_REACH, Box, Point
from missions.atlas.labels import Slot
from missions.atlas.layout import standard_layout
from missions.atlas.marks import Status
from missions.catalogue import CITIES

TARGET = 44
RANKS: dict[Status, int] = {"playing": 0, "open": 0, "won": 1, "locked": 2}
_REACH: dict[Status, float] = {"playing": MARKER_REACH, "open": 10, "won": 10, "locked": 8}
_SMALL, _SMALL_BELOW = 0.7, 0.6  # the size of won and locked pins, and below what scale
_ROOMY = 0.8  # from this scale, a name has its time bank and a second line
_ROUNDS = 30
_WAITING_APART = 25
_TRIES = 6  # a city that waits to be played and got no name chooses first in the next
_LEAN = 18  # how far a target's middle may be from its pin, each way
_STEPS = (0, -4, 4, -11, 11, -_LEAN, _LEAN)
_LEANS = sorted(product(_STEPS, repeat=2), key=lambda lean: hypot(*lean))
_LEADERS = ((0, 12, 24, 40, 60, 85), (0, 12, 24, 40), (0, 12))  # their lengths, by rank
_WEIGHTS = (0.1, 0.03, 0.005)  # by rank: the cost of each square pixel taken from around a pin
_LABEL_COST = 50  # of a target where another city's name usually lies
_ROUTE_COST = 2  # for each point of a route under a name
_MISLEADING = 1000  # only a city that waits to be played takes such a slot
_SHUT_OUT = 1000  # the cost of a target that leaves none for a city that waits to be played
_TOO_NEAR = 18  # a name so near to another pin could be taken for its name
_NEARBY = 260  # no name reaches a pin that is further off


class Caption(NamedTuple):
    """What the map says of one city."""

    name: str
    status: Status
    detail: str
    title: str = ""  # its name in the reader's language


@dataclass(frozen=True)
class Placement:
    spot: Point
    size: float
    target: Box | None
    slot: Slot | None
    detailed: bool


def place(captions: tuple[Caption, ...], scale: float, frame: Box) -> tuple[Placement, ...]:
    """The edge of `frame` cuts no name, and no target of a pin that is inside it."""
    by_name = {caption.name: caption for caption in captions}
    first: list[str] = []
    for _ in range(_TRIES):
        placer = _Placer(by_name, scale, frame)
        places = placer.places(first)
        left_out = [n for n, rank in placer.ranks.items() if not rank and n not in placer.slots]
        if not left_out:
            break
        first = left_out + [name for name in first if name not in left_out]
    return places


class _Placer:
    def __init__(self, captions: Mapping[str, Caption], scale: float, frame: Box) -> None:
        self.captions, self.scale, self.frame = captions, scale, frame
        self.ranks = {name: RANKS[caption.status] for name, caption in captions.items()}
        self.sizes = {n: _SMALL if r and scale < _SMALL_BELOW else 1 for n, r in self.ranks.items()}
        self.reach = {name: _REACH[captions[name].status] * self.sizes[name] for name in captions}
        on_sheet = standard_layout().spots
        spots = {name: on_sheet[name].times(scale) for name in captions}
        self.spots = _spread(spots, self.reach, {n for n, rank in self.ranks.items() if not rank})
        self.pins = {name: Box.around(at, self.reach[name] + 1) for name, at in self.spots.items()}
        self.rooms = {name: Box.around(at, TARGET / 2) for name, at in self.spots.items()}
        self.near = {
            name: [n for n, other in self.spots.items() if n != name and dist(at, other) < _NEARBY]
            for name, at in self.spots.items()
        }
        self.usual = {name: self._usual(name) for name in captions} if scale >= _ROOMY else {}
        self.targets: dict[str, Box] = {}
        self.slots: dict[str, Slot] = {}
        self.leaders: dict[str, list[Point]] = {}
        self.detailed: set[str] = set()

    def places(self, first: list[str]) -> tuple[Placement, ...]:
        rest = [name for name in self.captions if name not in first]
        turns = first + sorted(rest, key=lambda name: (self.ranks[name], -self._crowding(name)))
        self._settle(first)
        if self.scale >= _ROOMY:
            self._settle(turns)
        else:
            for rank in sorted(set(self.ranks.values())):
                self._settle([name for name in turns if self.ranks[name] == rank])
        return tuple(
            Placement(at, self.sizes[n], self.targets.get(n), self.slots.get(n), n in self.detailed)
            for n, at in self.spots.items()
        )

    def _usual(self, name: str) -> Slot:
        """The city's slot on the standard sheet, around which the routes were bent."""
        layout, spot = standard_layout(), self.spots[name]
        slot, (x, y) = layout.slots[name], layout.spots[name]
        caption = self.captions[name]
        width, height = marks.label_size(CITIES[name], caption.detail, caption.title)
        box = slot.box.moved(spot.x - x, spot.y - y)
        left = box.left + (box.right - box.left - width) * (1 - slot.across) / 2
        top = box.top + (box.bottom - box.top - height) * (1 - slot.down) / 2
        return replace(slot, box=Box(left, top, left + width, top + height))

    def _crowding(self, name: str) -> float:
        return sum(self.rooms[name].shared(self.rooms[other]) for other in self.near[name])

    def _settle(self, names: list[str]) -> None:
        """Targets first. A city with no room for its name gives its target up to the others."""
        names = [name for name in names if name not in self.slots]
        for name in names:
            self._give_target(name)
        for name in names:
            self._give_name(name)
        for name in names:
            if name not in self.slots:
                self._give_target(name)
                self._give_name(name)

    def _give_target(self, name: str) -> None:
        """A square that holds the pin, and leans away from its neighbours."""
        region = self.rooms[name].grown(_LEAN)
        rivals = [n for n in self.near[name] if self.rooms[n].overlaps(region)]
        labels = [slot.box for n, slot in self.usual.items() if n != name]
        labels = list(filter(region.overlaps, labels))
        needs = [
            [box for _, box in self._free_targets(n)]
            for n in self.near[name]
            if not (self.ranks[n] or n in self.targets)
            and self.rooms[n].grown(_LEAN).overlaps(region)
        ]
        lowest = inf
        for cost, box in self._free_targets(name):
            if cost >= lowest:
                break
            cost += self._intrusion(box, rivals) + _LABEL_COST * sum(map(box.overlaps, labels))
            cost += _SHUT_OUT * sum(all(map(box.overlaps, choices)) for choices in needs)
            if cost < lowest:
                self.targets[name], lowest = box, cost

    def _free_targets(self, name: str) -> Iterator[tuple[float, Box]]:
        """With their costs, cheapest first."""
        room, inside = self.rooms[name], self.frame.holds(self.spots[name])
        taken = self._claimed(name, room.grown(_LEAN))
        for lean in _LEANS:
            box = room.moved(*lean)
            if not any(map(box.overlaps, taken)) and (not inside or self.frame.encloses(box)):
                yield hypot(*lean) / 10, box

    def _give_name(self, name: str) -> None:
        if name not in self.targets:
            return
        for detailed in (True, False) if self.scale >= _ROOMY else (False,):
            if slot := self._best_slot(name, detailed):
                self.slots[name], self.leaders[name] = slot, self._leader(name, slot)
                if detailed:
                    self.detailed.add(name)
                return
        del self.targets[name]

    def _best_slot(self, name: str, detailed: bool) -> Slot | None:
        caption, spot = self.captions[name], self.spots[name]
        detail = caption.detail if detailed else None
        width, height = marks.label_size(CITIES[name], detail, caption.title)
        region = Box.around(spot, 110).grown_across(width)
        near = [other for other in self.near[name] if self.rooms[other].overlaps(region)]
        taken = [self.pins[other] for other in near] + self._claimed(name, region)

        def fits(box: Box) -> bool:
            return not any(map(box.overlaps, taken)) and self._in_frame(name, box)

        if detailed and fits(self.usual[name].box):
            return self.usual[name]
        waiting = [other for other in near if other not in self.targets]
        routes = list(filter(region.holds, _route_points(self.scale)))
        best, lowest = None, _MISLEADING if self.ranks[name] else inf
        for cost, slot in self._slots(name, width, height):
            if cost >= lowest:
                break
            if fits(slot.box) and (cost := cost + self._confusion(name, slot, near)) < lowest:
                cost += self._intrusion(slot.box, waiting)
                cost += _ROUTE_COST * sum(map(slot.box.holds, routes))
                if cost < lowest:
                    best, lowest = slot, cost
        return best

    def _confusion(self, name: str, slot: Slot, near: list[str]) -> float:
        """How easily a name in `slot` could be taken for another city's."""
        box, spot = slot.box, self.spots[name]
        gaps = [dist(self.spots[other], box.nearest(self.spots[other])) for other in near]
        misleads = not slot.leader and min(gaps, default=inf) < dist(spot, box.nearest(spot)) + 3
        misleads = misleads or any(box.holds(p) for n in near for p in self.leaders.get(n, ()))
        misleads = misleads or any(
            dist(point, self.spots[other]) < self.reach[other] + 1
            or (other in self.slots and self.slots[other].box.holds(point))
            for point in self._leader(name, slot)
            for other in near
        )
        return _MISLEADING * misleads + sum(max(0, _TOO_NEAR - gap) for gap in gaps)

    def _slots(self, name: str, width: float, height: float) -> Iterator[tuple[float, Slot]]:
        """With their costs, cheapest first."""
        spot = self.spots[name]
        for cost, leader, across, down, slide in _ways(self.ranks[name]):
            gap = (self.reach[name] + 3 + leader) * (0.8 if across and down else 1)
            left = spot.x + across * gap + (across - 1) * width / 2 + slide * (width / 2 - 8)
            top = spot.y + down * gap + (down - 1) * height / 2
            if across and down and not leader:
                left = spot.x + across * (self.reach[name] + 2) + (across - 1) * width / 2
                top = spot.y + (down - 1) * height / 2
            yield cost, Slot(Box(left, top, left + width, top + height), across, down, leader > 0)

    def _leader(self, name: str, slot: Slot) -> list[Point]:
        """Points on the line from the edge of a pin to its name."""
        if not slot.leader:
            return []
        (x, y), end = self.spots[name], slot.box.nearest(self.spots[name])
        length = round(dist((x, y), end))
        shares = (step / length for step in range(round(self.reach[name]) + 2, length, 4))
        return [Point(x + (end.x - x) * share, y + (end.y - y) * share) for share in shares]

    def _claimed(self, name: str, region: Box) -> list[Box]:
        """Other cities' targets and names."""
        boxes = [box for other, box in self.targets.items() if other != name]
        boxes += [slot.box.grown_across(3) for slot in self.slots.values()]
        return list(filter(region.overlaps, boxes))

    def _intrusion(self, box: Box, others: list[str]) -> float:
        return sum(box.shared(self.rooms[n]) * _WEIGHTS[self.ranks[n]] for n in others)

    def _in_frame(self, name: str, box: Box) -> bool:
        """Wholly inside if its pin is, and otherwise wholly outside."""
        if self.frame.holds(self.spots[name]):
            return self.frame.encloses(box)
        return not self.frame.overlaps(box)


@cache
def _ways(rank: int) -> list[tuple[float, int, int, int, float]]:
    """(cost, leader, across, down, slide): a name above or below its pin may slide sideways."""
    sides: list[tuple[float, int, int, float]] = [(0, 1, 0, 0), (1, -1, 0, 0)]
    for down in (-1, 1):
        sides += [(2 + 3 * abs(slide), 0, down, slide) for slide in (0, -0.5, 0.5, -1, 1)]
        sides += [(4, across, down, 0) for across in (1, -1)]
    return sorted(
        (cost + leader, leader, across, down, slide)
        for leader, (cost, across, down, slide) in product(_LEADERS[rank], sides)
    )


@lru_cache(maxsize=32)
def _route_points(scale: float) -> list[Point]:
    every = max(1, round(1 / scale))
    return [point.times(scale) for arc in standard_layout().arcs for point in arc.points()[::every]]


def _spread(
    spots: dict[str, Point], reach: Mapping[str, float], waiting: set[str]
) -> dict[str, Point]:
    """Pushes apart the pins that would touch.

    Two that are `waiting` need room for two targets. They part mostly up and down, since a phone
    has less room at its sides.
    """
    close = [(a, b) for a, b in combinations(spots, 2) if dist(spots[a], spots[b]) < TARGET]
    for _ in range(_ROUNDS):
        moved = False
        for a, b in close:
            one, other = spots[a], spots[b]
            both = {a, b} <= waiting
            least, steep = (_WAITING_APART, 4) if both else (reach[a] + reach[b] + 1, 1)
            if (lack := least - dist(one, other)) > 0.1:
                away = Point(other.x - one.x, (other.y - one.y) * steep)
                x, y = away.times(lack / hypot(*away) / 2)
                spots[a], spots[b] = Point(one.x - x, one.y - y), Point(other.x + x, other.y + y)
                moved = True
        if not moved:
            break
    return {name: Point(round(x), round(y)) for name, (x, y) in spots.items()}
