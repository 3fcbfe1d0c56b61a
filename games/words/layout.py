"""Proposes a list's heading and its column of words. The player can overrule both."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from games import languages
from games.rules import fold
from games.words.cells import Row, has_bullet, tidy
from games.words.problems import LONGEST_WORD, MIN_WORDS

TOP_ROWS = 12  # A heading is looked for in this many rows.

_SAMPLE_ROWS = 100  # This many rows show what a column holds.
_MOST_COLUMNS = 52  # Anything wider is a list that runs along its lines.
_UNDERLINE = re.compile(r"[\s|:+]*[-=_]{3}[-=_\s|:+]*$")
# "Word" in languages that we have no folder for. A team may play in them all the same.
_OTHER_WORDS = """
palavra palavras parola parole woord woorden ord sana sanat słowo słowa slovo slova szó szavak
kelime cuvânt слово слова λέξη λέξεις 単語 单词 词语 단어
"""


@cache
def _names(kind: str) -> frozenset[str]:
    """From every language's `lists.toml`, since a list need not be in its sender's language."""
    listed = [languages.table(code, "lists").get(kind, "") for code in languages.codes()]
    others = _OTHER_WORDS if kind == "word" else ""
    return frozenset(map(fold, " ".join([*listed, others]).split()))


def is_named(cell: str, *kinds: str) -> bool:
    """Whether the cell is a usual heading of one of these kinds, such as "Word (English)"."""
    name = fold(re.sub(r"\(.*| \d$", "", cell[:100]))
    return any(name in _names(kind) for kind in kinds)


def announces_words(cell: str) -> bool:
    """True of "Word" and "Our holiday terms", and of a spreadsheet's own "Column1"."""
    *before, last = re.findall(r"[^\W\d_]+", re.sub(r"(?i)word list", "words", cell[:100])) or [""]
    ends_title = bool(before) and is_named(last, "word", "word_alike")
    is_numbered = cell[-1:].isdigit() and not before and is_named(last, "column")
    return is_named(cell, "word") or ends_title or is_numbered


def columns_of(rows: Sequence[Row]) -> dict[int, list[str]]:
    """The filled cells of each column. It is empty if the rows are too few or too wide."""
    columns: dict[int, list[str]] = {}
    for row in rows:
        if any(map(str.strip, row.cells[_MOST_COLUMNS:])):
            return {}
        for at, cell in _filled(row).items():
            columns.setdefault(at, []).append(cell)
    return dict(sorted(columns.items())) if len(rows) > 2 else {}


def find_heading(rows: Sequence[Row]) -> int:
    """The line of the heading, or 0. Only titles may stand above it."""
    heading, rows = 0, rows[:_SAMPLE_ROWS]
    columns = columns_of(rows[TOP_ROWS:] if len(rows) > 2 * TOP_ROWS else rows[1:])
    width, unlike = len(columns), _unlike_words(columns)
    for at, row in enumerate(rows[:-1][:TOP_ROWS]):
        cells, below = list(_filled(row).values()), rows[at + 1 :]
        if _is_heading(row, below, columns, unlike):
            heading = row.line
            if len(cells) > 1 or (width == 1 and is_named("".join(cells), "word")):
                break
        elif len(cells) >= width and (cells[1:] or (cells and " " not in cells[0])):
            break  # A title is narrower than the table, or is one cell of several words.
    return heading


def find_columns(rows: Sequence[Row], heading: int) -> tuple[int, ...]:
    """The columns that hold the words. It is empty if every cell is a word."""
    below = [row for row in rows if row.line > heading]
    columns = columns_of(below)
    head = next((_filled(row) for row in rows if row.line == heading), {})
    head = {at: head.get(at, "") for at in columns} if len(head) > 1 else {}
    if len(columns) < 2 and not head:
        return ()
    named = [at for at in head if is_named(head[at], "word")]
    if named := named or [at for at in head if announces_words(head[at])][:1]:
        return tuple(named)
    unlike = _unlike_words(columns)
    aside = {at for at in head if is_named(head[at], "aside")}
    wanted = [at for at in columns if at not in unlike | aside] or list(columns)
    if entries := [at for at in wanted if is_named(head.get(at, ""), "entry")]:
        return (entries[0],)
    are_languages = head and all(map(languages.find, head.values()))
    # In a short grid with numbered lines, one column alone would not fill a board.
    if are_languages or (unlike and (head or len(below) >= MIN_WORDS)):
        return (next((at for at in wanted if len(columns[at]) >= MIN_WORDS), wanted[0]),)
    return tuple(wanted) if head or unlike else ()


def may_be_heading(row: Row, below: Sequence[Row]) -> bool:
    """Whether a row that is about to be dealt differs from the rows below it."""
    cells, columns = _filled(row), columns_of(below[:_SAMPLE_ROWS])
    if not below:
        return False
    usual_step = (below[-1].line - row.line) / len(below)  # It is 2 in a double-spaced list.
    return (
        any(map(_is_familiar, cells.values()))
        or any(_differs(cell, columns[at]) for at, cell in cells.items() if at in columns)
        or (len(cells) == 1 and len(_filled(below[0])) > 1)
        or (has_bullet(below[-1].cells[0]) and not has_bullet(row.cells[0]))
        or below[0].line - row.line > usual_step + 0.5
    )


def _is_heading(
    row: Row, below: Sequence[Row], columns: dict[int, list[str]], unlike: set[int]
) -> bool:
    cells = _filled(row)
    if _UNDERLINE.match("".join(below[0].cells)[:200]):
        return True
    if len(cells) < 2:
        cell = "".join(cells.values())
        is_title = announces_words(cell) and ":" not in cell  # unlike "My words: ant"
        return is_title or cell.endswith(":") or (is_named(cell, "entry") and cell.istitle())
    # One familiar name is not enough in a grid, where a card may say WORD.
    known = sum(bool(_is_familiar(cell) or languages.find(cell)) for cell in cells.values())
    is_table = unlike or (len(below) >= MIN_WORDS and 0 < len(columns) < 5)
    numbers = [at for at in unlike if _share(columns[at], _has_digit) > 0.9]
    labels_numbers = any(not _has_digit(cells.get(at, "")) for at in numbers)
    if is_table and any(map(announces_words, cells.values())):
        return True
    return 0 < len(columns) <= len(cells) and (known > len(cells) / 2 or labels_numbers)


def _unlike_words(columns: dict[int, list[str]]) -> set[int]:
    """The columns of numbers, dates, sentences or a few repeated values, unless all are such."""
    full = {at: cells for at, cells in columns.items() if len(cells) > 4}
    unlike = {
        at
        for at, cells in full.items()
        if _share(cells, _has_digit) > 0.8 or _share(cells, _is_prose) > 0.5 or _repeats(cells)
    }
    if unlike == set(full):  # The words themselves may hold digits, as R2D2 does.
        unlike = {at for at in full if not any(map(str.isalpha, "".join(full[at])))}
    return set() if unlike == set(full) else unlike


def _is_familiar(cell: str) -> bool:
    return is_named(cell, "word", "entry", "aside")


def _repeats(cells: Sequence[str]) -> bool:
    return len(set(cells)) < min(len(cells) / 2, MIN_WORDS)


def _filled(row: Row) -> dict[int, str]:
    cells = ((at, tidy(cell)) for at, cell in enumerate(row.cells[:_MOST_COLUMNS]) if cell)
    return {at: cell for at, cell in cells if any(map(str.isalnum, cell)) or cell == "#"}


def _differs(cell: str, below: Sequence[str]) -> bool:
    """Whether few of the cells below have this one's capitals, digits and length, or its value."""

    def form(text: str) -> tuple[bool, ...]:
        return text.isupper(), text[0].isupper(), _has_digit(text), _is_prose(text)

    if _repeats(below):
        return cell not in below
    return _share(below, lambda other: form(other) == form(cell)) < 0.2


def _has_digit(cell: str) -> bool:
    return any(map(str.isdigit, cell))


def _is_prose(cell: str) -> bool:
    return len(cell) > LONGEST_WORD or cell.count(" ") > 2 or "@" in cell or "://" in cell


def _share(cells: Sequence[str], test: Callable[[str], bool]) -> float:
    return sum(map(test, cells)) / len(cells)
