"""Splits typed text into sentences and tokens, whatever a keyboard has done to it."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from games.languages import ENGLISH
from games.languages.notation import LanguageFile, caseless, plain

SMILE = "☺"
# Emoji of weather, plants, food, games, buildings, animals and vehicles.
_THINGS = (*range(0x1F300, 0x1F3F1), *range(0x1F400, 0x1F440), *range(0x1F680, 0x1F6A5))
_THINGS += (*range(0x1F950, 0x1F970), *range(0x1F980, 0x1F9AF), *range(0x2600, 0x2605))
_THINGS += (*range(0x26BD, 0x26C9), *range(0x26EA, 0x26FB))
_LOOKALIKES = {
    **dict.fromkeys("‘’‚ʼ´`", "'"),
    **dict.fromkeys("“”„«»「」", '"'),
    **dict.fromkeys("‐‑−", "-"),
    **dict.fromkeys("–—―•·", " - "),
    **dict.fromkeys("、،，", ","),
    **dict.fromkeys("🙂😊😀😃😄😁😆😅😂😉😎😇😍😘🥰🤗🤞👋🙏💪👏🙌❤♥💕💖✨⭐🤠😋🔥", f" {SMILE} "),
    **dict.fromkeys(map(chr, _THINGS), f" {SMILE} "),
    **dict.fromkeys("👌✅✔", " 👍 "),
    **dict.fromkeys("\u0334\u0335\u0336\u0337\u0338", "~"),  # a letter that is struck out
    "。": ". ",
    "¡": " ",
    "×": " x ",
}
_SMILEY = re.compile(r"(?<!\S)(?::-?[)D]|<3)(?!\S)")
_EMPHASIS = re.compile(r"(?<!\S)([*_]{1,2})(\w[^*_]{0,80}(?<! ))\1(?!\w)")
_DRAWN_OUT = re.compile(r"([^\W\d])\1{2,}")  # "yesss"
_LETTERS = r"[^\s!-/:-@\[-`{-~]+"
_TOKEN = re.compile(
    rf"(?i:(?:[a-z]\.){{2,}}|(?:mrs?|ms|dr|st|mt)\.)|{_LETTERS}(?:(?:'|-(?!\d)){_LETTERS})*|\S"
)
_SENTENCE_END = re.compile(
    r"(?<!\b[A-Za-z]\.)(?<!\b(?i:mr|ms|dr|st|mt)\.)(?<!\b(?i:mrs)\.)(?<!^\d\.)"
    r"(?<=[.!?])\s++(?![.!?(]|\d++\W*+$)"
)


class Token(NamedTuple):
    text: str
    lower: str  # as it is looked up
    start: int
    is_word: bool

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Spelling:
    """How words are typed by a player of one language, on a board of perhaps another."""

    def __init__(self, language: str, board_language: str) -> None:
        both = [LanguageFile(code, "replies") for code in (board_language, language)]
        self.ignores_accents = language != ENGLISH
        self.respelt = both[0].respelt | both[1].respelt
        self.articles = both[0].spellings("phrases.article")  # the board's
        self.indefinite = both[1].spellings("spelling.indefinite")
        elisions = "|".join(word for sheet in both for word in sheet.elisions)
        self.elision = caseless(f"({elisions})'") if elisions else None


spelling_of = cache(Spelling)


class PhraseBook:
    """Phrases, by the `lower` of their tokens."""

    def __init__(self, phrases: Collection[str]) -> None:
        self._phrases = phrases
        self._longest: dict[str, int] = {}  # by first word
        for words in map(str.split, phrases):
            self._longest[words[0]] = max(len(words), self._longest.get(words[0], 0))

    def __contains__(self, phrase: str) -> bool:
        return phrase in self._phrases

    def length_at(self, tokens: Sequence[Token], at: int) -> int:
        """Of the longest phrase that starts there."""
        if at >= len(tokens) or not (most := self._longest.get(tokens[at].lower)):
            return 0
        lengths = range(min(most, len(tokens) - at), 0, -1)
        return next((n for n in lengths if spelt(tokens[at : at + n]) in self._phrases), 0)


def normalise(line: str) -> str:
    """Without invisible characters or typographic punctuation. Every other mark stays."""
    if not line.isascii():
        chars = (_LOOKALIKES.get(char) or _plain(char) for char in line)
        line = unicodedata.normalize("NFKC", "".join(chars))
    visible = "".join(char for char in line if char >= " " or char == "\t")
    return " ".join(_EMPHASIS.sub(r"\2", _SMILEY.sub(SMILE, visible)).split())


def unwrapped(lines: Sequence[str]) -> Iterator[str]:
    """Rejoins lines that a mail app broke, so that the end of a sentence is no move by itself."""
    held, last = None, ""
    for line in lines:
        wrapped = len(last) <= 80 and len(last) + 1 + len(line.partition(" ")[0]) > 70
        if held and line and wrapped and not last.endswith((".", "!", "?", ")")):
            held = f"{held} {line}"
        else:
            yield from [] if held is None else [held]
            held = line
        last = line
    yield from filter(None, [held])


def split_sentences(line: str, after_an_ordinal: re.Pattern[str]) -> list[str]:
    """A dot after a number ends no sentence in "bis 5. Januar"."""
    first, *rest = _SENTENCE_END.split(line)
    found = [first]
    for part in rest:
        if after_an_ordinal.match(part) and re.fullmatch(r"\d\.", found[-1][-2:]):
            found[-1] += f" {part}"
        else:
            found.append(part)
    return found


def tokenise(sentence: str, spelling: Spelling) -> list[Token]:
    """An elided word, as in "l'île", is a token of its own, and is looked up as "l"."""
    tokens, lower = [], plain if spelling.ignores_accents else str.lower
    for found in _TOKEN.finditer(sentence):
        text, start = found[0], found.start()
        while spelling.elision and (elided := spelling.elision.match(text)):
            tokens.append(Token(elided[0], lower(elided[1]), start, True))
            text, start = text[elided.end() :], start + elided.end()
        looked_up = _DRAWN_OUT.sub(r"\1", lower(text))
        tokens.append(Token(text, looked_up, start, any(map(str.isalnum, text))))
    return tokens


def spelt(tokens: Sequence[Token]) -> str:
    return " ".join([token.lower for token in tokens])


def _plain(char: str) -> str:
    category = unicodedata.category(char)
    tint = "\ufe00" <= char <= "\ufe0f" or "\U0001f3fb" <= char <= "\U0001f3ff"
    if tint or category == "Me" or (category == "Cf" and char != "\u200c"):
        return ""
    return f" {char} " if category[0] in "SPC" and not char.isascii() else char
