"""A mail as a list of blocks. Both layouts render the same list, so they say the same."""

from functools import cache, lru_cache, partial
from typing import NamedTuple

import jinja2
from django.conf import settings

from games.outbound import typesetting
from games.outbound.message import Link, Message, Section
from games.rules.bank import Bank
from games.telling.grid import Cell, Look, legend

# Every mail starts and ends with these, so that a quote of it can be found in any reply.
MASTHEAD = "DUET BY MAIL"
COLOPHON = "This is an unofficial fan project."

_CACHED = {
    "cell.html": ("cell_start", "link_end"),
    "section.html": ("html_section",),
    "section.txt": ("text_section",),
}


class Grid(NamedTuple):
    title: str
    cells: list[Cell]
    hint: str = ""
    reply_link: str = ""  # makes the open words tappable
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
    bank: Bank | None = None
    kind: str = "facts"


class Buttons(NamedTuple):
    """Each opens a reply that is written already. The text part says what to type instead."""

    replies: dict[str, str]  # by label
    reply_link: str
    kind: str = "buttons"


Block = Section | Link | Grid | Facts | Buttons


class Letter(NamedTuple):
    subject: str
    blocks: list[Block]
    expect: str = "nothing"
    strap: str = ""  # which game this is
    footnote: str = ""


def opening(message: Message) -> list[Block]:
    """The blocks that a message adds to the top of a mail."""
    first = Section(message.title, message.lines, "alert" if message.alert else "plain")
    blocks: list[Block] = [first] if message.title or message.lines else []
    return [*blocks, *message.sections, *filter(None, [message.link])]


def render(letter: Letter, stamp: str, *, large: bool = False) -> tuple[str, str]:
    """The text and the HTML. `stamp` differs in each mail, or Gmail folds repeats away."""
    text, html = (layout.render(letter=letter, stamp=stamp, large=large) for layout in _layouts())
    return text, html


@cache
def _layouts() -> tuple[jinja2.Template, jinja2.Template]:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(settings.TEMPLATE_FOLDER / "mail"),
        autoescape=jinja2.select_autoescape(["html"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {"MASTHEAD": MASTHEAD, "COLOPHON": COLOPHON}
    environment.filters |= typesetting.FILTERS
    # These macros depend on their arguments alone, and most arguments recur in mail after mail.
    for name, macros in _CACHED.items():
        module = environment.get_template(name).module
        for macro in macros:
            environment.filters[macro] = lru_cache(maxsize=2048)(partial(getattr(module, macro)))
    return environment.get_template("letter.txt"), environment.get_template("letter.html")
