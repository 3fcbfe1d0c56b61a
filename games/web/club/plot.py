"""The season as a plot: how each leader's standing has moved from round to round."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from games.clubs.results import MemberStanding
from games.models import Player

LEADERS = 4
LEFT, RIGHT, TOP, BOTTOM = 40, 328, 12, 172  # in the units of the template's viewBox
_APART = 2  # so that partners, who score the same, do not hide each other


class SeasonLine(NamedTuple):
    name: str
    style: str
    points: list[tuple[int, int]]


class SeasonPlot(NamedTuple):
    lines: list[SeasonLine]
    columns: list[tuple[int, int]]  # each round's number, and its x
    levels: list[tuple[int, int]]  # a percentage, and its y


def of(rows: Sequence[MemberStanding], rounds: Sequence[int], reader: Player) -> SeasonPlot:
    step = (RIGHT - LEFT) / len(rounds)
    xs = {number: round(LEFT + step * (at + 0.5)) for at, number in enumerate(rounds)}
    shown = [row for at, row in enumerate(rows) if at < LEADERS or row.player == reader]
    lines = []
    for at, row in enumerate(shown):
        played, nudge = sorted(row.percents), _APART * (at - len(shown) // 2)
        means = {n: fmean(row.percents[x] for x in played if x <= n) for n in played}
        points = [(xs[number] + 2 * nudge, _y(mean)) for number, mean in means.items()]
        lines.append(
            SeasonLine(str(row.player), "own" if row.player == reader else f"line{at}", points)
        )
    columns = list(xs.items())[:: 1 + len(rounds) // 13]
    return SeasonPlot(lines, columns, [(level, _y(level)) for level in (0, 50, 100)])


def _y(percent: float) -> int:
    return round(BOTTOM - (BOTTOM - TOP) * percent / 100)
