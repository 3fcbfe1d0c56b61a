"""Makes words fit a 320 px screen, in mail apps that will not break a long word by themselves."""

import re
import unicodedata
from functools import lru_cache
from math import ceil

from markupsafe import Markup, escape

_BREAK = "\0"  # stands for <wbr> until the text has been escaped
_LINE = 255  # pixels, inside a box
_EXAMPLE = re.compile(r"&#34;(.{1,40}?)&#34;")
_LONG_WORD = re.compile(r"[^ \n]{7,}")
# Generous widths in ems, for bold Helvetica and Arial.
_WIDTHS = {
    letter: width
    for letters, width in {
        "Iijl.,'’": 0.28,
        "ft-:;!()/": 0.34,
        "r": 0.39,
        "Jaceksvxyz0123456789": 0.56,
        "FLTZbdghnopqu?": 0.62,
        "EPSVXY": 0.67,
        "ABCDHKNRU": 0.73,
        "Mm": 0.89,
        "W@%—…ÆŒæœЖМФШЩЫЮЉЊжфшщыюљњΜΦΨ": 1.0,
    }.items()
    for letter in letters
} | dict.fromkeys("ЩЮЉЊ", 1.1)


@lru_cache(maxsize=4096)
def fit_cell(word: str, large: bool) -> tuple[int, Markup]:
    """The largest size in pixels at which `word` fits its cell, and the word as HTML."""
    least, broken, most, room = (16, 18, 22, 144) if large else (8, 10, 13, 55)
    size = min(most, int(room / max(1, *map(_ems, word.split()))))
    size = size if size >= least else broken
    return size, _html(" ".join(_in_pieces(part, room / size) for part in word.split()))


@lru_cache(maxsize=1024)
def fit(text: str, size: float) -> Markup:
    """`text` as HTML. A word that is wider than a line at `size` pixels may break."""
    return _html(_LONG_WORD.sub(lambda word: _in_pieces(word[0], _LINE / size), text))


@lru_cache(maxsize=1024)
def examples(text: str, size: float, quotes: str = "“%s”") -> Markup:
    """The same, with what it puts in quotation marks in bold."""
    return Markup(_EXAMPLE.sub(str(escape(quotes)) % r"<b>\1</b>", str(fit(text, size))))


def _html(text: str) -> Markup:
    return Markup(str(escape(text)).replace(_BREAK, "<wbr>"))


@lru_cache(maxsize=4096)
def _in_pieces(word: str, room: float) -> str:
    """Pieces of about the same width, none of them wider than `room` ems."""
    if (whole := _ems(word)) <= room:
        return word
    if len(parts := re.split(r"(?<=\w-)(?=\w)", word)) > 1:
        return _BREAK.join(_in_pieces(part, room) for part in parts)
    even = whole / ceil(whole / (room - 0.5))
    pieces, used = [""], 0.0
    for char in word:
        width = _width(char)
        is_mark = unicodedata.category(char) in ("Mn", "Mc", "Me", "Cf")
        if not is_mark and used and (used + width > room or used + width / 2 > even):
            pieces.append("")
            used = 0
        pieces[-1] += char
        used += width
    return _BREAK.join(pieces)


def _ems(text: str) -> float:
    return sum(map(_width, text))


@lru_cache(maxsize=4096)
def _width(char: str) -> float:
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):
        return 0
    base = unicodedata.normalize("NFD", char)[0]
    # Alphabets up to Arabic are narrow. Past them come syllables, ideographs and emoji.
    return _WIDTHS.get(base, 0.78 if base < "\u0900" else 1.05 if base < "\U0001f000" else 1.3)
