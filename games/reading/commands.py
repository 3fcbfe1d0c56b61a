"""Reads a line as a command. Each pattern must match the whole of it.

The English patterns are declared with the commands, and the others in `commands.toml`.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache

from games import languages
from games.clock.dates import BadDate, read_return
from games.languages import ENGLISH
from games.languages.notation import LanguageFile, any_of, caseless, plain, sheets
from games.reading.play_options import Options, read_options
from games.reading.results import Command
from games.rules import Move, fold


@dataclass(frozen=True, kw_only=True)
class Syntax:
    """What the reader needs of a command's declaration."""

    verb: str  # its own word too, which wins over talk, and is asked about on a board
    forms: Sequence[str] = ()  # in English. The first that fits is taken
    is_talk: bool = False  # the rest of its line is text for other players
    beside_a_move: bool = False  # it needs no question there, unless it has free text
    move: Move | None = None  # the move that it is

    def takes(self, *slots: str) -> bool:
        return any(f"<{slot}>" in form for slot in slots for form in self.forms)


SYNTAX: dict[str, Syntax] = {}  # `games.replies.commands` fills it as it is imported

_GAP = r"\b[:= ]*"
# What a pattern's <slot> takes. Its group is the command's argument.
_SLOTS = {
    "game": r"(?: ?:)? (\S+(?: \S+){0,2})",
    "someone": r"(?: ([^\W\d]+))?",
    "date": r"\b[: ]*(.*)",
    "text": rf"{_GAP}(.*)",
    "nothing": _GAP,
    "word": rf"{_GAP}([^\s,;]*)",
    "address": rf"{_GAP}(\S+@\S+|)",
    "addresses": r"\b[: ]*(.*@.+|)",
    "title": rf"{_GAP}(?![,;])(.*)",
    "name": rf"{_GAP}(?![,;])((?:[^\s\d]\S*+ ?)*)",
    "club": r"\b[:= ]+(?![,;])(.+)",
    "their_club": r"(?: ?:)? (\S+(?: \S+){0,5})",
    "code": r"\b[:= ]+[\"']?((?=.*\d)[a-z\d]{4} ?[-–— ] ?[a-z\d]{4}|[\w-]{4,20})",
    "member": rf"{_GAP}([^\s\d]\S*(?: [^\s\d]\S*){{0,2}}|\S+@\S+|)",
    "number": r" (\d{1,4})",
    "partner": r" ([^\W\d]+|\S+@\S+)",
    "options": r"\b[: ]*(.*@.*|(?:[^.!?]|\.\w)*)",
}
_LONGEST = 600
_LONGEST_ABOUT_LANGUAGE = 80


class _Book:
    """The commands of one language."""

    def __init__(self, language: str) -> None:
        self.language, sheet, clock = (
            language,
            LanguageFile(language, "commands"),
            LanguageFile(language, "dates"),
        )
        computer = any_of(sheets(language, "commands"), "the_computer")
        off, default = clock.pattern("off"), clock.pattern("default")
        slots = _SLOTS | {
            "times": rf"{_GAP}(.*\d.*|{off})",
            "waits": rf"{_GAP}(.*\d.*|{off}|{default})",
            "off": rf"{_GAP}({off})",
            "language": r"\b ?(\w{4,})",
            "computer": rf"\b[: ]*({computer}(?: \S+){{0,4}})",
        }
        forms, keywords = sheet.get("commands"), sheet.get("keywords")
        assert SYNTAX, "import games.replies.commands first"
        if language == ENGLISH:
            forms = {verb: syntax.forms for verb, syntax in SYNTAX.items() if syntax.forms}
            keywords = {v: [v] for v, x in SYNTAX.items() if (x.forms or x.is_talk) and v.isalpha()}
        self.patterns, self.keywords = (
            {v: caseless(sheet.pattern_of(x, slots, whole_words=False)) for v, x in table.items()}
            for table in (forms, keywords)
        )
        words = (word for entries in keywords.values() for word in sheet.expand(entries))
        self.words = {fold(x) for word in words for x in (word, word.translate(sheet.respelt))}
        talk = (f"(?P<{v}>{x.pattern})" for v, x in self.keywords.items() if SYNTAX[v].is_talk)
        self.talk = caseless(rf"(?:{'|'.join(talk)})(?:$|(?:\s?:|,)\s*|\s+(?:- )?)")
        self.sentence = caseless(f"^(?:{sheet.pattern('like_a_sentence')})")
        please = any_of(sheets(language, "commands"), "please")
        self._ending = caseless(rf"(?:[\s.!?,;\"'☺]|{please})*+$")

    def bare(self, line: str) -> str:
        return self._ending.sub("", line.lstrip("\"'*-¿ "))


_book = cache(_Book)


@cache
def _books(language: str) -> tuple[_Book, ...]:
    return tuple(_book(sheet.language) for sheet in sheets(language, "commands"))


def read_talk(line: str, language: str = ENGLISH) -> Command | None:
    """`line` is as typed, so that the words are passed on unchanged."""
    line = line.lstrip("\ufeff\u200b ")
    for book in _books(language):
        if found := book.talk.match(line):
            return Command(str(found.lastgroup), line[found.end() :].partition("\n")[0])
    return None


def read_command(line: str, language: str = ENGLISH) -> Command | None:
    if len(line) > _LONGEST:
        return None
    if chosen := _language_named(line):
        return chosen
    books = _books(language)
    bare = books[0].bare(line)
    for book in books:
        for verb, pattern in book.patterns.items():
            if found := pattern.fullmatch(bare):
                command = Command(verb, _argument(found))
                if checked := _checked(command, bare, book, language):
                    return checked
    return None


def _argument(found: re.Match[str]) -> str:
    return found[found.lastindex].strip("\"' ") if found.lastindex else ""


def _checked(command: Command, bare: str, book: _Book, language: str) -> Command | None:
    """A slip in a command is refused with its cause. What may not be one at all is just talk."""
    verb, argument = command
    if verb == "club" and argument[:1].islower() and is_keyword(argument.split()[0], language):
        return None  # "club help"
    if verb not in ("away", "play", "language"):
        return command
    keyword = book.keywords.get(verb)
    if verb == "language":
        return command if keyword and keyword.search(bare.removesuffix(argument)) else None
    if "@" in argument or not argument:
        return command
    if book.language == ENGLISH and (argument.count(" ") < 2 or bare.startswith(verb)):
        return command
    opening = keyword and keyword.match(bare)
    announced = book.language != ENGLISH and opening and bare[opening.end() :][:1] in " :"
    if verb == "away":
        known = is_date(argument, language)
    else:
        options = read_options(argument, language)
        if options == Options() and book.language != ENGLISH:
            return Command(verb)
        known = not options.unknown
    return command if known or (announced and (argument.count(" ") < 2 or bare.islower())) else None


@cache
def _language_names() -> re.Pattern[str]:
    """A line that chooses a language has one of these. Looking for them first is quicker."""
    both = [(code, LanguageFile(code, "language")) for code in languages.codes()]
    names = (name for code, x in both for name in (code, x.get("name"), *x.get("also_called")))
    return re.compile(rf"\b(?:{'|'.join(re.escape(plain(name)) for name in names)})\b")


def _language_named(line: str) -> Command | None:
    """A language of ours is chosen in any of them, since its chooser may know no other.

    Alone, only its own name does that: `French` is more likely a guess or half a clue.
    """
    if len(line) > _LONGEST_ABOUT_LANGUAGE or not _language_names().search(plain(line)):
        return None
    for book in map(_book, languages.codes()):
        bare, pattern = book.bare(line), book.patterns.get("language")
        found = pattern.fullmatch(bare) if pattern else None
        name = _argument(found) if found else ""
        alone = fold(line) == fold(name)
        if languages.find(name) and (not alone or fold(name) in _own_names()):
            return Command("language", name)
    return None


def is_keyword(word: str, language: str) -> bool:
    """Whether a word is a command's own, or would choose a language."""
    return any(fold(word) in book.words for book in _books(language)) or fold(word) in _own_names()


@cache
def _own_names() -> set[str]:
    return {fold(languages.own_name(code)) for code in languages.codes()}


def after_keyword(verb: str, line: str, language: str) -> str | None:
    """The rest of the line, if the command's own word opens it."""
    patterns = (book.keywords[verb] for book in _books(language) if verb in book.keywords)
    ends = [found.end() for pattern in patterns if (found := pattern.match(line))]
    return line[max(ends) :] if ends else None


def split_off_moves(
    orders: Sequence[Command], moves: tuple[Move, ...] = ()
) -> tuple[tuple[Move, ...], tuple[Command, ...]]:
    """`moves`, or else the first command that is a move, as `undo` is; and the other commands."""
    grave = tuple(move for order in orders if (move := SYNTAX[order.verb].move))
    return moves or grave[:1], tuple(order for order in orders if not SYNTAX[order.verb].move)


def may_stand_beside_a_move(command: Command, line: str, language: str) -> bool:
    """Only if it opens with its own word, and has no text that could take the move back."""
    syntax = SYNTAX[command.verb]
    is_dated = syntax.takes("date") and is_date(command.argument, language)
    fixed = not command.argument or is_dated or syntax.takes("someone")
    keyword = after_keyword(command.verb, line, language) is not None
    return syntax.beside_a_move and fixed and keyword and "?" not in line


def reads_like_a_sentence(command: Command, line: str, language: str) -> bool:
    """True for "Note that the shop shuts early", and false for "note: the shop shuts early"."""
    syntax = SYNTAX[command.verb]
    if any(book.sentence.search(line) for book in _books(language)):
        return True
    if not (syntax.is_talk or syntax.takes("title", "name", "club")):
        return False
    rest = after_keyword(command.verb, line, language) or ""
    if syntax.is_talk:
        return line[:1].isupper() and rest.startswith(",")
    bare = rest.lower().startswith(f" {command.argument.lower()}")
    remark = line[:1].isupper() and command.argument[:1].islower() and (bare or "!" in line)
    return remark or line.endswith("?") or len(command.argument.split()) > 4


def is_date(text: str, language: str) -> bool:
    try:
        return bool(read_return(text, date(2000, 1, 1), language))  # any day will check the form
    except BadDate:
        return False


@cache
def wording(key: str, language: str) -> str:
    """The pattern of a list at the top of `commands.toml`. The caller fills in any `<name>`."""
    return any_of(sheets(language, "commands"), key, {"name": " ?<name>"})
