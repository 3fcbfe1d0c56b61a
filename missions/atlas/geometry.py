"""Points and boxes, the fixed places on the sheet, and the map's projection."""

from math import asinh, hypot, radians, tan, tanh
from typing import NamedTuple

_SCALE = 184.0  # units to a radian at the equator
_EASING = 0.9  # 1 is Mercator's projection and 0.8 is Miller's
_FOCUS = (47.0, 7.0)  # latitude and longitude under the middle of the lens


class Point(NamedTuple):
    x: float
    y: float

    def times(self, scale: float) -> "Point":
        return Point(self.x * scale, self.y * scale)


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, point: Point, reach: float) -> "Box":
        return cls(point.x - reach, point.y - reach, point.x + reach, point.y + reach)

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def grown_across(self, margin: float) -> "Box":
        return Box(self.left - margin, self.top, self.right + margin, self.bottom)

    def moved(self, x: float, y: float) -> "Box":
        return Box(self.left + x, self.top + y, self.right + x, self.bottom + y)

    def shared(self, other: "Box") -> float:
        """The area that is in both."""
        if not self.overlaps(other):
            return 0
        width = min(self.right, other.right) - max(self.left, other.left)
        return width * (min(self.bottom, other.bottom) - max(self.top, other.top))

    def overlaps(self, other: "Box") -> bool:
        return (
            self.left < other.right
            and other.left < self.right
            and self.top < other.bottom
            and other.top < self.bottom
        )

    def holds(self, point: Point) -> bool:
        return self.left <= point.x <= self.right and self.top <= point.y <= self.bottom

    def encloses(self, other: "Box") -> bool:
        return self.holds(Point(other.left, other.top)) and self.holds(
            Point(other.right, other.bottom)
        )

    def nearest(self, point: Point) -> Point:
        return Point(
            min(max(point.x, self.left), self.right), min(max(point.y, self.top), self.bottom)
        )


def number(value: float) -> str:
    """A coordinate as text, so that no template localises its decimal point."""
    return f"{round(value, 1):g}"


def path(*points: Point) -> str:
    return "M" + " ".join(f"{number(x)},{number(y)}" for x, y in points)


SHEET = Box(0, 0, 1100, 704)
FRAME = SHEET.grown(-14)
COMPASS = Box(378, 606, 442, 680)
MARKER_REACH = 11

_FOCUS_ON_SHEET = Point(510, 242)
_POWER = 2.9  # enlargement at the focus
_REACH = 46.0  # how far from the focus the enlargement fades


def project(lat: float, lon: float) -> Point:
    x = _SCALE * radians(lon - _FOCUS[1])
    y = _SCALE * (_northing(_FOCUS[0]) - _northing(lat))
    distance = hypot(x, y) / _REACH
    stretch = 1 + (_POWER - 1) * (tanh(distance) / distance if distance else 1)
    return Point(_FOCUS_ON_SHEET.x + x * stretch, _FOCUS_ON_SHEET.y + y * stretch)


def graticule() -> str:
    """Path data for the meridians and parallels, which show the bulge of the lens."""
    meridians = [[(lat, lon) for lat in range(-72, 85, 3)] for lon in range(-150, 181, 15)]
    parallels = [[(lat, lon) for lon in range(-160, 191, 5)] for lat in range(-60, 76, 15)]
    return "".join(path(*(project(*place) for place in line)) for line in meridians + parallels)


def _northing(lat: float) -> float:
    return asinh(tan(radians(lat) * _EASING)) / _EASING
