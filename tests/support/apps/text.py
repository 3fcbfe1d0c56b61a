"""Text and HTML as mail apps convert and quote them."""

import re
import textwrap
from functools import partial
from html import escape
from html.parser import HTMLParser


class _Flattener(HTMLParser):
    def __init__(self, cell_gap: str) -> None:
        super().__init__()
        self.cell_gap, self.out, self.hidden, self.pre = cell_gap, "", False, False

    def _edge(self, tag: str, opening: bool) -> None:
        if tag in ("style", "script", "title"):
            self.hidden = opening
        elif tag in ("p", "h1", "h2", "h3", "pre", "table", "ul", "ol", "blockquote", "hr"):
            self.out, self.pre = self.out.rstrip() + "\n\n", tag == "pre" and opening
        elif tag in ("div", "tr", "li") and not self.out.endswith("\n"):
            self.out += "\n"

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._edge(tag, True)
        self.out += "\n" if tag == "br" else ""

    def handle_endtag(self, tag: str) -> None:
        self._edge(tag, False)
        self.out += self.cell_gap if tag in ("td", "th") else ""

    def handle_data(self, data: str) -> None:
        if not self.pre:
            data = re.sub(r"[ \t\r\n]+", " ", data)
            data = data.lstrip(" ") if self.out[-1:] in "\n\t " else data
        self.out += "" if self.hidden else data


def flatten(html: str, cell_gap: str = " ") -> str:
    """Render HTML as text, roughly as a mail client does for its text/plain part."""
    parser = _Flattener(cell_gap)
    parser.feed(html)
    parser.close()
    return "\n".join(line.rstrip(" \t") for line in parser.out.strip("\n").split("\n"))


def quoted(text: str) -> str:
    return "\n".join(f"> {line}" if line else ">" for line in text.split("\n"))


def wrapped(text: str, width: int = 76, joint: str = "\n") -> str:
    cut = partial(textwrap.wrap, width=width, break_long_words=False, break_on_hyphens=False)
    return "\n".join(joint.join(cut(x)) if len(x) > width else x for x in text.split("\n"))


def flowing(text: str) -> str:
    """RFC 3676 soft breaks and space stuffing, for unquoted text."""
    return re.sub(r"(?m)^(?= |>|From )", " ", wrapped(text, 72, " \n"))


def with_breaks(text: str) -> str:
    return escape(text).replace("\n", "<br>")


def each_line(text: str, template: str = "<div>{}</div>", blank: str = "<br>") -> str:
    return "".join(template.format(escape(line) or blank) for line in text.split("\n"))


def bold_labels(block: str) -> str:
    return re.sub(r"(?m)^([^:\n]+:)", r"<b>\1</b>", escape(block)).replace("\n", "<br>\n")


def joined(*paragraphs: str) -> str:
    return "\n\n".join(p for p in paragraphs if p)


def autocorrect(typed: str) -> str:
    """What a phone keyboard and a rich-text editor make of the keys pressed."""
    lines = [x[:1].upper() + x[1:] for x in typed.replace(" ", "\xa0").split("\n")]
    return "\ufeff" + "\n".join(lines) + ".\u200b" if typed else ""
