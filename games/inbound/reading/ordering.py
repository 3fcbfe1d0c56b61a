"""The order that a reply gives its guesses, which need not be the order that they stand in."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from games.inbound.reading.inputs import ReadingContext
from games.inbound.reading.results import Doubt, Reason
from games.inbound.reading.spans import Sentence, Span
from games.inbound.reading.vocabulary import LAST, Lexicon, SpanKind

_MAY_GIVE_A_PLACE = (SpanKind.LINK, SpanKind.LEAD, SpanKind.SUFFIX, SpanKind.UNKNOWN)
_MOST_UNKNOWN = 2  # spans beside a place, in a clause that is about guessing and no chat
_Clause = list[Span | int]  # its words and links, and the places that it gives


def doubts(
    said: Sequence[Sentence], guesses: Sequence[Span], context: ReadingContext
) -> Iterator[Doubt]:
    """Guesses are played as they stand, so "moon, and start with tiger" is asked about."""
    lexicon, words = context.lexicon, [*dict.fromkeys(span.word for span in guesses if span.word)]
    numbered_late = re.match("[^dw]*w[^d]*d", "".join(sentence.shape for sentence in said))
    if numbered_late or not _fits(words, _places(said, words, lexicon), context):
        yield Doubt(Reason.ODD_FORM)
    for span in guesses:
        if span.kind is SpanKind.LEAD:  # "My two guesses are moon, tiger and rose"
            counts = {lexicon.number_of(part) for part in span.text.split()}
            if counts - {None, len(words)}:
                yield Doubt(Reason.ODD_FORM)
        elif span.kind is SpanKind.SUFFIX and len(words) == 1:  # "Lunch first", "March 3rd"
            place = _place(span, lexicon)
            if place > 1 or (place and " " not in span.text):
                yield Doubt(Reason.ODD_FORM)


def as_meant(said: Sequence[Sentence], words: Sequence[str], context: ReadingContext) -> list[str]:
    """Each word in the place that it is given, and the others as they were written."""
    places = _places(said, words, context.lexicon)
    if _fits(words, places, context):
        return list(words)
    ordered, free = [word for word in words if word not in places], 0
    for word in sorted(filter(places.__contains__, words), key=places.__getitem__):
        free = max(free, places[word] - 1)
        ordered.insert(free, word)
        free += 1
    return ordered


def _fits(words: Sequence[str], places: dict[str, int], context: ReadingContext) -> bool:
    """A later mail of a turn may count on from the guesses that were made."""
    given = [(at, places[word]) for at, word in enumerate(words, 1) if word in places]
    ahead = {place - at for at, place in given if place != LAST}
    counted = ahead <= {0} or (context.may_stop and len(ahead) == 1 and min(ahead) > 0)
    ended = all(at == len(words) for at, place in given if place == LAST)
    return len(words) < 2 or (counted and ended)


def _places(said: Sequence[Sentence], words: Sequence[str], lexicon: Lexicon) -> dict[str, int]:
    spans = [span for sentence in said for span in sentence.spans]
    numbers = [lexicon.number_of(span.text) or 0 for span in spans if span.kind is SpanKind.NUMBER]
    if sorted(numbers) == list(range(1, len(words) + 1)) != numbers:
        return dict(zip(words, numbers, strict=True))  # "2. piano, 1. doll"
    places: dict[str, int] = {}
    waiting, latest = 0, ""
    for clause in _clauses(said, words, lexicon):
        unplaced: list[str] = []
        for at, item in enumerate(clause):
            if isinstance(item, int) and unplaced and _looks_back(clause, at):
                places |= dict.fromkeys(unplaced, item)
                unplaced = []
            elif isinstance(item, int):
                waiting = item
            elif item.word and waiting:
                places[item.word], latest = waiting, item.word
                waiting = LAST if waiting == LAST and _has_a_word(clause[at + 1 :]) else 0
            elif item.word:
                unplaced.append(latest := item.word)
    return places | ({latest: waiting} if waiting and latest else {})


def _clauses(said: Sequence[Sentence], words: Sequence[str], lexicon: Lexicon) -> Iterator[_Clause]:
    for sentence in said:
        for _, run in groupby(sentence.spans, lambda span: span.kind is SpanKind.BREAK):
            placed = [(span, _place(span, lexicon)) for span in run]
            unknown = sum(span.kind is SpanKind.UNKNOWN and not place for span, place in placed)
            guessing = any(span.word in words for span, _ in placed)
            chat = unknown > (_MOST_UNKNOWN if guessing else 0)
            yield [
                span if chat or not place else place
                for span, place in placed
                if place or span.word in words or span.kind in (SpanKind.LINK, SpanKind.LEAD)
            ]


def _place(span: Span, lexicon: Lexicon) -> int:
    return lexicon.place_in(span.text) if span.kind in _MAY_GIVE_A_PLACE else 0


def _looks_back(clause: _Clause, at: int) -> bool:
    """True in "moon first and tiger second", and false in "moon and first tiger"."""
    if not _has_a_word(clause[at + 1 :]):
        return True
    joined = not _has_a_word(clause[at + 1 : at + 2])
    return _has_a_word(clause[at - 1 : at]) and (joined or isinstance(clause[-1], int))


def _has_a_word(items: _Clause) -> bool:
    return any(isinstance(item, Span) and item.word for item in items)
