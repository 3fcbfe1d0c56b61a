"""Lengths of time, such as "10m" or "3 days", for settings and reminders."""

import re
from collections.abc import Iterable
from datetime import timedelta
from decimal import Decimal

# Far enough below the end of the calendar that adding a duration to now cannot overflow.
LONGEST = timedelta(days=36_500)

_UNITS = {"day": 86_400, "hour": 3_600, "minute": 60, "second": 1}
_SECONDS = {
    spelling: seconds
    for spellings, seconds in (
        ("w wk wks week weeks", 604_800),
        ("d day days", 86_400),
        ("h hr hrs hour hours", 3_600),
        ("m min mins minute minutes", 60),
        ("s sec secs second seconds", 1),
    )
    for spelling in spellings.split()
}
_PART = re.compile(r"(?<![\d.])(\d+(?:\.\d+)?|\.\d+)\s*([a-z]+)")
_BETWEEN_ITEMS = re.compile(r"[,;&]|\band\b|(?<=[a-z])\s+(?=[\d.])")


class BadDuration(ValueError):
    """The text is no usable length of time; the message says why."""


def read_duration(text: str) -> timedelta:
    """Read one duration. Its parts add up, as in "1h30m"."""
    cleaned = text.casefold().strip().rstrip(".!")
    if cleaned == "0":
        return timedelta()
    parts = _PART.findall(cleaned)
    if not parts or _PART.sub("", cleaned).strip() or any(u not in _SECONDS for _, u in parts):
        raise BadDuration(
            f'"{text.strip()[:40]}" is not a length of time. '
            "Write a number and a unit, such as 90s, 10m, 12h, 3d or 1w."
        )
    seconds = sum(float(number) * _SECONDS[unit] for number, unit in parts)
    if seconds > LONGEST.total_seconds():
        raise BadDuration(f'"{text.strip()[:40]}" is too long: the most is 100 years.')
    return timedelta(seconds=seconds)


def read_durations(text: str) -> tuple[timedelta, ...]:
    """Read a list such as "1d, 3d and 7d": shortest first, without repeats."""
    cleaned = text.casefold().strip().rstrip(".!")
    if cleaned in ("off", "none", "never"):
        return ()
    items = [item for item in _BETWEEN_ITEMS.split(cleaned) if item.strip()]
    return tuple(sorted({read_duration(item) for item in items}))


def write_durations(durations: Iterable[timedelta]) -> str:
    """The text that `read_durations` reads back, such as "1d,3d,7d"."""
    return ",".join(_write(duration) for duration in durations)


def in_words(duration: timedelta) -> str:
    """The duration for a sentence, to the second: "3 days", "1 hour and 30 minutes"."""
    left = round(duration.total_seconds())
    parts = []
    for unit, size in _UNITS.items():
        count, left = divmod(left, size)
        if count:
            parts.append(f"{count} {unit}" if count == 1 else f"{count} {unit}s")
    if len(parts) < 2:
        return parts[0] if parts else "0 seconds"
    return f"{', '.join(parts[:-1])} and {parts[-1]}"


def _write(duration: timedelta) -> str:
    for unit, size in _UNITS.items():
        count, rest = divmod(duration, timedelta(seconds=size))
        if count and not rest:
            return f"{count}{unit[0]}"
    return f"{Decimal(duration // timedelta(microseconds=1)) / 1_000_000:f}s"
