"""Rows of cells, and what a cell says without its bullet, numbering, quotes and markup."""

import html
import re
import unicodedata
from typing import NamedTuple

from games.words.problems import LONGEST_WORD

SEPARATORS = "\t;|,，；、､﹐﹑،؛"  # In a tie, the earlier one is taken as the delimiter.

_SEPARATOR = re.compile(f"[{SEPARATORS}]")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_MARKUP = re.compile(r"\x1b\[[\d;]*m|</?(?:b|i|u|em|strong|span)>", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:[A-Za-z]{2,8}|#\d{1,6});")
_BULLET = re.compile(
    r"^(?:(?:[-*+>–—]+ |[-*](?=[^\W\d])|[•◦▪▫‣⁃●○■□·・☐✓\uf0b7\uf0a7] ?)(?:\[[ xX]\] )?"
    r"|\(?\d{1,4}(?:[.):] | [-–] |[.)．）](?=[^\W\d])))+"
)
_WRAPPING = ' "“”„«»「」[]{}*_`'
# Longer cells are cut, because normalising a long run of accents takes quadratic time.
_LONGEST_KEPT = 200
_JOINERS = "\u200c\u200d"


class Row(NamedTuple):
    line: int  # from 1, as an editor or a spreadsheet counts
    cells: tuple[str, ...]  # as they were written


class Sheet(NamedTuple):
    rows: list[Row]  # none of them blank
    name: str = ""
    delimiter: str = ""  # blank for a workbook


def without_markup(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), _MARKUP.sub("", text))


def has_bullet(cell: str) -> bool:
    return bool(_BULLET.match(" ".join(cell.split())))


def tidy(cell: str) -> str:
    cell = cell[: 5 * _LONGEST_KEPT]
    if not cell.isprintable():
        cell = "".join(letter for letter in cell if not _is_invisible(letter))
    cell = " ".join(cell.split())
    if cell.startswith('="'):  # Exports write this so that a cell is not taken for a number.
        cell = cell[1:]
    cell = _BULLET.sub("", cell).strip(_WRAPPING)[:_LONGEST_KEPT]
    if len(cell) > 2 and cell[0] in "'‘" and cell[-1] in "'’":
        cell = cell[1:-1].strip()
    if cell.count(".") == 1:
        cell = cell.removesuffix(".").strip()
    return cell.removesuffix("。").replace("’", "'")


def as_card(entry: str) -> str:
    """In capitals, and with no commas: in mail and in replies, a comma ends a word."""
    spaced = _SEPARATOR.sub(" ", _THOUSANDS.sub("", entry))
    return unicodedata.normalize("NFC", " ".join(spaced.split()).upper())


def shorten(entry: str) -> str:
    return entry if len(entry) <= LONGEST_WORD else entry[:LONGEST_WORD] + "…"


def _is_invisible(letter: str) -> bool:
    """Joiners stay, as they are part of Persian and Indic spelling."""
    if letter.isspace() or letter in _JOINERS:
        return False
    return unicodedata.category(letter) in ("Cc", "Cf", "Cs", "Co")
