"""When a player is back: the text after `away`, as people write it."""

import re
import unicodedata
from calendar import monthrange
from datetime import MAXYEAR, date, timedelta

from games.clock.words import ENGLISH_SHEET, in_english
from games.languages import ENGLISH, table
from games.text import BadInput, Code, Phrase, Term
from games.text.strings import MONTH_NAMES

MONTHS: list[str] = ENGLISH_SHEET.get("months")
WEEKDAYS: list[str] = ENGLISH_SHEET.get("weekdays")
# Leaves room before the end of the calendar for time zones and reminders.
LATEST = date(2999, 12, 31)

_DAYS_IN = {"d": 1, "day": 1, "w": 7, "wk": 7, "week": 7, "fortnight": 14}
_MONTHS_IN = {"mo": 1, "month": 1, "y": 12, "yr": 12, "year": 12}
_SPAN = re.compile(rf"(?:(\d+) )?({'|'.join(_DAYS_IN | _MONTHS_IN)})s?\b(?: and)? ?")
_RANGE_MARK = re.compile(r" (?:to|and) | ?- ?")
_MONTHS = [name[:3].lower() for name in MONTHS]
_WEEKDAYS = [name[:3].lower() for name in WEEKDAYS]
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})"
_DAY = r"(?P<day>\d\d?)(?:th)?"
_YEAR = r"(?P<year>\d{4,}|\d\d)"
_WITH_MONTH_NAME = (
    re.compile(rf"{_DAY}[ ./-]+{_MONTH}(?:[ ./-]+{_YEAR})?"),
    re.compile(rf"{_MONTH}[ ./-]+{_DAY}(?:[ ./]+{_YEAR})?"),
    re.compile(rf"(?P<year>\d{{4}})[ ./-]+{_MONTH}[ ./-]+{_DAY}"),
)
_DAYS_AHEAD = {"now": 0, "today": 0, "tonight": 0, "tomorrow": 1, "day after tomorrow": 2}
_FEASTS = {"christmas": "25 dec", "xmas": "25 dec", "new year": "1 jan", "new years": "1 jan"}


class DateProblem(Code):
    BARE_NUMBER = "A number alone could be a date or a count of days."
    UNREADABLE = "I could not read that as a date."
    PAST = "{day} is in the past."
    TOO_FAR = "That is too far in the future."
    EXAMPLE = 'Try "away until 5 Jan" or "away 10 days".'
    NO_MONTH = "There is no month {month}."
    NO_SUCH_DAY = "There is no {day} {month}."
    MONTH_OF_YEAR = "{month} {year}"
    NO_DAY_NUMBER = "No month has a day {day}."


class BadDate(BadInput):
    """The text gives no usable date."""


def read_return(text: str, today: date, language: str = ENGLISH) -> tuple[date, ...]:
    """The day of return: one date when sure, two (soonest first) when it reads both ways."""
    english = in_english(text[:200], language, "dates")
    if table(language, "dates").get("day_first"):
        english = re.sub(r"\b([0-3]?\d)/(0?\d|1[0-2])\b(/)?", _with_dots, english)
    try:
        return _read_return(english, today)
    except BadDate as problem:
        if language == ENGLISH or DateProblem.UNREADABLE() not in problem.phrase:
            raise
    return _read_return(text, today)


def _with_dots(found: re.Match[str]) -> str:
    return f"{found[1]}.{found[2]}{'.' if found[3] else ''}"


def _read_return(text: str, today: date) -> tuple[date, ...]:
    phrase = re.sub(r"^(?:from |between |to )+", "", simplify(text[:200]))
    if phrase.isdigit() and not re.search(r"\b(?:the|until|till?)\b", text, re.IGNORECASE):
        raise BadDate(DateProblem.BARE_NUMBER(), DateProblem.EXAMPLE())
    try:
        days = _after_span(phrase, today) or read_day(phrase, today) or _range_end(phrase, today)
    except OverflowError:
        days = [date.max]
    if not days:
        raise BadDate(DateProblem.UNREADABLE(), DateProblem.EXAMPLE())
    if max(days) < today:
        raise BadDate(DateProblem.PAST(day=max(days)), DateProblem.EXAMPLE())
    if max(days) > LATEST:
        raise BadDate(DateProblem.TOO_FAR(), DateProblem.EXAMPLE())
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
        day = add_months(day, times * _MONTHS_IN.get(unit, 0))
        day += timedelta(days=times * _DAYS_IN.get(unit, 0))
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


def read_day(phrase: str, today: date) -> list[date]:
    """Every day that `phrase` may mean; none if it is no date. Without a year, the next one."""
    phrase = _FEASTS.get(phrase, phrase)
    if phrase in _DAYS_AHEAD:
        return [today + timedelta(days=_DAYS_AHEAD[phrase])]
    name, _, rest = phrase.partition(" ")
    if name in _WEEKDAYS:
        weekday = _WEEKDAYS.index(name)
        if not rest:
            return [today + timedelta(days=(weekday - today.weekday() - 1) % 7 + 1)]
        days = _dated(rest, today)
        return [day for day in days if day.weekday() == weekday] or days
    return _dated(phrase, today)


def add_months(day: date, months: int) -> date:
    """The same day of a later month, or that month's last day if it is shorter."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    if year > MAXYEAR:
        raise OverflowError
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


def _dated(phrase: str, today: date) -> list[date]:
    for pattern in _WITH_MONTH_NAME:
        if m := pattern.fullmatch(phrase):
            return [_resolve(int(m["day"]), _MONTHS.index(m["month"]) + 1, m["year"], today)]
    if m := re.fullmatch(rf"(?P<end>end )?{_MONTH}(?: (?P<year>\d{{4,}}))?", phrase):
        month = _MONTHS.index(m["month"]) + 1
        if not m["end"]:
            return [_resolve(1, month, m["year"], today)]
        return [_end_of_month(_resolve(1, month, m["year"], today.replace(day=1)))]
    if phrase == "end month":
        return [_end_of_month(today)]
    if m := re.fullmatch(_DAY, phrase):
        return [_next_numbered(int(m["day"]), today)]
    if m := re.fullmatch(r"(\d{4,})([./-])(\d\d?)\2(\d\d?)", phrase):
        return [_resolve(int(m[4]), int(m[3]), m[1], today)]
    if m := re.fullmatch(rf"(\d\d?)([ ./-])(\d\d?)(?:\2{_YEAR})?", phrase):
        first, second = int(m[1]), int(m[3])
        if second > 12 >= first:
            first, second = second, first
        days = [_resolve(first, second, m["year"], today)]
        # Those who write dates with dots put the day first.
        if first <= 12 and m[2] != ".":
            days.append(_resolve(second, first, m["year"], today))
        return days
    return []


def _resolve(day: int, month: int, year: str | None, today: date) -> date:
    if not 1 <= month <= 12:
        raise BadDate(DateProblem.NO_MONTH(month=month))
    name: Phrase = Term(MONTH_NAMES[month - 1])
    if year is None:
        # Leap days can be eight years apart.
        years = range(today.year + ((month, day) < (today.month, today.day)), today.year + 9)
    else:
        number = max(1, int(year) + (2000 if len(year) == 2 else 0))
        years, name = range(number, number + 1), DateProblem.MONTH_OF_YEAR(month=name, year=number)
    for candidate in years:
        if candidate > MAXYEAR:
            raise OverflowError
        if 1 <= day <= monthrange(candidate, month)[1]:
            return date(candidate, month, day)
    raise BadDate(DateProblem.NO_SUCH_DAY(day=day, month=name))


def _next_numbered(day: int, today: date) -> date:
    if not 1 <= day <= 31:
        raise BadDate(DateProblem.NO_DAY_NUMBER(day=day))
    month = add_months(today.replace(day=1), int(day <= today.day))
    while _end_of_month(month).day < day:
        month = add_months(month, 1)
    return month.replace(day=day)


def _end_of_month(day: date) -> date:
    return day.replace(day=monthrange(day.year, day.month)[1])


# Any start of a month's or weekday's name, from three letters on, becomes those three letters.
_PLAIN = {
    **{n[:end].lower(): n[:3].lower() for n in MONTHS + WEEKDAYS for end in range(3, len(n) + 1)},
    **{word: str(n) for n, word in enumerate(ENGLISH_SHEET.get("numbers"), 1)},
    **{word: f"{n}th" for n, word in enumerate(ENGLISH_SHEET.get("ordinals"), 1)},
    **{word: f"{n}0" for n, word in enumerate(ENGLISH_SHEET.get("tens"), 2)},
    **{
        word: meaning
        for meaning, entries in ENGLISH_SHEET.get("dates").items()
        for word in ENGLISH_SHEET.expand(entries)
    },
}


def simplify(text: str) -> str:
    """Turn "'til Tuesday, the Fifth of January!" into "to tue 5th jan"."""
    text = unicodedata.normalize("NFKC", text).casefold()
    text = re.sub(r"[‐‑–—−]", "-", text)
    text = re.sub(r"\bat \d\d?(:\d\d)? ?([ap]m)?\b|\b\d\d?(:\d\d ?([ap]m)?| ?[ap]m)\b", " ", text)
    text = re.sub(r"(?<=\d)(st|nd|rd|th)\b", "th", text)
    text = re.sub(r"(?<=\d)(?!th\b)(?=[a-z])|(?<=[a-z])(?=\d)", " ", text)
    text = re.sub(r"(?<=\d)\. (?=\d)", ".", text)
    text = re.sub(r"[,;:!?()\"'“”‘’*_]|\.(?!\d)", " ", text)
    text = re.sub(r"\ba (?=couple|few)|(?<=ty)-(?=[a-z])", " ", text)
    text = re.sub(r"[a-z]+", lambda word: _PLAIN.get(word[0], word[0]), text)
    text = " ".join(text.split())
    return re.sub(r"(?<![\d./-])([2-9])0 ([1-9](?:th)?)\b", r"\1\2", text)
