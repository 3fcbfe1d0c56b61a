"""Turns text into rows of cells: a CSV file, or a list as people type one."""

import csv
import json
import re
from collections.abc import Sequence
from contextlib import suppress

from games.words.cells import SEPARATORS, Row, Sheet, shorten, tidy, without_markup
from games.words.problems import LONGEST_WORD, MAX_LINES, MIN_WORDS, BadList, ListProblem

_DECLARED = re.compile(r'\s*"?sep=([^"\n])"?[,;\t]*$', re.IGNORECASE | re.MULTILINE)
_COMMENT = re.compile(r"#+(?: [^\t]*)?$|```\w*$")
_QUOTED = re.compile(r'"[^"]{0,1000}"')
_CURLY_QUOTED = re.compile(r'[“„]([^“”„",\n]{1,60},[^“”„",\n]{1,60})[”“](?= *[,;\n]|$)')
_JSON_LIST = re.compile(r'\s*+\[(?:\s*+"[^"]*+"\s*+,?)++\]\s*+')
_NO_DELIMITER = "\x1f"


def read(text: str) -> Sheet:
    lines = without_markup(text).replace("\ufeff", "").replace("\0", "").splitlines()
    if sum(map(bool, lines)) > MAX_LINES:
        raise BadList(ListProblem.TOO_MANY_LINES(most=MAX_LINES))
    text = "\n".join("" if _COMMENT.match(line) else line for line in lines)
    if _JSON_LIST.fullmatch(text):
        with suppress(ValueError):
            text = "\n".join(map(tidy, json.loads(text)))
    text = _CURLY_QUOTED.sub(r'"\1"', text)
    if declared := _DECLARED.match(text):  # Excel's "sep=;" line
        text = "\n" * declared[0].count("\n") + text[declared.end() :]
    delimiter = declared[1] if declared else _delimiter(text)
    # The csv module takes a space after a closing quote for a fault.
    lines = re.sub(rf'(?m)" +(?={re.escape(delimiter)}|$)', '"', text).splitlines(keepends=True)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != " ", strict=True)
    rows, line = [], 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                rows.append(Row(line, tuple(cells)))
            line = reader.line_num + 1
    except csv.Error:
        entry = shorten(lines[line - 1].strip())
        if '"' in lines[line - 1]:
            raise BadList(ListProblem.STRAY_QUOTE(line=line, entry=entry)) from None
        raise BadList(ListProblem.LONG_ENTRY(line=line, most=LONGEST_WORD, entry=entry)) from None
    return Sheet(rows, delimiter=delimiter)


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
    """The separator that the most lines have. In a text of a few lines, the commonest one."""
    lines = [line for line in _QUOTED.sub("x", text).split("\n") if line.strip()]
    counts = {
        mark: sum(mark in line if len(lines) > 4 else line.count(mark) for line in lines)
        for mark in SEPARATORS
        if mark in text and not is_punctuation(mark, lines)
    }
    return max(filter(counts.get, counts), key=counts.__getitem__, default=_NO_DELIMITER)
