"""An HTML body as the lines that its writer saw.

One pass of a pattern that cannot backtrack: the standard parser takes quadratic time on
unclosed tags, and tree builders on deep nesting.
"""

import re
from collections import Counter
from html import unescape
from itertools import islice
from typing import NamedTuple

from games.inbound.extraction.plain_text import (
    LONGEST_LINE,
    MOST_LINES,
    SIGNATURE_MARK,
    Body,
    Line,
    stripped,
)

MOST_TOKENS = 60_000

_TOKEN = re.compile(
    r"<!--.*?(?:-->|\Z)"
    r"|<(?P<unseen>style|script|title|xml)\b.*?(?:</(?P=unseen)\s*+>|\Z)"
    r"|<(?P<closing>/?)(?P<tag>[a-z][^\s/>]*+)"
    r"""(?P<attributes>(?:[^>=]++|=\s*+(?:"[^"]*+"?|'[^']*+'?)?)*+)>?"""
    r"|<[!?][^>]*+>?"
    r"|(?P<text>[^<]++|<)",
    re.IGNORECASE | re.DOTALL,
)
_BLOCKS = frozenset(
    (
        "address article aside blockquote center dd div dl dt footer h1 h2 h3 h4 h5 h6 header hr"
        " li main ol p pre section table tr ul"
    ).split()
)
_EMPTY = frozenset(("area base br col embed hr img input link meta source wbr").split())
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|^\s*hidden\b", re.IGNORECASE)
# Apple Mail puts typed lines into its signature element too, so that one proves nothing.
_SIGNATURE = re.compile(r"""(?i)\b(?:id|class)\s*=\s*["']?[^"'=]{0,80}(?<!AppleMail)signature""")
_EMOJI = re.compile(r"""\balt\s*=\s*["']((?:&#\w{1,8};|[^\w\s"']){1,12})["']""")
_CITED = re.compile(r"""\btype\s*=\s*["']?cite""", re.IGNORECASE)


class _State(NamedTuple):
    tag: str = ""
    quoted: bool = False
    hidden: bool = False
    struck: bool = False
    preformatted: bool = False
    signature: bool = False  # this very element is one


def from_html(html: str) -> Body:
    page = _Page()
    tokens = _TOKEN.finditer(html)
    for token in islice(tokens, MOST_TOKENS):
        if len(page.lines) >= MOST_LINES:
            break
        if token["text"]:
            page.write(token["text"])
        elif token["closing"]:
            page.close(token["tag"].lower())
        elif token["tag"]:
            page.open(token["tag"].lower(), token["attributes"][:1000])
    page.end_line()
    return Body(page.lines, page.overflowed or next(tokens, None) is not None, page.struck_out)


class _Page:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.struck_out = self.overflowed = False
        self._text = ""
        self._stack = [_State()]
        self._open: Counter[str] = Counter()

    def open(self, tag: str, attributes: str) -> None:
        outer = self._stack[-1]
        quoted = tag == "blockquote" or bool(_CITED.search(attributes))
        if tag in _BLOCKS or tag == "br" or quoted:
            self.end_line(even_if_blank=tag == "br")
        elif tag in ("td", "th"):
            self._text += "\t"  # so that a pasted table keeps its columns
        elif tag == "img" and (emoji := _EMOJI.search(attributes)):
            self.write(emoji[1])
        if tag not in _EMPTY and not attributes.endswith("/"):
            if signature := bool(_SIGNATURE.search(attributes)):
                self.end_line()
                self.lines.append(Line(SIGNATURE_MARK, outer.quoted))
            struck = tag in ("s", "strike", "del") or "line-through" in attributes
            state = _State(
                tag,
                outer.quoted or quoted,
                outer.hidden or bool(_HIDDEN.search(attributes)),
                outer.struck or struck,
                outer.preformatted or tag == "pre" or "pre-wrap" in attributes,
                signature,
            )
            self._stack.append(state)
            self._open[tag] += 1

    def close(self, tag: str) -> None:
        if tag in _BLOCKS:
            self.end_line()
        while self._open[tag]:
            if self._stack[-1].signature:
                self._end_signature()
            closed = self._stack.pop().tag
            self._open[closed] -= 1
            if closed == tag:
                break

    def _end_signature(self) -> None:
        self.end_line()
        while self.lines and self.lines[-1].text in ("", SIGNATURE_MARK):
            self.lines.pop()
        self.end_line(even_if_blank=True)

    def write(self, text: str) -> None:
        state = self._stack[-1]
        if state.hidden or state.struck:
            self.struck_out |= state.struck and not state.quoted and not text.isspace()
            return
        rows = text.split("\n", MOST_LINES) if state.preformatted else [text]
        self.overflowed |= len(rows) > MOST_LINES or max(map(len, rows)) > 4 * LONGEST_LINE
        for number, row in enumerate(rows):
            if number:
                self.end_line(even_if_blank=True)
            if len(self._text) < LONGEST_LINE:
                shown = re.sub(r"&#\d{8,}", "", row[: 4 * LONGEST_LINE])
                self._text += re.sub(r"[ \t\r\n]+", " ", unescape(shown))

    def end_line(self, even_if_blank: bool = False) -> None:
        text, self._text = self._text, ""
        content, quoted = stripped(text)[:LONGEST_LINE], self._stack[-1].quoted
        self.overflowed |= len(text) >= LONGEST_LINE
        if content:
            self.lines.append(Line(content.lstrip("> "), quoted or content.startswith((">", "|"))))
        elif (even_if_blank or "\xa0" in text) and self.lines and self.lines[-1].text:
            self.lines.append(Line("", quoted))
