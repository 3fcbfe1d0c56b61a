"""The notation in which a language's folder lists what people write. See docs/reading.md."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from games import languages
from games.languages import ENGLISH, table

NOTHING = "(?!)"  # the pattern of an empty list
_PART = re.compile(r"\{([a-z_]+)\}")
_PIECE = re.compile(r"/[^/]+/|<\w+>|\.\.\.|[^/<.()\[\]|*_ ]+|.")
_CLOSERS = {"(": ")", "[": "]"}
_WILDCARDS = {"*": r"\w*", "_": r"\S+", "...": r"(?!\w).*(?<!\w)"}
_MOST_DEPTH = 5  # of parts within parts


class _Choice(NamedTuple):
    options: list["_Line"]
    optional: bool


_Line = list[list[str | _Choice]]  # words, each made of pieces


def plain(text: str) -> str:
    """In lower case and without accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(char for char in letters if not unicodedata.combining(char))


class LanguageFile:
    """One file of one language. A key is dotted, as in `phrases.stop`, and may be missing."""

    def __init__(self, language: str, name: str) -> None:
        self.language, self.name, self._table = language, name, table(language, name)
        spelling = table(language, "replies").get("spelling", {})
        self.respelt: dict[int, str] = str.maketrans(spelling.get("respelt", {}))
        self.elisions: list[str] = spelling.get("elisions", "").split()

    def get(self, key: str) -> Any:
        found: Any = self._table
        for step in key.split("."):
            found = found.get(step, {})
        return found

    def phrases(self, key: str) -> list[str]:
        """Every phrase that the entries stand for. A single string is a list of words."""
        entries = self.get(key)
        return entries.split() if isinstance(entries, str) else self.expand(entries)

    def expand(self, entries: Iterable[str]) -> list[str]:
        return list(filter(None, _texts(self._lines(entries))))

    def spellings(self, key: str) -> set[str]:
        """The phrases in each way that they are typed: `grüße`, `grusse`, `gruesse`."""
        exact = self.phrases(key)
        found = {x for text in exact for x in (text, plain(text), text.translate(self.respelt))}
        marks = ("", " ") if self.elisions else ()
        return found | {text.replace("'", mark) for text in found for mark in marks}

    def pattern(self, key: str, slots: Mapping[str, str] = {}, *, whole_words: bool = True) -> str:
        return self.pattern_of(self.get(key), slots, whole_words=whole_words)

    def pattern_of(
        self, entries: Iterable[str], slots: Mapping[str, str] = {}, *, whole_words: bool = True
    ) -> str:
        """A regular expression for any of the entries. `slots` says what each `<name>` matches."""
        by_edges: dict[tuple[str, str], list[str]] = {}
        for line in self._lines(entries):
            left = r"(?<!\w)" if whole_words and not _is_raw(line[0][0]) else ""
            right = r"(?!\w)" if whole_words and not _is_raw(line[-1][-1]) else ""
            by_edges.setdefault((left, right), []).append(self._line(line, slots))
        groups = (f"{left}(?:{'|'.join(x)}){right}" for (left, right), x in by_edges.items())
        return "|".join(groups) or NOTHING

    def literal(self, text: str) -> str:
        """A pattern for `text` that forgives its accents."""
        return "".join(map(self._letter, text))

    def _letter(self, char: str) -> str:
        if char == "'" and self.elisions:
            return "['’]? ?"
        if char == "-" and self.language != ENGLISH:
            return "[- ]?"
        if char.isascii() or not (base := plain(char)).isascii():
            return char if char == " " else re.escape(char)
        others = (chr(code) for code in range(0xE0, 0x100) if plain(chr(code)) == base)
        return f"(?:{'|'.join(dict.fromkeys((char, char.translate(self.respelt), base, *others)))})"

    def _lines(self, entries: Iterable[str]) -> list[_Line]:
        lines = []
        for entry in entries:
            try:
                text = entry
                for _ in range(_MOST_DEPTH):
                    text = _PART.sub(lambda found: self._part(found[1]), text)
                lines += _parse(iter(_PIECE.findall(text)), "")
            except ValueError as problem:
                where = f"{self.language}/{self.name}.toml"
                raise ValueError(f'{where}: {problem} in "{entry}"') from None
        return lines

    def _part(self, name: str) -> str:
        part = self.get("parts").get(name) or self.get("keywords").get(name)
        if not part:
            raise ValueError(f"there is no part {{{name}}}")
        return part if isinstance(part, str) else f"({'|'.join(part)})"

    def _line(self, line: _Line, slots: Mapping[str, str]) -> str:
        found, spaced = "", False
        for word in line:
            first, last = word[0], word[-1]
            if len(word) == 1 and isinstance(first, _Choice) and first.optional:
                inner = self._piece(first._replace(optional=False), slots)
                found += f"(?: {inner})?" if spaced else f"(?:{inner} )?"
                continue
            clings = _is_raw(first) or first == "..." or (first[0] == "<" and first[-1] == ">")
            found += " " * (spaced and not clings) + "".join(self._piece(x, slots) for x in word)
            spaced = not (_is_raw(last) or last == "...")
        return found

    def _piece(self, piece: str | _Choice, slots: Mapping[str, str]) -> str:
        if isinstance(piece, _Choice):
            options = "|".join(self._line(line, slots) for line in piece.options)
            return f"(?:{options}){'?' * piece.optional}"
        if _is_raw(piece):
            return f"(?:{piece[1:-1]})"
        if piece[0] == "<" and piece[-1] == ">":
            return slots[piece[1:-1]]
        return _WILDCARDS.get(piece) or self.literal(piece)


class Glossary:
    """Turns a language's words into those that the code reads. The longest phrase wins."""

    def __init__(self, sheet: LanguageFile, meanings: Iterable[tuple[str, Iterable[str]]]) -> None:
        known = {text: meaning for meaning, entries in meanings for text in sheet.expand(entries)}
        phrases = sorted(known, key=len, reverse=True)
        self._meanings = ["", *(known[phrase] for phrase in phrases)]
        options = "|".join(f"({sheet.literal(phrase)})" for phrase in phrases) or NOTHING
        self._pattern = re.compile(rf"(?<![^\W\d_])(?:{options})(?![^\W\d_])", re.IGNORECASE)

    def translate(self, text: str) -> str:
        return self._pattern.sub(lambda found: self._meanings[found.lastindex or 0], text)


@cache
def sheets(language: str, name: str) -> tuple[LanguageFile, ...]:
    """The player's own, and then the English one, since English always works too."""
    return tuple(LanguageFile(code, name) for code in dict.fromkeys((language, ENGLISH)))


def any_of(
    among: Iterable[LanguageFile],
    key: str,
    slots: Mapping[str, str] = {},
    *,
    whole_words: bool = True,
) -> str:
    return f"(?:{'|'.join(x.pattern(key, slots, whole_words=whole_words) for x in among)})"


def caseless(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


def _is_raw(piece: str | _Choice) -> bool:
    return isinstance(piece, str) and len(piece) > 1 and piece[0] == "/"


def _parse(pieces: Iterator[str], closer: str) -> list[_Line]:
    lines: list[_Line] = [[[]]]
    while (piece := next(pieces, "")) != closer:
        if piece in ("", ")", "]"):
            raise ValueError("the brackets do not match")
        if piece == "|":
            lines.append([[]])
        elif piece == " ":
            lines[-1].append([])
        elif piece in _CLOSERS:
            lines[-1][-1].append(_Choice(_parse(pieces, _CLOSERS[piece]), piece == "["))
        else:
            lines[-1][-1].append(piece)
    if not all(map(any, lines)):
        raise ValueError("a choice is empty")
    return [list(filter(None, line)) for line in lines]


def _texts(lines: list[_Line]) -> Iterator[str]:
    def options(piece: str | _Choice) -> list[str]:
        if isinstance(piece, str):
            return [piece]
        return [*_texts(piece.options), *[""] * piece.optional]

    for line in lines:
        words = (map("".join, product(*map(options, word))) for word in line)
        yield from (" ".join(filter(None, chosen)) for chosen in product(*words))


def in_any_language(key: str, slots: Mapping[str, str] = {}, *, whole_words: bool = True) -> str:
    """What mail apps write. An app has a language of its own, whatever its user plays in."""
    sheets = (LanguageFile(code, "mail") for code in languages.codes())
    return any_of(sheets, key, slots, whole_words=whole_words)
