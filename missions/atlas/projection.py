"""Where a place falls on the sheet.

The projection is a Mercator, eased towards the poles, seen through a lens that rests on Europe.
The lens gives the seven crowded cities there room for their labels, and unlike an inset it
leaves every route in one piece. After changing it, run scripts/build_coast.py.
"""

from math import asinh, hypot, radians, tan, tanh

from missions.atlas.geometry import Point, path

_SCALE = 184.0  # units to a radian at the equator
_EASING = 0.9  # 1 is Mercator's projection and 0.8 is Miller's
_FOCUS = (47.0, 7.0)  # latitude and longitude under the middle of the lens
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
