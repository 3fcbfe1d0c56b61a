"""What is the same for every team: where the cities, their labels and the routes lie."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from missions.atlas.geometry import FRAME, MARKER_REACH, Point, project
from missions.atlas.labels import Slot, place
from missions.atlas.marks import label_width
from missions.atlas.routes import Arc, arcs
from missions.catalogue import CITIES
from missions.city import City


@dataclass(frozen=True)
class Layout:
    spots: Mapping[str, Point]
    arcs: tuple[Arc, ...]
    slots: Mapping[str, Slot]


def lay_out(cities: Mapping[str, City]) -> Layout:
    # A city beyond the edge of the sheet is drawn at the edge.
    inside = FRAME.grown(-MARKER_REACH)
    spots = {name: inside.nearest(project(city.lat, city.lon)) for name, city in cities.items()}
    widths = {name: label_width(city) for name, city in cities.items()}
    # Labels avoid a first sketch of the routes; then the routes bend around the labels.
    sketch = [point for arc in arcs(cities, spots, labels=()) for point in arc.points()]
    slots = place(spots, widths, sketch)
    return Layout(spots, arcs(cities, spots, [slot.box for slot in slots.values()]), slots)


@cache
def standard_layout() -> Layout:
    return lay_out(CITIES)
