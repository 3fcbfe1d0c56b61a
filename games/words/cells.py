"""Rows of cells, and what a cell says without its bullet, numbering, quotes and markup."""

import html
import re
import unicodedata
from typing import NamedTuple

SEPARATORS = "\t;|,，；、､﹐﹑،؛"  # the first are the least likely to be part of a cell

_SEPARATOR = re.compile(f"[{SEPARATORS}]")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_MARKUP = re.compile(r"\x1b\[[\d;]*m|</?(?:b|i|u|em|strong|span)>", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:[A-Za-z]{2,8}|#\d{1,6});")
_BULLET = re.compile(
    r"^(?:(?:[-*+>–—]+ |[-*](?=[^\W\d])|[•◦▪▫‣⁃●○■□·・☐✓\uf0b7\uf0a7] ?)(?:\[[ xX]\] )?"
    r"|\(?\d{1,4}(?:[.):] | [-–] |[.)．）](?=[^\W\d])))+"
)
_WRAPPING = ' "“”„«»「」[]{}*_`'
# Far past any word, and it bounds normalisation, which is quadratic in a run of accents.
_LONGEST_KEPT = 200
_JOINERS = "\u200c\u200d"


class Row(NamedTuple):
    line: int  # from 1, as an editor or a spreadsheet counts
    cells: tuple[str, ...]  # as they were written
    stands_out: bool = False  # it is bold or underlined


class Sheet(NamedTuple):
    rows: list[Row]  # none of them blank
    name: str = ""
    delimiter: str = ""  # of text; a cell that holds it was quoted


def without_markup(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), _MARKUP.sub("", text))


def has_bullet(cell: str) -> bool:
    return bool(_BULLET.match(" ".join(cell.split())))


def tidy(cell: str) -> str:
    cell = cell[: 5 * _LONGEST_KEPT]
    if not cell.isprintable():
        cell = "".join(letter for letter in cell if not _is_invisible(letter))
    cell = " ".join(cell.split())
    if cell.startswith('="'):  # how exports keep a spreadsheet from making a number of it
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


def _is_invisible(letter: str) -> bool:
    """Joiners stay, as they are part of Persian and Indic spelling."""
    if letter.isspace() or letter in _JOINERS:
        return False
    return unicodedata.category(letter) in ("Cc", "Cf", "Cs", "Co")
