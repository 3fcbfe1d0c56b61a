"""A team's own word list, read as people paste or save it."""

from dataclasses import dataclass

from games.rules.spelling import fold
from games.words.decoding import BadList, decode
from games.words.entries import entries

__all__ = ["LONGEST_WORD", "MAX_BYTES", "MAX_WORDS", "MIN_WORDS", "BadList", "Reading", "read_list"]

MIN_WORDS = 25
MAX_WORDS = 5000
MAX_BYTES = 500_000
LONGEST_WORD = 30

_HEADINGS = frozenset({"word", "words", "wordlist"})


@dataclass(frozen=True)
class Reading:
    words: tuple[str, ...]
    """The distinct entries, in capitals, in the order given."""
    repeats: tuple[str, ...]
    """Entries left out because an earlier one is the same word; each spelling once."""
    skipped: tuple[str, ...]
    """Entries left out because they are headings, or have no letter or digit."""


def read_list(data: bytes | str) -> Reading:
    """Raises BadList, naming the cause, for a list that cannot be played with."""
    words: dict[str, str] = {}
    repeats: dict[str, None] = {}
    skipped: dict[str, None] = {}
    for line, entry in entries(_text(data)):
        key = fold(entry)
        is_heading = entry.endswith((":", "：")) or (not words and key in _HEADINGS)
        if is_heading or not any(letter.isalnum() for letter in key):
            skipped[_shorten(entry)] = None
        elif len(entry) > LONGEST_WORD:
            raise BadList(
                f"Line {line} has an entry of more than {LONGEST_WORD} characters: "
                f"{_shorten(entry)} Put each word on its own line, or commas between them."
            )
        elif "\ufffd" in entry:
            raise BadList(
                f"Line {line} has a letter that was lost when the list was saved: {entry}. "
                "Correct it, and save the list as UTF-8."
            )
        elif key in words:
            repeats[entry] = None
        elif len(words) == MAX_WORDS:
            raise BadList(f"The list has more than {MAX_WORDS:,} different words, the limit.")
        else:
            words[key] = entry
    if len(words) < MIN_WORDS:
        raise BadList(
            f"A board needs at least {MIN_WORDS} different words, and the list has {len(words)}. "
            "Put each word on its own line, or commas between them."
        )
    return Reading(tuple(words.values()), tuple(repeats), tuple(skipped))


def _text(data: bytes | str) -> str:
    if len(data) > MAX_BYTES or (
        isinstance(data, str) and len(data.encode(errors="replace")) > MAX_BYTES
    ):
        raise BadList(f"The list is larger than {MAX_BYTES // 1000} KB, the limit.")
    return data if isinstance(data, str) else decode(data)


def _shorten(entry: str) -> str:
    return entry if len(entry) <= LONGEST_WORD else entry[:LONGEST_WORD] + "…"
