"""The entries in the text of a word list, without the punctuation that lays them out."""

import html
import re
import unicodedata
from collections.abc import Iterator

_SEPARATORS = ",;\t|，；、､﹐﹑،؛"
_CELL = re.compile(rf' *"((?:[^"]|"")*)" *(?=[{_SEPARATORS}]|$)|([^{_SEPARATORS}]+)')
_SEPARATOR = re.compile(f"[{_SEPARATORS}]")
_NOT_WORDS = re.compile(r"sep=.$|#+(?:\s|$)|```\w*$", re.IGNORECASE)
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


def entries(text: str) -> Iterator[tuple[int, str]]:
    """Each entry with the number of its line."""
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), _MARKUP.sub("", text))
    rows = [
        (number, _cells(line))
        for number, line in enumerate(text.removeprefix("\ufeff").splitlines(), 1)
        if not _NOT_WORDS.match(line)
    ]
    rows = [(number, cells) for number, cells in rows if cells]
    numbered = sum(_is_numbered(cells) for _, cells in rows) > len(rows) / 2
    for number, cells in rows:
        for cell in cells[1:] if numbered and _is_numbered(cells) else cells:
            yield number, cell


def _is_numbered(cells: list[str]) -> bool:
    """Whether a row starts with a column of row numbers."""
    return len(cells) > 1 and cells[0].rstrip(".)").isdigit() and not cells[1].isdigit()


def _cells(line: str) -> list[str]:
    """A quoted cell is split too, since a word may not hold a comma."""
    cells = (quoted.replace('""', '"') or bare for quoted, bare in _CELL.findall(line))
    pieces = (_tidy(piece) for cell in cells for piece in _SEPARATOR.split(cell))
    return [piece for piece in pieces if piece]


def _tidy(cell: str) -> str:
    if not cell.isprintable():
        cell = "".join(letter for letter in cell if not _is_invisible(letter))
    cell = _BULLET.sub("", " ".join(cell.split())).strip(_WRAPPING)[:_LONGEST_KEPT]
    if len(cell) > 2 and cell[0] in "'‘" and cell[-1] in "'’":
        cell = cell[1:-1].strip()
    if cell.count(".") == 1:
        cell = cell.removesuffix(".").strip()
    return unicodedata.normalize("NFC", cell.removesuffix("。").replace("’", "'").upper())


def _is_invisible(letter: str) -> bool:
    """Joiners stay, as they are part of Persian and Indic spelling."""
    if letter.isspace() or letter in _JOINERS:
        return False
    return unicodedata.category(letter) in ("Cc", "Cf", "Cs", "Co")
