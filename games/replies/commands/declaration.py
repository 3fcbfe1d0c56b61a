"""What a command is. The reader, `help`, the rules page and the tests all start from these."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, TypeVar

from games.outbound.outbox import Answer
from games.reading.commands import SYNTAX, Syntax
from games.replies.reply import Reply
from games.text import Code, Term
from games.wording import Message, Section
from games.wording.manual import HelpChapter, Manual

# From the reply and the command's argument. It raises Refused to change nothing.
Handler = Callable[[Reply, str], Message | Answer]
H = TypeVar("H", bound=Handler)


class Who(Enum):
    PLAYER = auto()  # from their main address. Mail that answers none of ours is asked about
    ANY_ADDRESS = auto()  # their aliases too, since the answer goes to the main address
    REPLYING = auto()  # only in reply to our mail, since one careless yes could give a key away


class Needs(Enum):
    NOTHING = auto()
    GAME = auto()
    TEAM = auto()
    CLUB = auto()


@dataclass(frozen=True, kw_only=True)
class Declaration(Syntax):
    chapter: HelpChapter
    help: str  # marked for translation
    handler: Handler | None = None  # a command that is a move has none
    who: Who = Who.PLAYER
    needs: Needs = Needs.NOTHING
    only_shows: bool = False  # it changes nothing yet, and so is never asked about
    starts_game: bool = False
    is_unlimited: bool = False  # it works past the limit on answers
    wish: Code | None = None  # how "Did you mean" puts it, with its `{argument}`


COMMANDS: dict[str, Declaration] = {}


def declare(verb: str, **fields: Any) -> None:
    SYNTAX[verb] = COMMANDS[verb] = Declaration(verb=verb, **fields)


def command(verb: str, **fields: Any) -> Callable[[H], H]:
    """Declares the function as the command's handler."""

    def register(handler: H) -> H:
        declare(verb, handler=handler, **fields)
        return handler

    return register


def help_sections(chapters: Iterable[HelpChapter] = HelpChapter) -> tuple[Section, ...]:
    def lines(chapter: HelpChapter) -> tuple[str, ...]:
        moves = Manual.HOW_TO_MOVE.phrases() if chapter is HelpChapter.PLAYING else ()
        return (*moves, *(Term(x.help) for x in COMMANDS.values() if x.chapter is chapter))

    return tuple(Section(chapter(), lines(chapter)) for chapter in chapters)
