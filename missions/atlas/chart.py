"""One team's map, worked out to the last coordinate so that its template only prints."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from missions.atlas import framing, marks
from missions.atlas.framing import SCALES, SCREENS, MapView, Screen
from missions.atlas.geometry import SHEET, Box, graticule, number, path
from missions.atlas.layout import standard_layout
from missions.atlas.marks import ENGLISH, Catalogue, CityRecord, Status
from missions.atlas.placing import RANKS, Caption, Placement
from missions.catalogue import CITIES
from missions.city import City

_UNMARKED = CityRecord("locked", attempts=0, best=None, href="")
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
    bank: str = ""


@dataclass(frozen=True)
class Pin:
    """A pin with no room for a label has no tap target either."""

    city: City
    status: Status
    href: str
    description: str
    x: str
    y: str
    label: Label | None
    size: str = "1"
    target: tuple[str, str] | None = None
    title: str = ""  # the city's name in the reader's language


@dataclass(frozen=True)
class Route:
    cities: tuple[str, str]
    path: str
    travelled: bool


@dataclass(frozen=True)
class Still:
    """The first frame on one size of screen, for a browser that runs no script."""

    width: int
    scale: str
    shift: str
    pins: tuple[Pin, ...]


@dataclass(frozen=True)
class Chart:
    """`pins` are at the sheet's own scale. `views` is every frame and zoom, as JSON for map.js."""

    pins: tuple[Pin, ...]
    routes: tuple[Route, ...]
    won: int
    coast: str = field(repr=False)
    graticule: str = field(repr=False)
    legend: tuple[tuple[Status, str], ...] = ()
    stills: tuple[Still, ...] = field(default=(), repr=False)
    views: str = field(default="", repr=False)
    description: str = ""

    @property
    def pins_by_rank(self) -> list[Pin]:
        """The order of the Tab key: what waits to be played comes first."""
        return sorted(self.pins, key=lambda pin: RANKS[pin.status])


class _Entry(NamedTuple):
    """What is the same about a city in every view."""

    caption: Caption
    href: str
    description: str


def draw(marks: Mapping[str, CityRecord], words: Catalogue = ENGLISH) -> Chart:
    """The map with `marks` by city name. A city without one is locked and is not a link."""
    return _chart({name: marks.get(name, _UNMARKED) for name in CITIES}, words)


def _chart(marked: Mapping[str, CityRecord], words: Catalogue) -> Chart:
    captions = tuple(
        Caption(name, mark.status, marks.detail(mark, words), words.gettext(name))
        for name, mark in marked.items()
    )
    cities = [
        _Entry(caption, mark.href, marks.description(CITIES[caption.name], mark, words))
        for caption, mark in zip(captions, marked.values(), strict=True)
    ]
    description = words.gettext("Mission map: %(won)s of %(cities)s cities won")
    frames, sheet, for_script = _views(captions)
    won = {name for name, mark in marked.items() if mark.status == "won"}
    arcs = standard_layout().arcs
    playable = any(mark.href for mark in marked.values())
    return Chart(
        pins=_pins(sheet, cities, SHEET),
        routes=tuple(Route(arc.cities, arc.path, not won.isdisjoint(arc.cities)) for arc in arcs),
        won=len(won),
        coast=coast(),
        graticule=_graticule(),
        legend=tuple((s, marks.status_label(s, playable, words)) for s in marks.STATUSES),
        stills=tuple(_still(screen, view, cities) for screen, view in frames.items()),
        views=for_script,
        description=description % {"won": len(won), "cities": len(cities)},
    )


@lru_cache(maxsize=32)
def _views(captions: tuple[Caption, ...]) -> tuple[dict[Screen, MapView], MapView, str]:
    frames = {screen: framing.first_frame(captions, screen) for screen in SCREENS}
    zooms = {scale: framing.zoom(captions, scale) for scale in SCALES}
    for_script = {
        "sheet": SHEET[2:],
        "cities": [CITIES[caption.name].slug for caption in captions],
        "frames": [{"width": screen.width, **_plain(view)} for screen, view in frames.items()],
        "zooms": list(map(_plain, zooms.values())),
    }
    return frames, zooms[1], json.dumps(for_script, separators=(",", ":"))


def _plain(view: MapView) -> dict[str, object]:
    def row(place: Placement) -> list[object]:
        pin: list[object] = [*place.spot, place.size]
        if not (place.target and (label := _label(place))):
            return pin
        name = int(label.x), int(label.title_y), label.anchor, int(place.detailed), label.leader
        return [*pin, *map(round, place.target[:2]), *name]

    return {"scale": view.scale, "centre": view.centre, "places": list(map(row, view.places))}


def _still(screen: Screen, view: MapView, cities: list[_Entry]) -> Still:
    """It is shown at any width up to the next screen's, and needs the pins that may then show."""
    widest = min((other.width for other in SCREENS if other > screen), default=screen.width)
    x, y = view.centre
    shown = Box(0, 0, widest, screen.height).moved(x - widest / 2, y - screen.height / 2)
    pins = sorted(_pins(view, cities, shown.grown(10)), key=lambda pin: RANKS[pin.status])
    return Still(screen.width, f"{view.scale:g}", f"{number(-x)} {number(-y)}", tuple(pins))


def _pins(view: MapView, cities: list[_Entry], within: Box) -> tuple[Pin, ...]:
    return tuple(
        _pin(entry, place)
        for entry, place in zip(cities, view.places, strict=True)
        if within.holds(place.spot)
    )


def _pin(entry: _Entry, place: Placement) -> Pin:
    caption, city = entry.caption, CITIES[entry.caption.name]
    return Pin(
        city=city,
        title=caption.title,
        status=caption.status,
        href=entry.href,
        description=entry.description,
        x=number(place.spot.x),
        y=number(place.spot.y),
        label=_label(place, city.bank, caption.detail),
        size=number(place.size),
        target=(number(place.target.left), number(place.target.top)) if place.target else None,
    )


def _label(place: Placement, bank: str = "", detail: str = "") -> Label | None:
    if place.slot is None:
        return None
    slot, box = place.slot, place.slot.box
    baseline = round(box.top + _ASCENT)
    return Label(
        x=str(round(box.left + (box.right - box.left) * (1 - slot.across) / 2)),
        title_y=str(baseline),
        detail_y=str(baseline + marks.LINE_HEIGHT),
        anchor=_ANCHORS[slot.across],
        detail=detail if place.detailed else "",
        leader=path(place.spot, box.nearest(place.spot)) if slot.leader else "",
        bank=bank if place.detailed else "",
    )


@cache
def coast() -> str:
    """SVG path data, with one shore on each line."""
    return Path(__file__).with_name("coast.txt").read_text(encoding="utf-8")


_graticule = cache(graticule)
