"""A mail as a list of blocks. The text and the HTML render the same list, so they say the same."""

import hashlib
import re
import unicodedata
from functools import cache, lru_cache
from itertools import zip_longest
from typing import NamedTuple
from urllib.parse import quote

import jinja2
from django.conf import settings
from django.utils.translation import get_language, pgettext

from games.outbound.compose.fitting import examples, fit, fit_cell
from games.outbound.compose.view import Recipient
from games.text import Phrase
from games.wording import Link, Section
from games.wording.frame import Frame
from games.wording.grid import Cell, Look, legend

# Every mail starts with this, in any language, so that a quote of it can be found in any reply.
MASTHEAD = "DUET BY MAIL"
MAP_FILE = "map.png"

WIDTH = 72
_CELL = 12  # five of these, each after a symbol and before a space, fit the width
_FEWEST_WORDS = 4


class Grid(NamedTuple):
    title: str
    cells: list[Cell]
    hint: str = ""
    tappable: bool = False  # each open word starts a reply
    revealed: bool = False  # a key at the end, on which found agents still stand out
    kind: str = "grid"

    def rows(self, across: int = 5) -> list[list[Cell]]:
        return [self.cells[start : start + across] for start in range(0, len(self.cells), across)]

    @property
    def legend(self) -> list[Look]:
        return legend(self.cells)


class Facts(NamedTuple):
    """Labelled lines, which scripts may read from the text part."""

    title: str
    facts: dict[str, str]
    hint: str = ""
    kind: str = "facts"  # or "index", which the HTML leaves out, as it shows the same otherwise


class StatusLine(NamedTuple):
    """One line: the words guessed since the reader's last mail, and how things stand."""

    guessed: list[Cell]
    figures: list[str]
    kind: str = "status"

    @property
    def text(self) -> str:
        """Words that need lines of their own are ruled like the grid, and so pass for no move."""
        words = " ".join(f"{look.plain_symbol} {word}" for word, look in self.guessed)
        figures = " / ".join(self.figures)
        line = f"{words} / {figures}" if words else figures
        return wrap(line) if len(line) <= WIDTH else f"{wrap(words, '| ')}\n{wrap(figures)}".strip()


class Offer(NamedTuple):
    """A line and a button in another language than the mail's."""

    language: str
    line: str
    label: str


class Offers(NamedTuple):
    offers: list[Offer]
    kind: str = "offers"


class Buttons(NamedTuple):
    """Each opens a reply that is written already. The text part says what to type instead."""

    replies: dict[str, str]  # by label
    link: str = ""  # for a reply to another mail than this one
    kind: str = "buttons"


class Rows(NamedTuple):
    """A table. The text part has each line as it is, and the HTML lays out its parameters."""

    title: str
    lines: list[Phrase]
    own: int | None  # the reader's row
    kind: str = "rows"


class Picture(NamedTuple):
    """The team's map. The text part leaves it out, since other blocks say what it shows."""

    alt: str
    won: tuple[str, ...]
    playing: tuple[str, ...]
    language: str  # of the cities' names
    kind: str = "picture"

    @property
    def content_id(self) -> str:
        """The same only for the same picture. It names no domain, as it may become a file name."""
        digest = hashlib.sha256(repr((self.won, self.playing, self.language)).encode()).hexdigest()
        return f"map.{digest[:16]}@inline"


Block = Section | Link | Grid | Facts | StatusLine | Offers | Buttons | Rows | Picture


def render(blocks: list[Block], view: Recipient, **frame: str) -> tuple[str, str]:
    recipient = {"large": view.large_print, "reply_link": view.reply_link}
    foot = Frame.HOW_TO_ASK(), Frame.HOW_TO_STOP(), Frame.SENT(stamp=view.stamp), Frame.COLOPHON()
    words = {
        "language": get_language(),
        "foot": foot,
        "marks": Frame.MARKS(),
        "guess": pgettext("typed before a guessed word", "guess"),
        "colon": pgettext("after a label", ":"),
        "quotes": pgettext("around what to type", "“%s”"),
    }
    context = {"blocks": blocks, **words, **recipient, **frame}
    text, html = (template.render(context) for template in _templates())
    return text, html


@cache
def _templates() -> tuple[jinja2.Template, jinja2.Template]:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(settings.TEMPLATE_FOLDER / "mail"),
        autoescape=jinja2.select_autoescape(["html"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals["MASTHEAD"] = MASTHEAD
    filters = wrap, labelled, legend_lines, text_row, fit, fit_cell, examples, in_url
    environment.filters |= {f.__name__: f for f in filters}
    return environment.get_template("mail.txt"), environment.get_template("mail.html")


@lru_cache(maxsize=1024)
def wrap(text: str, margin: str = "") -> str:
    """A paragraph whose last line is never so short or so bare that it could pass for a move."""
    room = WIDTH - len(margin)
    lines = re.findall(rf"\S.{{0,{room - 1}}}(?= |$)|\S{{1,{room}}}", text)
    while len(lines) > 1 and not _is_prose(lines[-1]):
        kept, _, moved = lines[-2].rpartition(" ")
        if kept.count(" ") + 1 < _FEWEST_WORDS or len(moved) + 1 + len(lines[-1]) > room:
            break
        lines[-2:] = [kept, f"{moved} {lines[-1]}"]
    return "\n".join(margin + line for line in lines)


def _is_prose(line: str) -> bool:
    """Board words are in capitals, and the word that joins a list of them is short."""
    words = re.sub(r" \d\W*$", "", line).split(" ")  # a clue and its number count as one
    return len(words) >= _FEWEST_WORDS and any(word[3:] and word != word.upper() for word in words)


@lru_cache(maxsize=256)
def labelled(label: str, value: str, colon: str) -> str:
    """`Label: A, B`, continued on indented lines. An item is never split."""
    first, *rest = value.split(", ")
    lines = [f"{label}{colon} {first}"]
    for item in rest:
        lines[-1] += ","
        if len(lines[-1]) + len(item) + 2 > WIDTH:
            lines.append(" ")
        lines[-1] += f" {item}"
    return "\n".join(lines)


def legend_lines(looks: list[Look], heading: str) -> list[list[Look]]:
    """As many on each line as fit after the heading."""
    lines: list[list[Look]] = []
    used = WIDTH
    for look in looks:
        width = len(f"  {look.plain_symbol} {look.label}")
        if used + width > WIDTH:
            lines.append([])
            used = len(heading)
        lines[-1].append(look)
        used += width
    return lines


@lru_cache(maxsize=4096)
def in_url(word: str) -> str:
    return quote(word)


def text_row(cells: list[Cell]) -> str:
    """One row of the grid. A word too wide for its cell continues below."""
    return "\n".join(
        f"|{'|'.join(pieces)}|"
        for pieces in zip_longest(*map(_text_cell, cells), fillvalue=" " * (_CELL + 1))
    )


@lru_cache(maxsize=4096)
def _text_cell(cell: Cell) -> tuple[str, ...]:
    word = cell.word.lower() if cell.look.name in ("found", "tried") else cell.word
    symbol = cell.look.plain_symbol
    pieces = [f"{symbol} " if _columns(symbol + word) <= _CELL or symbol.isalpha() else symbol]
    for char in word:
        if _columns(pieces[-1] + char) > _CELL + 1:
            pieces.append("  ")
        pieces[-1] += char
    return tuple(piece + " " * (_CELL + 1 - _columns(piece)) for piece in pieces)


def _columns(text: str) -> int:
    wide = sum(unicodedata.east_asian_width(char) in "WF" for char in text)
    return len(text) + wide - sum(unicodedata.combining(char) > 0 for char in text)
