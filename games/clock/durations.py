"""Lengths of time, such as "10m" or "3 days", for settings and reminders."""

import re
from collections.abc import Iterable
from datetime import timedelta
from decimal import Decimal

from games.clock.words import ENGLISH_SHEET, in_english, is_listed
from games.languages import ENGLISH
from games.text import BadInput, Code
from games.text.strings import SECONDS_IN

# Far enough below the end of the calendar that adding a duration to now cannot overflow.
LONGEST = timedelta(days=36_500)

_SECONDS = {
    spelling: seconds
    for unit, seconds in {"w": 604_800, "d": 86_400, "h": 3_600, "m": 60, "s": 1}.items()
    for spelling in (unit, *ENGLISH_SHEET.phrases(f"durations.{unit}"))
}
_PART = re.compile(r"(?<![\d.])(\d+(?:\.\d+)?|\.\d+)\s*([a-z]+)")
_BETWEEN_ITEMS = re.compile(r"[,;&]|\band\b|(?<=[a-z])\s+(?=[\d.])")


class DurationProblem(Code):
    TOO_LONG = '"{text}" is too long: the most is 100 years.'
    UNREADABLE = (
        '"{text}" is not a length of time. Write a number and a unit, such as 90s, 10m, 12h, 3d or'
        " 1w."
    )


class BadDuration(BadInput):
    """The text is no usable length of time."""


def read_duration(text: str) -> timedelta:
    cleaned = text.casefold().strip().rstrip(".!")
    if cleaned == "0":
        return timedelta()
    parts = _PART.findall(cleaned)
    if not parts or _PART.sub("", cleaned).strip() or any(u not in _SECONDS for _, u in parts):
        raise BadDuration(DurationProblem.UNREADABLE(text=text.strip()[:40]))
    seconds = sum(float(number) * _SECONDS[unit] for number, unit in parts)
    if seconds > LONGEST.total_seconds():
        raise BadDuration(DurationProblem.TOO_LONG(text=text.strip()[:40]))
    return timedelta(seconds=seconds)


def read_durations(text: str, language: str = ENGLISH) -> tuple[timedelta, ...]:
    """Read a list such as "1d, 3d and 7d": shortest first, without repeats."""
    if is_listed(text.strip(), language, "off"):
        return ()
    cleaned = in_english(text, language, "durations").casefold().strip().rstrip(".!")
    items = [item for item in _BETWEEN_ITEMS.split(cleaned) if item.strip()]
    return tuple(sorted({read_duration(item) for item in items}))


def write_durations(durations: Iterable[timedelta]) -> str:
    return ",".join(_write(duration) for duration in durations)


def _write(duration: timedelta) -> str:
    for unit, size in SECONDS_IN.items():
        count, rest = divmod(duration, timedelta(seconds=size))
        if count and not rest:
            return f"{count}{unit[0]}"
    return f"{Decimal(duration // timedelta(microseconds=1)) / 1_000_000:f}s"
