"""The ways of looking at a team's map: a first frame for each size of screen, and the zooms."""

from dataclasses import dataclass
from typing import NamedTuple

from missions.atlas.geometry import SHEET, Box, Point
from missions.atlas.layout import standard_layout
from missions.atlas.placing import Caption, Placement, place
from missions.catalogue import START


class Screen(NamedTuple):
    """The map's least width and its height, in CSS pixels. map.css has a rule for each."""

    width: int
    height: int

    @property
    def world_scale(self) -> float:
        return round(self.width / SHEET.right, 3)


SCREENS = (
    Screen(288, 330),
    Screen(334, 350),
    Screen(362, 370),
    Screen(640, 460),
    Screen(900, 560),
    Screen(1100, 620),
)
SCALES = tuple(sorted({*(screen.world_scale for screen in SCREENS), 0.44, 1.5, 2.2}))
_CLOSEST_START = 1.5
_MARGIN, _SHEET_MARGIN = 26, 45  # around a team's cities: in pixels, and on the sheet
_WORTH_ZOOMING = 1.1
_SPILL = 50  # how far names may lie above and below the sheet


@dataclass(frozen=True)
class MapView:
    """`centre` and `places` are in pixels from the corner of the sheet, at `scale`."""

    scale: float
    centre: Point
    places: tuple[Placement, ...]


def zoom(captions: tuple[Caption, ...], scale: float) -> MapView:
    right, bottom = Point(SHEET.right, SHEET.bottom).times(scale)
    places = place(captions, scale, Box(0, -_SPILL, right, bottom + _SPILL))
    return MapView(scale, Point(right / 2, bottom / 2), places)


def first_frame(captions: tuple[Caption, ...], screen: Screen) -> MapView:
    """Holds every city that the team has reached, and those that its first win opens."""
    ours = {START.name, *START.neighbours, *(e.name for e in captions if e.status != "locked")}
    xs, ys = zip(*(standard_layout().spots[name] for name in ours), strict=True)
    scale = min(_CLOSEST_START, _fit(xs, screen.width), _fit(ys, screen.height))
    scale = round(scale, 3) if scale > screen.world_scale * _WORTH_ZOOMING else screen.world_scale
    x = _middle(xs, scale, screen.width, SHEET.right)
    y = _middle(ys, scale, screen.height, SHEET.bottom)
    frame = Box(0, 0, *screen).moved(x - screen.width / 2, y - screen.height / 2)
    return MapView(scale, Point(x, y), place(captions, scale, frame))


def _fit(positions: tuple[float, ...], room: int) -> float:
    extent = max(positions) - min(positions)
    return min((room - 2 * _MARGIN) / extent, room / (extent + 2 * _SHEET_MARGIN))


def _middle(positions: tuple[float, ...], scale: float, room: int, sheet: float) -> int:
    """As near to the middle of the positions as keeps the sheet under the whole frame."""
    edge = min(room, sheet * scale) / 2
    wanted = (min(positions) + max(positions)) / 2 * scale
    return round(min(max(wanted, edge), sheet * scale - edge))
