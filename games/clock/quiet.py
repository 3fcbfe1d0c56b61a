"""Quiet hours: the part of each local day when a player wants no mail."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from games.clock.words import in_english, is_listed
from games.languages import ENGLISH
from games.text import BadInput, Code

_TIME = r"(\d{1,2})(?:(?:[:.]| ?h ?)?(\d\d))?(?::00)?\s*(am|pm|h)?"
_RANGE = re.compile(
    rf"(?:hours:? )?(?:from |between )?{_TIME}\s*(?:[-‐‑–—−]+|to|until|till?|and)\s*{_TIME}"
)


class HoursProblem(Code):
    UNREADABLE = "I could not read those quiet hours."
    EMPTY = "Quiet hours cannot start and end at the same time."
    NO_SUCH_TIME = "{time} is not a time of day."
    EXAMPLE = "Write a start and an end, such as 22-7 or 10pm-6:30am, or write off."


class BadHours(BadInput):
    """The text gives no usable quiet hours."""


@dataclass(frozen=True)
class QuietHours:
    """From `start` up to, but not including, `end`; usually across midnight."""

    start: time
    end: time

    def __str__(self) -> str:
        return f"{self.start:%H:%M}-{self.end:%H:%M}"

    def __contains__(self, clock: time) -> bool:
        if self.start <= self.end:
            return self.start <= clock < self.end
        return clock >= self.start or clock < self.end


def read_quiet(text: str, language: str = ENGLISH) -> QuietHours | None:
    cleaned = " ".join(text.casefold().split()).strip(" .,;:!\"'“”")
    if not cleaned or is_listed(cleaned, language, "off"):
        return None
    cleaned = in_english(cleaned, language, "hours")
    cleaned = re.sub(r"([ap])\.m\.?", r"\1m", cleaned)
    cleaned = re.sub(
        r"(?:12 ?)?midnight", "12am", re.sub(r"(?:12 ?)?(noon|midday)", "12pm", cleaned)
    )
    match = _RANGE.fullmatch(cleaned)
    if not match:
        raise BadHours(HoursProblem.UNREADABLE(), HoursProblem.EXAMPLE())
    hours = QuietHours(_time(*match.group(1, 2, 3)), _time(*match.group(4, 5, 6)))
    if not match[3] and match[6] == "am" and hours.end < hours.start < time(12):
        hours = QuietHours(_time(match[1], match[2], "pm"), hours.end)  # 10-7am
    if hours.start == hours.end:
        raise BadHours(HoursProblem.EMPTY(), HoursProblem.EXAMPLE())
    return hours


def after_quiet(moment: datetime, zone: str, hours: QuietHours | None) -> datetime:
    """The first instant, from `moment` on, when the clock in `zone` is outside `hours`."""
    if hours is None:
        return moment
    tz = ZoneInfo(zone)
    # The clock can only leave the hours by reaching their end or by being changed.
    while (local := moment.astimezone(tz)).time() in hours:
        now = moment.astimezone(UTC)
        end = datetime.combine(local.date(), hours.end)
        wait = (end - local.replace(tzinfo=None)) % timedelta(days=1)
        moment = _until_clock_change(now, now + wait, tz)
    return moment


def start_of(day: date, zone: str) -> datetime:
    """The first instant of `day` in `zone`, even where the clocks skip midnight."""
    tz = ZoneInfo(zone)
    early, late = sorted(
        datetime.combine(day, time(fold=fold), tz).astimezone(UTC) for fold in (0, 1)
    )
    return early if early.astimezone(tz).date() == day else _until_clock_change(early, late, tz)


def _until_clock_change(early: datetime, late: datetime, tz: ZoneInfo) -> datetime:
    offset = early.astimezone(tz).utcoffset()
    if late.astimezone(tz).utcoffset() == offset:
        return late
    while late - early > timedelta.resolution:
        middle = early + (late - early) // 2
        if middle.astimezone(tz).utcoffset() == offset:
            early = middle
        else:
            late = middle
    return late


def _time(hour_text: str, minute_text: str | None, suffix: str | None) -> time:
    hour, minute = int(hour_text), int(minute_text or 0)
    if minute > 59 or (hour, minute) > (24, 0) or (suffix == "am" and hour > 12):
        written = f"{hour}:{minute:02}{suffix or ''}"
        raise BadHours(HoursProblem.NO_SUCH_TIME(time=written), HoursProblem.EXAMPLE())
    if suffix in ("am", "pm") and hour <= 12:
        hour = hour % 12 + (12 if suffix == "pm" else 0)
    return time(hour % 24, minute)
