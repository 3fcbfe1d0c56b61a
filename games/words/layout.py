"""Finds a table's heading and its column of words, or that every cell is a word.

A table shows itself by columns of unlike kinds, such as a counter, or categories that repeat.
Names of headings are the lesser evidence, since a card may say WORD or NAME too.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from functools import cache
from itertools import pairwise, takewhile
from typing import NamedTuple

from games import languages
from games.rules import fold
from games.words.cells import Row, has_bullet, tidy
from games.words.problems import LONGEST_WORD, MIN_WORDS

TOP_ROWS = 12  # a heading is among these
MOST_COLUMNS = 52  # anything wider is a list that runs along its lines

_SAMPLE = 200  # rows


# Of languages that have no folder, whose lists a team may play with all the same.
_OTHER_WORDS = """
palavra palavras parola parole woord woorden ord sana sanat słowo słowa slovo slova szó szavak
kelime cuvânt слово слова λέξη λέξεις 単語 单词 词语 단어
"""


def headings(kind: str) -> list[str]:
    """From every language's `lists.toml`, since a list need not be in its sender's language."""
    tables = (languages.table(code, "lists") for code in languages.codes())
    return [name for table in tables for name in table.get(kind, "").split()]


_WORD = frozenset(map(fold, (*headings("word"), *_OTHER_WORDS.split())))
_ENTRY = frozenset(map(fold, headings("entry")))
_WORD_ALIKE = frozenset(map(fold, headings("word_alike")))
_COLUMN = frozenset(map(fold, headings("column")))
_ASIDE = frozenset(map(fold, headings("aside")))


class Naming(IntEnum):
    """How surely a heading names the column of words."""

    ASIDE = -1
    UNKNOWN = 0
    ENTRY = 1  # Card
    PHRASE = 2  # Our holiday words
    WORD = 3


class Content(IntEnum):
    """What a column holds, from the least likely to be the words."""

    BLANK = 0
    COUNTER = 1
    REPEATS = 2
    PROSE = 3
    NUMBERS = 4
    CODES = 5
    FEW = 6  # too few cells to tell
    WORDS = 7


class TableLayout(NamedTuple):
    heading: int = 0  # its line, or 0. No line above it is read
    columns: tuple[int, ...] = ()  # none if every cell is a word


def naming(cell: str) -> Naming:
    words = re.findall(r"[^\W\d_]+", re.sub(r"\(.*", "", cell[:100]))
    whole = fold("".join(words))
    numbered = re.search(r"[^\W\d]\d", cell) or re.search(r"\d\d$", cell)
    if whole in _WORD and not numbered:
        return Naming.WORD
    if words[1:] and (fold(words[-1]) in _WORD or fold("".join(words[-2:])) in _WORD):
        return Naming.PHRASE
    if words[1:] and fold(words[-1]) in _WORD_ALIKE:
        return Naming.PHRASE
    if (whole in _ENTRY and not numbered) or (whole in _COLUMN and re.search(r"\d$", cell)):
        return Naming.ENTRY
    return Naming.ASIDE if whole in _ASIDE or cell == "#" else Naming.UNKNOWN


def upright(rows: list[Row]) -> list[Row]:
    """Turns a table whose headings run down its side, and whose words run across."""
    widths = {len(row.cells) for row in rows}
    if len(rows) < 2 or len(rows) > TOP_ROWS or len(widths) > 1 or max(widths) <= MIN_WORDS:
        return rows
    if max(naming(tidy(row.cells[0])) for row in rows) < Naming.WORD:
        return rows
    across = zip(*(row.cells for row in rows), strict=True)
    return [Row(line, cells) for line, cells in enumerate(across, 1)]


def width_of(rows: Sequence[Row]) -> int:
    """How many columns there are to choose from."""
    width = max((_last_filled(row) for row in rows), default=0)
    return width if width <= MOST_COLUMNS and len(rows) > 2 else 0


def find(rows: Sequence[Row], heading: int | None, *, typed: bool) -> TableLayout:
    """`heading` is its line, if the player has said. A list is `typed` unless it is a file."""
    rows = [row for row in rows[:_SAMPLE] if any(map(str.isalnum, "".join(row.cells)))]
    if not (width := width_of(rows)):
        return TableLayout(_title_over_long_lines(rows) if heading is None else heading)
    table = _Table(rows, width, typed)
    if heading is None:
        at = table.heading()
        heading = 0 if at is None else rows[at].line
    below = sum(row.line <= heading for row in rows)
    return TableLayout(heading, table.columns(below))


def _title_over_long_lines(rows: Sequence[Row]) -> int:
    titles = list(takewhile(lambda row: _last_filled(row) == 1, rows))
    is_titled = 0 < len(titles) < min(3, len(rows)) and _last_filled(rows[len(titles)]) > 9
    return titles[-1].line if is_titled else 0


def _last_filled(row: Row) -> int:
    return max((at for at, cell in enumerate(row.cells, 1) if cell.strip()), default=0)


def _is_number(cell: str) -> bool:
    return not any(map(str.isalpha, cell))


def _is_prose(cell: str) -> bool:
    return len(cell) > LONGEST_WORD or cell.count(" ") > 2 or "@" in cell or "://" in cell


def _case(cell: str) -> str:
    return "upper" if cell.isupper() else "title" if cell[0].isupper() else "lower"


def _share(cells: Sequence[str], test: Callable[[str], object]) -> float:
    return sum(map(bool, map(test, cells))) / len(cells) if cells else 0


def _variety(cells: Sequence[str]) -> float:
    return len(set(map(str.lower, cells))) / len(cells) if cells else 0


def _filled(cells: Iterable[str]) -> list[str]:
    return list(filter(None, cells))


class _Table:
    """Rows are named by their index. `top` is that of the first row below the heading."""

    def __init__(self, rows: Sequence[Row], width: int, typed: bool) -> None:
        def cleaned(cell: str) -> str:
            return text if any(map(str.isalnum, text := tidy(cell))) or text == "#" else ""

        self.rows, self.typed = rows, typed
        self._contents = cache(self._find_contents)
        self.cells = [
            [*map(cleaned, row.cells[:width]), *[""] * (width - len(row.cells))] for row in rows
        ]
        self.counts = [len(_filled(cells)) for cells in self.cells]
        self.usual = Counter(self.counts).most_common(1)[0][0]
        self.gaps = [below.line > row.line + 1 for row, below in pairwise(rows)] + [False]

    def heading(self) -> int | None:
        """The first row that looks like one, if all above it are titles. Else the last title."""
        found = None
        for at in range(min(TOP_ROWS, len(self.rows) - 2)):
            if (self.counts[at] > 1 and self._heads_columns(at)) or self._heads_an_index(at):
                return at
            if self.counts[at] == 1 and self._heads_list(at, titled=found is not None):
                found = at
                if naming(_filled(self.cells[at])[0]) is Naming.WORD and self.usual == 1:
                    break
            elif not self._may_be_title(at):
                break
            elif self.counts[at] < self.usual and self.gaps[at] and self._is_table(at + 1):
                found = at
        return found

    def columns(self, top: int) -> tuple[int, ...]:
        contents = self._contents(top)
        used = [at for at, content in enumerate(contents) if content]
        headed = top > 0 and self.counts[top - 1] > 1
        names = {at: naming(self.cells[top - 1][at]) if headed else Naming.UNKNOWN for at in used}
        if not used or (sum(map(any, zip(*self.cells, strict=True))) < 2):
            return ()
        if (surest := max(names.values())) > Naming.ENTRY:
            return tuple(at for at in used if names[at] is surest)
        if headed and all(languages.find(self.cells[top - 1][at]) for at in used):
            return (used[0],)
        wanted = [at for at in used if names[at] is not Naming.ASIDE] or used
        if not self._is_table(top) and surest is not Naming.ENTRY:
            return tuple(wanted) if headed else ()
        full = [at for at in wanted if contents[at] is not Content.FEW] or wanted
        best = max(contents[at] for at in full)
        alike = [at for at in full if contents[at] is best]
        first = max(alike, key=lambda at: (names[at], -at))
        if headed:
            name = self.cells[top - 1][first]
            return tuple(at for at in alike if self.cells[top - 1][at] == name)
        # Numbered lines of a grid are all words, where one column would not make a board.
        return (first,) if len(set(self._column(first, top))) >= MIN_WORDS else tuple(alike)

    def _column(self, at: int, top: int) -> list[str]:
        return [cells[at] for cells in self.cells[top:]]

    def _find_contents(self, top: int) -> list[Content]:
        columns = [_filled(self._column(at, top)) for at in range(len(self.cells[0]))]
        enough = max(4, (len(self.cells) - top) / 2)
        texts = [c for c in columns if len(c) >= enough and _share(c, _is_number) < 0.8]
        most_varied = max(map(_variety, texts), default=0)

        def content(cells: list[str]) -> Content:
            if len(cells) < enough:
                return Content.FEW if cells else Content.BLANK
            if _share(cells, _is_number) >= 0.8:
                numbers = [int(cell) for cell in cells if cell.isdecimal()]
                steps = sum(b == a + 1 for a, b in pairwise(numbers))
                return Content.COUNTER if steps > len(cells) / 2 else Content.NUMBERS
            if _variety(cells) < 0.75 * most_varied and len(cells) > len(set(cells)) + 2:
                return Content.REPEATS
            if _share(cells, _is_prose) > 0.5:
                return Content.PROSE
            coded = _share(cells, re.compile(r"\d").search) >= 0.8
            return Content.CODES if coded else Content.WORDS

        return list(map(content, columns))

    def _is_table(self, top: int) -> bool:
        contents = self._contents(top)
        if len(set(contents) - {Content.BLANK, Content.FEW}) > 1:
            return True
        # Remarks stand beside a few words. The columns of a grid are filled from the top.
        even = len({len(row.cells) for row in self.rows[top:]}) == 1
        sparse = (self._column(at, top) for at, c in enumerate(contents) if c is Content.FEW)
        scattered = any(not all(cells[: len(_filled(cells))]) for cells in sparse)
        return even and scattered and contents.count(Content.WORDS) == 1

    def _may_be_title(self, at: int) -> bool:
        first = next(filter(None, self.cells[at]), "")
        if self.counts[at] < self.usual:
            return self.counts[at] == 1 or self.gaps[at] or " " in first or ":" in first
        return self.counts[at] == 1 and (" " in first or (self.gaps[at] and sum(self.gaps) < 4))

    def _stands_out(self, at: int) -> bool:
        below = self.rows[at + 1 :]
        return self.rows[at].stands_out and sum(row.stands_out for row in below) <= len(below) / 4

    def _differs_in_case(self, at: int, column: int) -> bool:
        case, below = _case(self.cells[at][column]), _filled(self._column(column, at + 1))
        return case != "lower" and bool(below) and _share(below, lambda c: _case(c) == case) < 0.3

    def _heads_list(self, at: int, titled: bool) -> bool:
        """For a row of one cell. If typed, a capital is not enough: a phone may have given it."""
        column = next(n for n, cell in enumerate(self.cells[at]) if cell)
        cell, below = self.cells[at][column], _filled(self._column(column, at + 1))
        name, unlike = naming(cell), self._differs_in_case(at, column)
        if name is Naming.WORD or self._stands_out(at) or cell.endswith((":", "：")):
            return True
        if name is Naming.PHRASE and (_case(cell) != "lower" or not at or titled):
            return ":" not in cell
        if name is Naming.ENTRY and (unlike or _case(cell) == "title"):
            return True
        if unlike and not (self.typed or at) and all(_case(word) == "lower" for word in below):
            return True
        bullets = [has_bullet(row.cells[0]) for row in self.rows[at:]]
        in_order = len(below) > 9 and all(fold(a) <= fold(b) for a, b in pairwise(below))
        return (
            (not bullets[0] and sum(bullets) > 0.8 * len(bullets))
            or (self.gaps[at] and sum(self.gaps[at:]) == 1 and (unlike or " " in cell))
            or (unlike and in_order and fold(cell) > fold(below[1]))
        )

    def _heads_an_index(self, at: int) -> bool:
        """Whether the row is full but for a counter that starts below it."""
        starts = not self.cells[at][0] and self.cells[at + 1][0] in ("0", "1")
        full = self.counts[at] == self.usual - 1
        return starts and full and self._contents(at + 1)[0] is Content.COUNTER

    def _heads_columns(self, at: int) -> bool:
        cells, contents = self.cells[at], self._contents(at + 1)
        columns = [n for n, cell in enumerate(cells) if cell]
        names = [naming(cells[n]) for n in columns]
        if len(columns) < self.usual and max(names) < Naming.WORD:
            return False
        known, is_table = sum(map(bool, names)), self._is_table(at + 1)
        tall = len(self.rows) > MIN_WORDS and (len(columns) < 5 or names[0] is Naming.WORD)
        if all(languages.find(cells[n]) for n in columns):  # a list beside its translation
            return True
        if known > len(names) / 2 or (max(names) > Naming.ENTRY and (is_table or tall)):
            return True
        if tall and any(naming(cell) is Naming.ASIDE and len(cell) > 7 for cell in cells):
            return True  # DATE is a likely card, but TRANSLATION is not
        if self._stands_out(at) or all(self._differs_in_case(at, n) for n in columns):
            return True
        if not is_table:
            return False
        chance = 1.0  # that a row of the table would be as unlike the others as this one
        for n in columns:
            below = _filled(self._column(n, at + 1))
            if contents[n] in (Content.COUNTER, Content.NUMBERS, Content.CODES):
                return not re.search(r"\d", cells[n])
            if contents[n] is Content.REPEATS and cells[n] in below:
                return False
            if contents[n] is Content.REPEATS:
                chance *= (list(Counter(below).values()).count(1) + 1) / len(below)
            elif contents[n] is Content.PROSE and " " not in cells[n] and not _is_prose(cells[n]):
                chance *= _share(below, lambda cell: " " not in cell and not _is_prose(cell))
        return chance < 0.2 or known > 0
