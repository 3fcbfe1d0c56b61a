"""When a player is back: the text after `away`, as people write it."""

import re
from datetime import date, timedelta

from games.clock.days import BadDate, add_months, in_full, read_day
from games.clock.phrasing import simplify

__all__ = ["BadDate", "read_return"]

# Leaves room before the end of the calendar for time zones and reminders.
LATEST = date(2999, 12, 31)

_EXAMPLE = 'Try "away until 5 Jan" or "away 10 days".'
_DAYS = {"d": 1, "day": 1, "w": 7, "wk": 7, "week": 7, "fortnight": 14}
_MONTHS = {"mo": 1, "month": 1, "y": 12, "yr": 12, "year": 12}
_SPAN = re.compile(rf"(?:(\d+) )?({'|'.join(_DAYS | _MONTHS)})s?\b(?: and)? ?")
_RANGE_MARK = re.compile(r" (?:to|and) | ?- ?")


def read_return(text: str, today: date) -> tuple[date, ...]:
    """The day of return: one date when sure, two (soonest first) when it reads both ways."""
    phrase = re.sub(r"^(?:from |between |to )+", "", simplify(text[:200]))
    if phrase.isdigit() and not re.search(r"\b(?:the|until|till?)\b", text, re.IGNORECASE):
        raise BadDate(f"A number alone could be a date or a count of days. {_EXAMPLE}")
    try:
        days = _after_span(phrase, today) or read_day(phrase, today) or _range_end(phrase, today)
    except OverflowError:
        days = [date.max]
    if not days:
        raise BadDate(f"I could not read that as a date. {_EXAMPLE}")
    if max(days) < today:
        raise BadDate(f"{in_full(max(days))} is in the past. {_EXAMPLE}")
    if max(days) > LATEST:
        raise BadDate(f"That is too far in the future. {_EXAMPLE}")
    return tuple(sorted({day for day in days if day >= today}))


def _after_span(phrase: str, today: date) -> list[date]:
    """Read "10 days", "fortnight" or "1 month and 2 weeks"."""
    phrase = re.sub(r" (?:from (?:now|today)|time)$", "", phrase)
    if not phrase or _SPAN.sub("", phrase):
        return []
    day = today
    for count, unit in _SPAN.findall(phrase):
        if not count and re.search(rf"(?<!\d )\b{unit}s\b", phrase):
            return []
        times = int(count or 1)
        day = add_months(day, times * _MONTHS.get(unit, 0))
        day += timedelta(days=times * _DAYS.get(unit, 0))
    return [day]


def _range_end(phrase: str, today: date) -> list[date]:
    """Read "3 jan to 9 jan", "3-9 jan" or "jan 3-9" as its last day."""
    for mark in _RANGE_MARK.finditer(phrase):
        first, last = phrase[: mark.start()], phrase[mark.end() :]
        if not (starts := read_day(first, today)):
            continue
        if re.fullmatch(r"\d\d?(th)?", last) and (month := re.match(r"[a-z]{3}(?= \d)", first)):
            last = f"{month[0]} {last}"
        # "Monday to Friday" ends on the Friday after that Monday; a fuller date stands alone.
        weekdays = re.fullmatch(r"[a-z]{3}", last) and re.fullmatch(r"[a-z]{3}|tomorrow", first)
        if ends := _after_span(last, today) or read_day(last, starts[0] if weekdays else today):
            return ends
    return []
