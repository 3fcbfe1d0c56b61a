"""A team's map as a PNG for a phone: the part that they have reached, with large marks.

Importing this loads Pillow. The font has the Latin, Greek and Cyrillic alphabets.
"""

import io
import re
from collections.abc import Callable, Collection
from functools import cache
from itertools import accumulate, product
from math import dist
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from missions.atlas.chart import coast
from missions.atlas.geometry import SHEET, Box, Point
from missions.atlas.layout import standard_layout
from missions.atlas.marks import Status
from missions.catalogue import CITIES
from missions.progress import open_cities

SIZE = (960, 720)
FONT = Path(__file__).with_name("LiberationSans-Regular.ttf")
_FINE = 2  # Pillow's shapes have hard edges, so they are drawn this much larger and reduced
_STRIP = 48
_MAP = Box(0, 0, SIZE[0] * _FINE, 640 * _FINE)  # the legend is below it
_NARROWEST, _MARGIN = 520, 70  # on the sheet: the closest view, and the room around its cities
_PAPER, _LAND = "#f6f2e9", "#e6dabd"
_INK, _MUTED, _FAINT, _GREEN, _AMBER = "#1f2a2e", "#535d5e", "#8d9088", "#1d6b45", "#8a5100"
_TONES = {"playing": _AMBER, "open": _INK, "won": _GREEN, "locked": _MUTED}
_LEGEND: dict[Status, str] = {
    "won": "Won",
    "playing": "In play",
    "open": "Open",
    "locked": "Locked",
}
_LEGEND_ROOM = 1250  # for its words, which shrink to fit
_LETTERS = {"playing": 72, "open": 72, "won": 60, "locked": 54}  # 72 is 11.5 px on a small phone
_REACH = {"playing": 34, "open": 28, "won": 28, "locked": 13}
_LEADERS = (0, 40, 80, 130, 190)
_CROSSING = 1000  # the cost of a leader that runs through a marker or a name
_SIDES = ((1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1))


Wording = Callable[[str], str]  # translates a city's name, or a word of the legend


class Viewport:
    """Where each city, and each name that has room, falls in the picture."""

    def __init__(self, won: Collection[str], playing: Collection[str], word: Wording = str) -> None:
        self.word = word
        ranks: dict[Status, Collection[str]] = {
            "won": won,
            "playing": playing,
            "open": open_cities(won),
            "locked": CITIES,
        }
        self.statuses = {name: next(s for s in ranks if name in ranks[s]) for name in CITIES}
        on_sheet = standard_layout().spots
        xs, ys = zip(*(on_sheet[n] for n, s in self.statuses.items() if s != "locked"), strict=True)
        shape = _MAP.right / _MAP.bottom
        needed = max(max(xs) - min(xs) + 2 * _MARGIN, (max(ys) - min(ys) + 2 * _MARGIN) * shape)
        width = min(max(needed, _NARROWEST), SHEET.right)
        corners = Box(0, 0, SHEET.right - width, max(0, SHEET.bottom - width / shape))
        centred = Point((min(xs) + max(xs) - width) / 2, (min(ys) + max(ys) - width / shape) / 2)
        self._corner = corners.nearest(centred)
        self._scale = _MAP.right / width
        self.spots = {n: at for n, p in on_sheet.items() if _MAP.holds(at := self.place(p))}
        self.labels = self._labels()

    def place(self, point: Point) -> Point:
        x, y = self._corner
        return Point((point.x - x) * self._scale, (point.y - y) * self._scale)

    def _labels(self) -> dict[str, Box]:
        """Cities that can be played choose first, and among equals the most crowded."""
        markers = {n: Box.around(p, _REACH[self.statuses[n]]) for n, p in self.spots.items()}
        labels: dict[str, Box] = {}

        def turn(name: str) -> tuple[int, int]:
            near = sum(dist(self.spots[name], other) < 300 for other in self.spots.values())
            return -_LETTERS[self.statuses[name]], -near

        leaders: list[Point] = []
        for name in sorted(self.spots, key=turn):
            taken = [box for other, box in markers.items() if other != name]
            taken += [box.grown(8) for box in labels.values()]
            costs = {
                box: self._cost(name, box)
                + _CROSSING * any(t.holds(p) for p in self._leader(name, box) for t in taken)
                + _CROSSING * any(map(box.holds, leaders))
                for box in self._slots(name)
                if not any(map(box.overlaps, taken))
            }
            best = min(costs, key=costs.__getitem__, default=None)
            # A name that could be taken for another city's is left out, unless it can be played.
            if best and (costs[best] < _CROSSING or self.statuses[name] in ("open", "playing")):
                labels[name] = best
                leaders += self._leader(name, best)
        return labels

    def _leader(self, name: str, box: Box) -> list[Point]:
        """Points on the way from a city's marker to its name."""
        (x, y), end = self.spots[name], box.nearest(self.spots[name])
        length = round(dist((x, y), end))
        shares = (step / length for step in range(_REACH[self.statuses[name]] + 12, length, 15))
        return [Point(x + (end.x - x) * share, y + (end.y - y) * share) for share in shares]

    def _slots(self, name: str) -> list[Box]:
        status, (x, y) = self.statuses[name], self.spots[name]
        width, height = (
            _font(_LETTERS[status]).getlength(_lettering(self.word(name))),
            _LETTERS[status],
        )
        slots = []
        for leader, (across, down) in product(_LEADERS[: 1 if status == "locked" else 5], _SIDES):
            gap = (_REACH[status] + 12 + leader) * (0.75 if across and down else 1)
            left = x + across * gap + (across - 1) * width / 2
            left = left if across else min(max(left, 10), _MAP.right - 10 - width)
            top = y + down * gap + (down - 1) * height / 2
            slots.append(Box(left, top, left + width, top + height))
        return list(filter(_MAP.grown(-8).encloses, slots))

    def _cost(self, name: str, box: Box) -> float:
        """A name should be near its own city, and not as near to another."""
        gaps = {other: dist(spot, box.nearest(spot)) for other, spot in self.spots.items()}
        return round(gaps.pop(name)) + sum(max(0, 70 - gap) for gap in gaps.values())


def png(won: Collection[str], playing: Collection[str], word: Wording = str) -> bytes:
    view = Viewport(won, playing, word)
    image = Image.new("P", (SIZE[0] * _FINE, SIZE[1] * _FINE), _PAPER)
    pen = ImageDraw.Draw(image)
    for shore, is_lake in _shores():
        pen.polygon(list(map(view.place, shore)), _PAPER if is_lake else _LAND)
    _routes(pen, view)
    _cities(pen, view)
    _legend(pen, image.height, word)
    file = io.BytesIO()
    _reduced(image).save(file, "PNG")
    return file.getvalue()


def _reduced(fine: Image.Image) -> Image.Image:
    """A strip at a time, since the whole in full colour would take four times the memory."""
    image = _palette().resize(SIZE)
    for top in range(0, image.height, _STRIP):
        strip = fine.crop((0, top * _FINE, fine.width, (top + _STRIP) * _FINE)).convert("RGB")
        strip = strip.reduce(_FINE).quantize(palette=_palette(), dither=Image.Dither.NONE)
        image.paste(strip, (0, top))
    return image


def _routes(pen: ImageDraw.ImageDraw, view: Viewport) -> None:
    for arc in standard_layout().arcs:
        points = list(map(view.place, arc.points()))
        if any(view.statuses[name] == "won" for name in arc.cities):
            pen.line(points, _GREEN, 7, joint="curve")
        else:
            for point in points:
                pen.circle(point, 3, _FAINT)


def _cities(pen: ImageDraw.ImageDraw, view: Viewport) -> None:
    for name, box in view.labels.items():
        status, spot = view.statuses[name], view.spots[name]
        if dist(spot, end := box.grown(4).nearest(spot)) > _REACH[status] + 25:
            pen.line((spot, end), _TONES[status], 4)
    for name, box in view.labels.items():
        at = Point(box.left, (box.top + box.bottom) / 2)
        _write(pen, at, view.word(name), view.statuses[name])
    for name, spot in view.spots.items():
        _marker(pen, spot, view.statuses[name])


def _legend(pen: ImageDraw.ImageDraw, bottom: int, word: Wording) -> None:
    pen.rectangle((0, _MAP.bottom, _MAP.right, bottom), _PAPER)
    pen.line((0, _MAP.bottom, _MAP.right, _MAP.bottom), _LAND, 4)
    pen.rectangle((0, 0, _MAP.right - 1, bottom - 1), outline=_LAND, width=4)
    middle = (_MAP.bottom + bottom) / 2
    words = {status: word(text) for status, text in _LEGEND.items()}
    widths = {s: _font(_LETTERS[s]).getlength(text) for s, text in words.items()}
    scale = min(1, _LEGEND_ROOM / sum(widths.values()))
    gap = (_MAP.right - scale * sum(widths.values())) / (len(widths) + 0.4)
    left = 0.7 * gap
    for status, text in words.items():
        _marker(pen, Point(left, middle), status)
        _write(pen, Point(left + _REACH[status] + 22, middle), text, status, scale)
        left += scale * widths[status] + gap


def _marker(pen: ImageDraw.ImageDraw, at: Point, status: Status) -> None:
    """Each has a shape of its own, so that none relies on colour."""
    reach = _REACH[status]

    def points(*offsets: tuple[float, float]) -> list[Point]:
        return [Point(at.x + x * reach, at.y + y * reach) for x, y in offsets]

    if status == "won":
        pen.circle(at, reach, _GREEN, _PAPER, 2)
        pen.line(points((-0.5, 0), (-0.15, 0.38), (0.5, -0.36)), _PAPER, 8, joint="curve")
    elif status == "playing":
        pen.polygon(points((0, -1), (1, 0), (0, 1), (-1, 0)), _AMBER, _PAPER)
        pen.polygon(points((-0.25, -0.4), (0.45, 0), (-0.25, 0.4)), _PAPER)
    elif status == "open":
        pen.circle(at, reach, _PAPER, _INK, 7)
        pen.circle(at, reach / 3, _INK)
    else:
        pen.circle(at, reach, _FAINT, _PAPER, 2)


def _write(
    pen: ImageDraw.ImageDraw, at: Point, text: str, status: Status, scale: float = 1
) -> None:
    """Bold unless locked, on a halo that hides the routes."""
    text, font = _lettering(text), _font(int(scale * _LETTERS[status]))
    pen.text(at, text, _PAPER, font, "lm", stroke_width=8)
    pen.text(at, text, _TONES[status], font, "lm", stroke_width=0 if status == "locked" else 1)


def _lettering(name: str) -> str:
    return name.partition(",")[0]


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _palette() -> Image.Image:
    """Few colours make a small file: ours, and blends for the edges of letters."""
    colours = [Image.new("RGB", (1, 1), c) for c in (_PAPER, _INK, _GREEN, _AMBER)]
    colours += [
        Image.blend(colours[0], c, share) for c in colours[1:] for share in (0.25, 0.5, 0.75)
    ]
    colours += [Image.new("RGB", (1, 1), c) for c in (_LAND, _MUTED, _FAINT)]
    palette = Image.new("P", (1, 1))
    palette.putpalette(b"".join(colour.tobytes() for colour in colours))
    return palette


def _shores() -> list[tuple[list[Point], bool]]:
    """The coast's rings, and whether each is water. Water is wound the other way, and last."""
    rings = []
    for line in coast().splitlines():
        numbers = list(map(float, re.findall(r"-?[\d.]+", line)))
        ring = list(map(Point, accumulate(numbers[::2]), accumulate(numbers[1::2])))
        area = sum(a.x * b.y - b.x * a.y for a, b in zip(ring, ring[1:] + ring[:1], strict=True))
        rings.append((ring, area < 0))
    return sorted(rings, key=lambda ring: ring[1])
