"""The order that a reply gives its guesses, which need not be the order that they stand in."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from games.inbound.reading.inputs import ReadingContext
from games.inbound.reading.results import Doubt, Reason
from games.inbound.reading.spans import Sentence, Span
from games.inbound.reading.vocabulary import LAST, Lexicon, SpanKind
from games.rules import Guess

_MAY_GIVE_A_PLACE = (SpanKind.LINK, SpanKind.LEAD, SpanKind.SUFFIX, SpanKind.UNKNOWN)
_END_A_CLAUSE = (SpanKind.BREAK, SpanKind.OPEN, SpanKind.CLOSE)
_PLACE = "#"  # among the letters of `SpanKind`


class _Clause(NamedTuple):
    spans: list[Span]
    shape: str  # a letter for each span


def doubts(
    said: Sequence[Sentence], guesses: Sequence[Span], context: ReadingContext
) -> Iterator[Doubt]:
    """Guesses are played as they stand, so "moon, and start with tiger" is asked about."""
    if not guesses:
        return
    lexicon, shape = context.lexicon, "".join(sentence.shape for sentence in said)
    own = [*dict.fromkeys(span.word for span in guesses if span.word)]
    agreed = [move.word for move in context.asked_moves if isinstance(move, Guess) and "y" in shape]
    words = [*dict.fromkeys((*agreed, *own))]
    clauses = [*_clauses(said, words, lexicon)]
    places = _places(clauses, words, lexicon)
    numbered_late = re.match("[^dw]*w[^d]*d", shape)
    if numbered_late or not _fits(words, places, context):
        yield Doubt(Reason.ODD_FORM)

    leads = (span.text.split() for span in guesses if span.kind is SpanKind.LEAD)
    if {lexicon.number_of(part) for lead in leads for part in lead} - {None, len(own)}:
        yield Doubt(Reason.ODD_FORM)  # "My two guesses are moon, tiger and rose"

    ordinals = [x for x in guesses if x.kind is SpanKind.SUFFIX and _is_an_ordinal(x, lexicon)]
    talk = len(words) == 1 and "s" not in shape  # "Lunch first", "March 3rd"
    partial = len(places) < len(words) and (  # "tiger 2nd, moon", "moon first tiger"
        any(lexicon.place_in(span.text) not in (1, LAST) for span in ordinals)
        or any(f"w{_PLACE}w" in clause.shape for clause in clauses)
    )
    if ordinals and (talk or partial):
        yield Doubt(Reason.ODD_FORM)
    for spans, letters in clauses:
        if letters.startswith(f"w{_PLACE}") and spans[0].word not in (*places, words[0]):
            yield Doubt(Reason.ODD_FORM)  # "moon, tiger to start"


def as_meant(said: Sequence[Sentence], words: Sequence[str], context: ReadingContext) -> list[str]:
    """Each word in the place that it is given, and the others as they were written."""
    clauses = [*_clauses(said, words, context.lexicon)]
    places = _places(clauses, words, context.lexicon)
    given = [places[word] for word in words if word in places]
    shape = "".join(clause.shape for clause in clauses)
    # In "first moon and tiger, second ranch", the places count groups.
    rising = re.match(f"[^w]*{_PLACE}", shape) and given == sorted(given)
    if _fits(words, places, context) or (rising and words[0] in places):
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
    last = [places.get(word) == LAST for word in words]
    return len(words) < 2 or (counted and last == sorted(last))


def _places(clauses: Sequence[_Clause], words: Sequence[str], lexicon: Lexicon) -> dict[str, int]:
    spans = [span for clause in clauses for span in clause.spans]
    numbers = [lexicon.number_of(span.text) or 0 for span in spans if span.kind is SpanKind.NUMBER]
    if sorted(numbers) == list(range(1, len(words) + 1)) != numbers:
        return dict(zip(words, numbers, strict=True))  # "2. piano, 1. doll"
    places: dict[str, int] = {}
    waiting, latest, shape = 0, "", ""
    for spans, shape in clauses:
        unplaced: list[str] = []
        for at, (span, letter) in enumerate(zip(spans, shape, strict=True)):
            place = lexicon.place_in(span.text) if letter == _PLACE else 0
            if place and unplaced and _looks_back(shape[:at], shape[at + 1 :], place):
                if _is_an_ordinal(span, lexicon) or re.fullmatch("y*j+w", shape[:at]):
                    places |= dict.fromkeys(unplaced, place)
                unplaced = []
            elif place or letter == SpanKind.STOP:
                waiting = place
            elif letter == SpanKind.WORD:
                latest = span.word
                places |= {latest: waiting} if waiting else {}
                unplaced += [] if waiting else [latest]
                waiting = LAST if waiting == LAST else 0  # "Finally, moon, tiger"
    if latest and shape == _PLACE and spans[0].kind is not SpanKind.LEAD:
        places[latest] = waiting  # "moon, tiger, first"
    return places


def _clauses(said: Sequence[Sentence], words: Sequence[str], lexicon: Lexicon) -> Iterator[_Clause]:
    """A clause that is talk, as "moon from last time" is, gives no place."""
    for sentence in said:
        for ends, run in groupby(_unbracketed(sentence.spans), lambda x: x.kind in _END_A_CLAUSE):
            spans = [span for span in run if not ends and span.word in ("", *words)]
            shape = "".join(
                _PLACE if x.kind in _MAY_GIVE_A_PLACE and lexicon.place_in(x.text) else x.kind
                for x in spans
            )
            # "Commence par fleur" and "but knight first" are no talk.
            opening = re.fullmatch(f"(u{_PLACE}w|{_PLACE}uw|uw{_PLACE})[^u]*", shape)
            first = opening and lexicon.place_in(spans[shape.index(_PLACE)].text) == 1
            if SpanKind.UNKNOWN in shape and not first:
                shape = shape.replace(_PLACE, SpanKind.UNKNOWN)
            if spans:
                yield _Clause(spans, shape)


def _unbracketed(spans: list[Span]) -> list[Span]:
    """Reads "moon (2nd)" as "moon 2nd"."""
    found = re.finditer("w<[jzu]>", "".join(span.kind for span in spans))
    brackets = {at for match in found for at in (match.start() + 1, match.end() - 1)}
    return [span for at, span in enumerate(spans) if at not in brackets]


def _looks_back(before: str, after: str, place: int) -> bool:
    """True in "moon first and tiger second", and false in "moon and first tiger"."""
    if not re.search("[ws]", after):
        return True
    return before.endswith("w") and (place == 1 or after[0] != "w" or after.endswith(_PLACE))


def _is_an_ordinal(span: Span, lexicon: Lexicon) -> bool:
    return bool(lexicon.place_in(span.text)) and not lexicon.to_start.search(span.text)
