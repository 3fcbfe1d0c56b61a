"""Reduce the many ways of writing a date to a few plain words and numbers."""

import re
import unicodedata

MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

_COUNTS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_FILLER = "the of on for in about around roughly approx next this coming another more please"
_FILLER += " thanks morning afternoon evening night"

# Any start of a month's or weekday's name, from three letters on, becomes those three letters.
_PLAIN = {
    **{n[:end].lower(): n[:3].lower() for n in MONTHS + WEEKDAYS for end in range(3, len(n) + 1)},
    **{word: str(n) for n, word in enumerate(_COUNTS.split(), 1)},
    **{word: f"{n}th" for n, word in enumerate(_ORDINALS.split(), 1)},
    **{word: f"{n}0" for n, word in enumerate(_TENS.split(), 2)},
    **dict.fromkeys(["until", "untill", "till", "til", "through", "thru", "back"], "to"),
    **dict.fromkeys(_FILLER.split(), ""),
    "a": "1",
    "an": "1",
    "couple": "2",
    "few": "3",
    "thirtieth": "30th",
    "weds": "wed",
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
