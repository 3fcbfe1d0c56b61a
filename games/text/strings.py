"""Small tools for text that people wrote or will read."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date, timedelta
from typing import Literal

from games import languages
from games.text import translation
from games.text.translation import gettext, gettext_noop, ngettext, pgettext

LONGEST_LETTER = 3000  # characters that one player sends to another
WITHHELD = "[…]"  # stands for a sentence that its reader may not see yet
SECONDS_IN = {"day": 86_400, "hour": 3_600, "minute": 60, "second": 1}
MONTH_NAMES = (
    gettext_noop("January"),
    gettext_noop("February"),
    gettext_noop("March"),
    gettext_noop("April"),
    gettext_noop("May"),
    gettext_noop("June"),
    gettext_noop("July"),
    gettext_noop("August"),
    gettext_noop("September"),
    gettext_noop("October"),
    gettext_noop("November"),
    gettext_noop("December"),
)
_MOST_LINE_BREAKS = 30
_JOINERS = "\u200c\u200d"  # part of the spelling in some scripts, and of some emoji


def one_line(text: str) -> str:
    """`text` with single spaces and no control characters: safe in a header or a column."""
    spaced = " ".join(text.split())
    if spaced.isprintable():
        return spaced
    kept = (c for c in spaced if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return " ".join("".join(kept).split())


def paragraphs(text: str) -> str:
    return "\n".join(filter(None, map(one_line, text.splitlines())))


def letter_lines(text: str) -> tuple[str, ...]:
    """A player's talk as a mail shows it. Past the limit, lines run together."""
    return tuple(map(one_line, text.split("\n", _MOST_LINE_BREAKS)))


def listed(items: Iterable[str], last: Literal["and", "or"] = "and") -> str:
    *most, final = list(items) or [""]
    if not most:
        return final
    wording = gettext("{first} and {last}") if last == "and" else gettext("{first} or {last}")
    # Spanish "y" is "e" before the sound of an i.
    for join in languages.table(translation.active_language() or "", "language").get("joins", ()):
        if re.match(join["before"], final, re.IGNORECASE):
            wording = wording.replace(f" {join['word']} ", f" {join['becomes']} ")
    return wording.format(first=", ".join(most), last=final)


def counted(number: int, noun: str) -> str:
    """In English, for the operator."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def megabytes(size: int) -> str:
    return f"{size / 2**20:.3g} MB"


def in_full(day: date) -> str:
    month = gettext(MONTH_NAMES[day.month - 1])
    wording = gettext("{day} {month} {year}")
    return with_first_day(wording.format(day=day.day, month=month, year=day.year))


def with_first_day(written: str) -> str:
    """A date whose month is a word, with the 1st as the language has it: "1er mai" in French."""
    first = pgettext("the number of a month's first day", "1")
    return re.sub(r"\b1\b", lambda _: first, written)


def in_words(duration: timedelta) -> str:
    minutes, seconds = divmod(round(duration.total_seconds()), 60)
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    units = (
        (days, ngettext("{count} day", "{count} days", days)),
        (hours, ngettext("{count} hour", "{count} hours", hours)),
        (minutes, ngettext("{count} minute", "{count} minutes", minutes)),
        (seconds, ngettext("{count} second", "{count} seconds", seconds)),
    )
    shown = [unit for unit in units if unit[0]] or units[-1:]
    return listed(wording.format(count=count) for count, wording in shown)
