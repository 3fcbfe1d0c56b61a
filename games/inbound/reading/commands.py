"""Reads a line as a command, by `commands.toml`. Each pattern must match the whole of it."""

import re
from datetime import date
from functools import cache

from games import languages
from games.clock.dates import BadDate, read_return
from games.inbound.reading.play_options import Options, read_options
from games.inbound.reading.results import Command
from games.languages import ENGLISH
from games.languages.notation import LanguageFile, any_of, caseless, plain, sheets
from games.rules import fold

TALK = ("tell", "say", "whisper", "note")
SHOWING = frozenset(("board", "games", "map", "stats", "rules", "help", "login"))
VERBS = frozenset((*LanguageFile(ENGLISH, "commands").get("commands"), *TALK))

_GAP = r"\b[:= ]*"
# What a pattern's <slot> takes. Its group is the command's argument.
_SLOTS = {
    "game": r"(?: ?:)? (\S+(?: \S+){0,2})",
    "someone": r"(?: [^\W\d]+)?",
    "date": r"\b[: ]*(.*)",
    "text": rf"{_GAP}(.*)",
    "nothing": _GAP,
    "word": rf"{_GAP}([^\s,;]*)",
    "address": rf"{_GAP}(\S+@\S+|)",
    "addresses": r"\b[: ]*(.*@.+|)",
    "title": rf"{_GAP}(?![,;])(.*)",
    "name": rf"{_GAP}(?![,;])((?:[^\s\d]\S*+ ?)*)",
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
        self.patterns = {
            verb: caseless(sheet.pattern(f"commands.{verb}", slots, whole_words=False))
            for verb in sheet.get("commands")
        }
        self.keywords = {
            verb: caseless(sheet.pattern(f"keywords.{verb}", whole_words=False))
            for verb in sheet.get("keywords")
        }
        self.words = {fold(x) for v in self.keywords for x in sheet.spellings(f"keywords.{v}")}
        talk = (f"(?P<{v}>{sheet.pattern(f'keywords.{v}', whole_words=False)})" for v in TALK)
        self.talk = caseless(rf"(?:{'|'.join(talk)})(?:$|(?:\s?:|,)\s*|\s+(?:- )?)")
        self.sentence = caseless(sheet.pattern("like_a_sentence"))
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


def reads_like_a_sentence(command: Command, line: str, language: str) -> bool:
    """True for "Note that the shop shuts early", and false for "note: the shop shuts early"."""
    if command.verb not in (*TALK, "team", "name"):
        return False
    if any(book.sentence.match(line) for book in _books(language)):
        return True
    rest = after_keyword(command.verb, line, language) or ""
    if command.verb in TALK:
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
