"""One team's map, worked out to the last coordinate so that its template only prints."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from missions.atlas import lettering
from missions.atlas.geometry import Point, number, path
from missions.atlas.layout import Layout, lay_out
from missions.atlas.marks import Mark, Status
from missions.atlas.projection import graticule
from missions.atlas.slots import Slot
from missions.catalogue import CITIES, City

_UNMARKED = Mark("locked", attempts=0, best=None, href="")
_ANCHORS = {-1: "end", 0: "middle", 1: "start"}
_ASCENT = 12


@dataclass(frozen=True)
class Label:
    x: str
    title_y: str
    detail_y: str
    anchor: str
    detail: str
    leader: str


@dataclass(frozen=True)
class Pin:
    city: City
    status: Status
    href: str
    description: str
    x: str
    y: str
    label: Label


@dataclass(frozen=True)
class Route:
    cities: tuple[str, str]
    path: str
    travelled: bool


@dataclass(frozen=True)
class Chart:
    pins: tuple[Pin, ...]
    routes: tuple[Route, ...]
    won: int
    coast: str = field(repr=False)
    graticule: str = field(repr=False)


def draw(marks: Mapping[str, Mark]) -> Chart:
    """The map with `marks` by city name. A city without one is locked and is not a link."""
    layout = _layout()
    won = {name for name in CITIES if marks.get(name, _UNMARKED).status == "won"}
    pins = [_pin(city, marks.get(name, _UNMARKED), layout) for name, city in CITIES.items()]
    routes = [Route(arc.cities, arc.path, not won.isdisjoint(arc.cities)) for arc in layout.arcs]
    return Chart(tuple(pins), tuple(routes), len(won), *_backdrop())


def _pin(city: City, mark: Mark, layout: Layout) -> Pin:
    spot = layout.spots[city.name]
    return Pin(
        city=city,
        status=mark.status,
        href=mark.href,
        description=lettering.description(city, mark),
        x=number(spot.x),
        y=number(spot.y),
        label=_label(spot, layout.slots[city.name], lettering.detail(mark)),
    )


def _label(spot: Point, slot: Slot, detail: str) -> Label:
    """Set the text against the side of its slot that faces the city."""
    box = slot.box
    spare = 0 if detail else lettering.LINE_HEIGHT
    baseline = box.top + spare * (1 - slot.down) / 2 + _ASCENT
    return Label(
        x=number(box.left + (box.right - box.left) * (1 - slot.across) / 2),
        title_y=number(baseline),
        detail_y=number(baseline + lettering.LINE_HEIGHT),
        anchor=_ANCHORS[slot.across],
        detail=detail,
        leader=path(spot, box.grown(1).nearest(spot)) if slot.leader else "",
    )


@cache
def _layout() -> Layout:
    return lay_out(CITIES)


@cache
def _backdrop() -> tuple[str, str]:
    return Path(__file__).with_name("coast.txt").read_text(encoding="utf-8"), graticule()
