"""Typed text into sentences and tokens, the same however a keyboard dressed it up."""

import re
import unicodedata
from collections.abc import Container, Sequence
from typing import NamedTuple

_LOOKALIKES = {
    **dict.fromkeys("‘’‚ʼ´`", "'"),
    **dict.fromkeys("“”„«»「」", '"'),
    **dict.fromkeys("‐‑−", "-"),
    **dict.fromkeys("–—―", " - "),
    **dict.fromkeys("、،•·→➡►", ","),
    **dict.fromkeys("🤔❓❔🤷؟¿", "?"),
    **dict.fromkeys("❌🚫👎⛔✗✘✖☠💀", " not "),
    "。": ". ",
    "×": " x ",
    "\ufffd": "?",  # a letter was lost on the way
}
_EMOTICON = re.compile(r"(?<!\S)(?:[:;=]-?[()DPp/]|<3|\^_?\^)(?!\S)")
_LETTERS = r"[^\s!-/:-@\[-`{-~]+"
_TOKEN = re.compile(
    rf"(?i:(?:[a-z]\.){{2,}}|(?:mrs?|ms|dr|st|mt)\.)|{_LETTERS}(?:(?:'|-(?!\d)){_LETTERS})*|[^\s*_]"
)
_NUMBERING = re.compile(
    r"(?:^\W{0,2}|\s)(?:(?:guess |word )?#?\d\d?[.):]|[a-h]\))(?=\s*[^\W\d])", re.IGNORECASE
)
_CROSSED_OUT = re.compile(r"(?<=\s)-(?=[^\W\d])|^-(?=[^\W\d]+-\s)|~~(?=\w)")  # -word, ~~word~~
_SENTENCE_END = re.compile(
    r"(?<!\b[A-Za-z]\.)(?<!\b(?i:mr|ms|dr|st|mt)\.)(?<!\b(?i:mrs)\.)"
    r"(?<=[.!?])\s++(?!\d\W*$|\()(?=[^.!?])"
)
_BEFORE_CLUE = re.compile(
    r"(?i)(?:[,;]|(?<=stop)|(?<=done)) ++(?:and |then )*+"
    r"(?=(?:my |our )?(?:next |new )?clue\b[^.!?]{1,70}?(?:\d|one|two|three|four|five)\b)"
)
LONGEST_PHRASE = 8


class Token(NamedTuple):
    text: str
    lower: str
    start: int
    is_word: bool


def normalise(line: str) -> str:
    """Without emoji, invisible characters or typographic punctuation."""
    if not line.isascii():
        plain = (_LOOKALIKES.get(char) or _plain(char) for char in line)
        line = unicodedata.normalize("NFKC", "".join(plain))
    return " ".join(_EMOTICON.sub(" ", "".join(filter(_is_visible, line))).split())


def sentences(line: str) -> list[str]:
    if _NUMBERING.match(line):
        line = _NUMBERING.sub(", ", line).lstrip(", ")
    line = _CROSSED_OUT.sub("~", line)
    return [s for part in _SENTENCE_END.split(line) for s in _BEFORE_CLUE.split(part) if s]


def tokenise(sentence: str) -> list[Token]:
    return [
        Token(found[0], found[0].lower(), found.start(), len(found[0]) > 1 or found[0].isalnum())
        for found in _TOKEN.finditer(sentence)
    ]


def phrase_at(tokens: Sequence[Token], at: int, phrases: Container[str], spare: int = 0) -> int:
    """The length of the longest of `phrases` that starts at `at` and leaves `spare` tokens."""
    most = min(LONGEST_PHRASE, len(tokens) - at - spare)
    return next((n for n in range(most, 0, -1) if spelt(tokens[at : at + n]) in phrases), 0)


def spelt(tokens: Sequence[Token]) -> str:
    return " ".join([token.lower for token in tokens])


def _plain(char: str) -> str:
    category = unicodedata.category(char)
    if category == "Me" or "\ufe00" <= char <= "\ufe0f" or (category == "Cf" and char != "\u200c"):
        return ""
    return " " if category in ("So", "Sk", "Co", "Cs", "Cn") else char


def _is_visible(char: str) -> bool:
    return char >= " " or char == "\t"
