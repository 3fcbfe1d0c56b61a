"""Labels each stretch of a sentence: a board word, a phrase of the grammar, or something else."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import OSA

from games.inbound.reading.situation import Situation
from games.inbound.reading.tokens import Token, phrase_at, spelt
from games.inbound.reading.vocabulary import NUMBERS, PHRASES, Kind
from games.rules.referee import is_english
from games.rules.spelling import fold

_LONGEST_ENTRY = 7  # tokens
_LONGEST_SLIP = 40  # characters
_SILENT = frozenset("\"'#@\\^{}")
_INSIDE_AN_ENTRY = frozenset("-.&'/")


class Item(NamedTuple):
    kind: Kind
    text: str  # as typed
    word: str = ""  # the board word that it is, or is nearest to
    also: Kind | None = None  # what else a board word could be here


def scan(tokens: Sequence[Token], situation: Situation) -> list[Item]:
    return _mend_typos(list(_items(tokens, situation)), situation)


def _items(tokens: Sequence[Token], situation: Situation) -> Iterator[Item]:
    at = 0
    while at < len(tokens):
        token = tokens[at]
        if not token.is_word:
            if token.text not in _SILENT:
                yield Item(_punctuation(token.text), token.text)
            at += 1
            continue
        word, word_length = _entry_at(tokens, at, situation)
        phrase_length = phrase_at(tokens, at, PHRASES)
        length = max(word_length, phrase_length, 1)
        text = " ".join(t.text for t in tokens[at : at + length])
        kind = PHRASES[spelt(tokens[at : at + length])] if phrase_length == length else None
        if word_length == length and (kind is None or word in situation.open_words):
            # "rain bow" is asked about, and so is ICE CREAM on a board that also has ICE.
            split = length > 1 and (word.isalpha() or fold(token.text) in situation.spellings)
            yield Item(Kind.TYPO if split else Kind.WORD, text, word, kind)
        elif kind:
            yield Item(kind, text)
        else:
            yield from _unknown(token, situation)
        at += length


def _punctuation(mark: str) -> Kind:
    return {"?": Kind.HEDGE, "/": Kind.OR, "~": Kind.HEDGE}.get(mark, Kind.BREAK)


def _entry_at(tokens: Sequence[Token], at: int, situation: Situation) -> tuple[str, int]:
    """The longest board entry that starts here, and how many tokens it takes."""
    best, letters = ("", 0), ""
    for length, token in enumerate(tokens[at : at + _LONGEST_ENTRY], 1):
        if not token.is_word and token.text not in _INSIDE_AN_ENTRY:
            break
        letters += fold(token.text)
        word = situation.spellings.get(letters) if token.is_word else None
        contraction = "'" in token.text and word and "'" not in word  # "we'll" is not WELL
        if word and not contraction:
            best = word, length
    return best


def _unknown(token: Token, situation: Situation) -> Iterator[Item]:
    parts = [situation.spellings.get(fold(part)) for part in token.text.split("-")]
    if len(parts) > 1 and all(parts):
        yield from (Item(Kind.WORD, part, part) for part in filter(None, parts))
    elif token.text.isdecimal() or token.lower in NUMBERS:
        yield Item(Kind.NUMBER, token.text)
    elif fold(token.text) in situation.own_names | situation.other_names:
        yield Item(Kind.SOCIAL, token.text)
    else:
        yield Item(Kind.OTHER, token.text)


def _mend_typos(items: list[Item], situation: Situation) -> list[Item]:
    """A real word counts as a slip only in a list, never in a sentence."""
    items = list(_mend_pairs(items, situation))
    wordy = [item.kind in (Kind.OTHER, Kind.NUMBER, Kind.NOT) for item in items]
    in_prose = any(one and other for one, other in pairwise(wordy))
    for at, item in enumerate(items):
        if item.kind is not Kind.OTHER or len(item.text) > _LONGEST_SLIP:
            continue
        typed = fold(item.text)
        real = is_english(item.text.lower()) or "'" in item.text
        if (real and in_prose) or typed in situation.clues:
            continue
        if nearest := _nearest(typed, real, situation):
            items[at] = Item(Kind.TYPO, item.text, nearest)
        elif not real and OSA.distance(typed, "stop") == 1:
            items[at] = Item(Kind.TYPO, item.text, also=Kind.STOP)
    return items


def _mend_pairs(items: list[Item], situation: Situation) -> Iterator[Item]:
    """Slips in an entry of two words: "ice craem"."""
    entries = [word for word in situation.open_words if " " in word]
    rest = items[::-1]
    while rest:
        item = rest.pop()
        if entries and rest and item.kind is rest[-1].kind is Kind.OTHER:
            text = f"{item.text} {rest[-1].text}"
            if near := [e for e in entries if OSA.distance(fold(text), fold(e)) == 1]:
                item = Item(Kind.TYPO, text, near[0])
                rest.pop()
        yield item


def _nearest(typed: str, real: bool, situation: Situation) -> str:
    """The one open word that `typed` is a slip for, if there is just one."""
    allowed = 0 if len(typed) < 3 else 1 if real or len(typed) < 6 else 2

    def distance(word: str) -> int:
        spelling = fold(word)
        part = typed in map(fold, word.split()) or (len(typed) > 3 and spelling.startswith(typed))
        inflected = typed.removesuffix("es") == spelling
        return min(allowed, 1) if part or inflected else OSA.distance(typed, spelling)

    ranked = sorted((distance(word), word) for word in situation.open_words)
    if not allowed or not ranked or ranked[0][0] > allowed:
        return ""
    return "" if ranked[1:] and ranked[1][0] == ranked[0][0] else ranked[0][1]
