"""A plain-text body as lines, each marked as quoted or not."""

import re
from itertools import islice
from typing import NamedTuple

MOST_LINES = 3000
LONGEST_LINE = 5000

_QUOTE_MARKS = re.compile(r"[ \t\ufeff]*+(?:[>|][ \t]*+)++")
# The middle of a very long quote, and all but one of a run of blank lines, say nothing.
_LONG_QUOTE = re.compile(r"((?:\A|^(?!>).*+\n)(?:>.*+\n){400})(?:>.*+\n)++", re.MULTILINE)
_BLANK_RUN = re.compile(r"\n\s*\n")
_PGP_OPENING = re.compile(r"\A\s*+-----BEGIN PGP SIGNED MESSAGE-----\n(?:.++\n)*+")
_LEAKED_ENTITIES = {"&nbsp;": " ", "&gt;": ">", "&lt;": "<", "&#39;": "'", "&amp;": "&"}
_MOST_TEXT = 2_000_000


class Line(NamedTuple):
    text: str
    quoted: bool = False


class Body(NamedTuple):
    lines: list[Line]
    cut_short: bool = False  # there was more than is worth reading
    struck_out: bool = False  # some typed text was crossed out


def from_text(text: str, *, flowed: bool = False, delsp: bool = False) -> Body:
    text = _BLANK_RUN.sub("\n\n", text.replace("\r\n", "\n").replace("\r", "\n"))
    if text.count("\n") > MOST_LINES:
        text = _LONG_QUOTE.sub(r"\1", text)
    cut_short, text = len(text) > _MOST_TEXT, text[:_MOST_TEXT]
    if signed := _PGP_OPENING.match(text):
        text = text[signed.end() :].replace("\n- ", "\n").removeprefix("- ")
    for entity, char in _LEAKED_ENTITIES.items():
        text = text.replace(entity, char)
    rows = text.split("\n", MOST_LINES)

    lines: list[Line] = []
    continues = False
    for row in islice(rows, MOST_LINES):
        marks = _QUOTE_MARKS.match(row)
        content, quoted = row[marks.end() if marks else 0 :][:LONGEST_LINE], marks is not None
        if continues and content.strip("- ") and lines[-1].quoted == quoted:
            before = lines.pop().text
            content = ((before[:-1] if delsp else before) + content)[:LONGEST_LINE]
        lines.append(Line(content if flowed else content.strip(), quoted))
        # RFC 3676: a line that ends in a space flows into the next. A short one was just typed so.
        continues = flowed and row.endswith(" ") and len(row) > 30
    if flowed:
        lines = [Line(text.strip(), quoted) for text, quoted in lines]
    return Body(lines, cut_short or len(rows) > MOST_LINES)
