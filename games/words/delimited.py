"""Text into rows of cells: CSV in any dialect, or a list as people type one."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from games.words.cells import SEPARATORS, Row, Sheet, without_markup
from games.words.problems import MAX_LINES, MIN_WORDS, BadList, ListProblem

_DECLARED = re.compile(r'\s*"?sep=(.)"?[,;\t]*$', re.IGNORECASE | re.MULTILINE)
_COMMENT = re.compile(r"#+(?:\s|$)|```\w*$")
_RULE = re.compile(r"[\s|:+]*[-=_]{3}[-=_\s|:+]*$")
_QUOTED = re.compile(r'"[^"]{0,1000}"')
_NO_DELIMITER = "\x1f"
_LONGEST_RECORD = 20  # lines; past that, a quote was never closed


def read(text: str) -> Sheet:
    lines = without_markup(text).replace("\ufeff", "").replace("\0", "").splitlines()
    if sum(map(bool, lines)) > MAX_LINES:
        raise BadList(ListProblem.TOO_MANY_LINES(most=MAX_LINES))
    text = "\n".join("" if _COMMENT.match(line) and "\t" not in line else line for line in lines)
    if '"' not in text:
        text = re.sub("[“”„]", '"', text)
    if declared := _DECLARED.match(text):
        text = "\n" * declared[0].count("\n") + text[declared.end() :]
    delimiter = declared[1] if declared and declared[1] != '"' else _delimiter(text)
    # The csv module takes a space after a closing quote for a fault.
    text = re.sub(rf'" +(?={re.escape(delimiter)}|$)', '"', text, flags=re.MULTILINE)
    rows: list[Row] = []
    for row in _records(text.split("\n"), delimiter):
        if rows and _RULE.match("".join(row.cells)[:200]):
            rows[-1] = rows[-1]._replace(stands_out=rows[-1].line == row.line - 1)
        if any(map(str.strip, row.cells)):
            rows.append(row)
    return unpacked(Sheet(rows, delimiter=delimiter))


def unpacked(sheet: Sheet) -> Sheet:
    """Splits a table that a spreadsheet took for one column, not knowing its delimiter."""
    lone = [cells[0] for row in sheet.rows if len(cells := list(filter(None, row.cells))) == 1]
    packed = sum(bool(re.search(r"[^\s\d][,;\t]\S|\d[,;\t][^\s\d]", cell)) for cell in lone)
    if len(lone) < len(sheet.rows) or packed <= len(lone) / 2:
        return sheet
    delimiter = _delimiter("\n".join(lone))
    rows = [
        row._replace(cells=_cells(cell.replace("\n", " "), delimiter))
        for row, cell in zip(sheet.rows, lone, strict=True)
    ]
    return Sheet(rows, sheet.name, delimiter)


def is_punctuation(mark: str, entries: Sequence[str]) -> bool:
    """Whether a separator only stands inside a few entries, as in Washington, D.C."""
    holding = [entry for entry in entries if mark in entry]
    return (
        len(entries) >= MIN_WORDS
        and len(holding) <= len(entries) / 10
        and all(entry.count(mark) == 1 for entry in holding)
        and all(re.search(rf"{re.escape(mark)}(?: \S|\d{{3}}\b)", entry) for entry in holding)
    )


def _delimiter(text: str) -> str:
    """The separator that the most lines have, or in a few lines the commonest."""
    lines = [line for line in _QUOTED.sub("x", text).split("\n") if line.strip()]
    found = [mark for mark in SEPARATORS if mark in text and not is_punctuation(mark, lines)]
    counts = {
        mark: sum(mark in line if len(lines) > 4 else line.count(mark) for line in lines)
        for mark in found
    }
    return max(filter(counts.get, counts), key=counts.__getitem__, default=_NO_DELIMITER)


def _records(lines: list[str], delimiter: str) -> Iterator[Row]:
    """A line with a stray quote is split by itself, so that it swallows no other."""
    at = 0
    while at < len(lines):
        cells, length = tuple(lines[at].split(delimiter)), 1
        if '"' in lines[at]:
            record = (f"{line}\n" for line in lines[at : at + _LONGEST_RECORD])
            reader = csv.reader(record, delimiter=delimiter, skipinitialspace=True, strict=True)
            with suppress(csv.Error):
                cells, length = tuple(next(reader)), reader.line_num
        yield Row(at + 1, cells)
        at += length


def _cells(line: str, delimiter: str) -> tuple[str, ...]:
    return next(_records([line], delimiter)).cells
