"""A plain-text or HTML body as the lines that its writer saw, each marked as quoted or not."""

import re
from itertools import islice
from typing import NamedTuple

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode

MOST_LINES = 3000
LONGEST_LINE = 5000
MOST_HTML = 500_000  # characters, not counting embedded pictures
MOST_TAGS = 15_000
SIGNATURE_MARK = "-- "  # the only line that keeps a space at its end

_QUOTE_MARKS = re.compile(r"[ \t\ufeff]*+(?:[>|][ \t]*+)++")
_BLANK_RUN = re.compile(r"\n\s*\n")
_PGP_OPENING = re.compile(r"\A\s*+-----BEGIN PGP SIGNED MESSAGE-----\n(?:.++\n)*+")
_PGP_SIGNATURE = re.compile(
    r"-----BEGIN PGP SIGNATURE-----\n[^-]{0,5000}-----END PGP SIGNATURE-----"
)
# What apps write in place of links: a list of footnotes, or each target, perhaps wrapped.
_FOOTNOTES = re.compile(r"^Links:\n-++\n(?=\[1\])|^\[\d{1,3}\] (?:http|mailto)\S*+$", re.MULTILINE)
_TARGET = re.compile(r"<(?:https?://|mailto:)(?:[^\s<>]{1,2000}+\n(?:> )?){0,9}[^\s<>]{1,2000}+>")
_LEAKED_ENTITIES = {"&nbsp;": " ", "&gt;": ">", "&lt;": "<", "&#39;": "'", "&amp;": "&"}
_MOST_TEXT = 2_000_000

_EMBEDDED_PICTURE = re.compile(r";base64,[A-Za-z0-9+/=\r\n]{1000,}+")
# The parser's time is quadratic in the number of a tag's attributes. This finds a tag with over
# 100 of them, or with a "<" outside quotes, which could hide more.
_CROWDED_TAG = re.compile(
    r"<[a-z][^\s/<>]*+(?:[\s/]*+[^\s/<>][^\s/<>=]*+"
    r"""(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s<>]*+))?+){0,100}+[\s/]*+[^>]""",
    re.IGNORECASE | re.ASCII,
)
# HTML's rules copy an unclosed formatting element into every later paragraph, and merge repeated
# html and body tags. A few KB of that can fill the memory, so these tags get a prefix first.
_COPIED_TAG = re.compile(
    r"(</?)(?=(?:a|b|big|body|code|em|font|html|i|nobr|s|small|strike|strong|tt|u)[\s/>])",
    re.IGNORECASE,
)
# HTML reads `<div/>` as an open tag, so a hidden one would hide all that follows it.
_SELF_CLOSED = re.compile(r"<(div|p|span|td)\b([^<>]{0,1000}+)(?<=/)>", re.IGNORECASE)
_BEFORE_AN_ADDRESS = re.compile(r"<(?=[\w.+:-]{1,100}+@)")  # some apps do not escape it
_STRUCK = ("x-s", "x-strike", "del")
_UNSEEN = ("style", "script", "title", "xml")
_BLOCKS = frozenset(
    (
        "address article aside blockquote center dd div dl dt footer h1 h2 h3 h4 h5 h6 header hr"
        " li main ol p pre section table tr ul"
    ).split()
)
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden")
# Apple Mail puts typed lines into its signature element too, so that one proves nothing.
_SIGNATURE = re.compile(r"(?<!applemail)signature")
_EMOJI = re.compile(r"[^\w\s]{1,12}")


class Line(NamedTuple):
    text: str
    quoted: bool = False


class Body(NamedTuple):
    lines: list[Line]
    cut_short: bool = False  # there was more than is worth reading
    struck_out: bool = False  # some typed text was crossed out
    charset_guessed: bool = False


def from_text(text: str, *, flowed: bool = False, delsp: bool = False) -> Body:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = _BLANK_RUN.sub("\n\n", text, count=MOST_LINES)
    cut_short, text = len(text) > _MOST_TEXT, text[:_MOST_TEXT]
    if signed := _PGP_OPENING.match(text):
        text = text[signed.end() :].replace("\n- ", "\n").removeprefix("- ")
        text = _PGP_SIGNATURE.sub("", text, count=1)
    text = _TARGET.sub("", _FOOTNOTES.sub("", text))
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
        cut_short |= len(row) > LONGEST_LINE or len(content) == LONGEST_LINE
        lines.append(Line(content, quoted))
        # RFC 3676: a line that ends in a space flows into the next. A short one was just typed so.
        continues = flowed and row.endswith(" ") and len(row) > 30
    lines = [Line(_stripped(text), quoted) for text, quoted in lines]
    return Body(lines, cut_short or len(rows) > MOST_LINES)


def _stripped(text: str) -> str:
    """Two dashes mark a signature only with the space that apps put after them."""
    return SIGNATURE_MARK if text.lstrip() in ("-- ", "--\xa0") else text.strip()


def from_html(html: str) -> Body:
    """HTML that is past a limit is read up to that point, and marked as cut short."""
    html = _EMBEDDED_PICTURE.sub("", html).replace("\v", " ")  # a space to `re`, but not to HTML
    html = _SELF_CLOSED.sub(r"<\1\2></\1>", _BEFORE_AN_ADDRESS.sub("&lt;", html[: MOST_HTML + 1]))
    end = min(len(html), MOST_HTML)
    if surplus := next(islice(re.finditer("<", html[:end]), MOST_TAGS, None), None):
        end = surplus.start()
    if crowded := _CROWDED_TAG.search(html, 0, end):
        end = crowded.start()
    tree = LexborHTMLParser(
        _COPIED_TAG.sub(r"\1x-", html[:end]), options=LexborDocumentOptions.WO_EVENTS
    )
    page = _Page()
    page.read(tree.body)
    cut_short = end < len(html) or page.cut_short or len(page.lines) >= MOST_LINES
    return Body(page.lines[:MOST_LINES], cut_short, page.struck_out)


class _Style(NamedTuple):
    """What an element passes on to the text inside it."""

    quoted: bool = False
    struck: bool = False
    preformatted: bool = False


class _EndOfBlock(NamedTuple):
    is_signature: bool


class _Page:
    """Collects the lines of an HTML tree."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.struck_out = self.cut_short = False
        self._text = ""  # of the unfinished line
        # What is still to be read, last first. Recursion would fail on deep nesting.
        self._pending: list[tuple[LexborNode | _EndOfBlock, _Style]] = []

    def read(self, body: LexborNode | None) -> None:
        self._pending = [(body, _Style())] if body else []
        while self._pending and len(self.lines) < MOST_LINES:
            node, style = self._pending.pop()
            if isinstance(node, _EndOfBlock):
                self._end_line(style)
                if node.is_signature:
                    self._end_signature(style)
            elif node.is_text_node:
                self._write(node.text_content or "", style)
            elif node.is_element_node:
                self._enter(node, style)
        self._end_line(_Style())

    def _enter(self, element: LexborNode, outer: _Style) -> None:
        tag, attributes = element.tag, element.attributes
        css, kind, *names = (
            (attributes.get(name) or "").lower() for name in ("style", "type", "id", "class")
        )
        if tag in _UNSEEN or "hidden" in attributes or _HIDDEN.search(css):
            return
        quoted = tag == "blockquote" or kind == "cite"
        is_signature = any(map(_SIGNATURE.search, names))
        style = _Style(
            outer.quoted or quoted,
            outer.struck or tag in _STRUCK or "line-through" in css,
            outer.preformatted or tag == "pre" or "pre-wrap" in css,
        )
        # Even if it is empty: the parser may have closed it before the text that it crosses out.
        self.struck_out |= style.struck and not style.quoted
        if tag == "br":
            self._end_line(outer, even_if_blank=True)
        elif tag == "img":
            alt = attributes.get("alt") or ""
            self._write(alt if _EMOJI.fullmatch(alt) else "", outer)
        elif tag in _BLOCKS or quoted or is_signature:
            self._end_line(outer)
            self._pending.append((_EndOfBlock(is_signature), style))
            if is_signature:
                self.lines.append(Line(SIGNATURE_MARK, outer.quoted))
        elif tag in ("td", "th"):
            self._text += "\t"  # so that a pasted table keeps its columns
        self._pending += [(child, style) for child in element.iter(include_text=True)][::-1]

    def _end_signature(self, style: _Style) -> None:
        while self.lines and self.lines[-1].text in ("", SIGNATURE_MARK):
            self.lines.pop()
        self._end_line(style, even_if_blank=True)

    def _write(self, text: str, style: _Style) -> None:
        if style.struck:
            return
        rows = text.split("\n", MOST_LINES) if style.preformatted else [text]
        self.cut_short |= len(rows) > MOST_LINES
        for number, row in enumerate(rows):
            if number:
                self._end_line(style, even_if_blank=True)
            if len(self._text) < LONGEST_LINE:
                self._text += re.sub(r"[ \t\r\n]+", " ", row)

    def _end_line(self, style: _Style, even_if_blank: bool = False) -> None:
        text, self._text = self._text, ""
        self.cut_short |= len(text) >= LONGEST_LINE
        if content := _stripped(text)[:LONGEST_LINE]:
            quoted = style.quoted or content.startswith((">", "|"))
            self.lines.append(Line(content.lstrip("> "), quoted))
        elif (even_if_blank or "\xa0" in text) and self.lines and self.lines[-1].text:
            self.lines.append(Line("", style.quoted))
