"""Whether moves in the answer to a question come on top of those that it proposed."""

import re
from collections.abc import Sequence
from itertools import takewhile

from games.inbound.reading.spans import Span
from games.inbound.reading.vocabulary import LAST, Lexicon, SpanKind
from games.rules import Guess, Move, Stop


def adds_to(
    asked: Sequence[Move], more: Sequence[Move], spans: Sequence[Span], lexicon: Lexicon
) -> bool:
    """Whether a firm yes goes on to further moves, rather than to others in their place."""
    firm = any(x.kind is SpanKind.YES and x.text.lower() not in lexicon.mild_yes for x in spans)
    joined = tuple(more) == (Stop(),) or _says_also(spans, lexicon)
    return firm and joined and _could_follow(asked, more)


def may_go_on(
    asked: Sequence[Move], more: Sequence[Move], spans: Sequence[Span], lexicon: Lexicon
) -> bool:
    """Whether a reply may take the proposed guesses for granted, or only agree to them.

    "And tiger too" has no yes, and "that'll do" may be one.
    """
    if not (more and any(isinstance(move, Guess) for move in asked) and _could_follow(asked, more)):
        return False
    shape = "".join(span.kind for span in spans if span.kind is not SpanKind.BREAK)
    if tuple(more) == (Stop(),) and not re.search("[jx]", shape):
        return not any(lexicon.firm_stop.search(span.text) for span in spans)
    return "y" not in shape and (bool(re.match("[gtn]*j", shape)) or _says_also(spans, lexicon))


def _says_also(spans: Sequence[Span], lexicon: Lexicon) -> bool:
    opening = takewhile(lambda span: not (span.word or span.clue), spans)
    joints = (*opening, *(span for span in spans if span.kind is SpanKind.SUFFIX))
    return any(span.text.lower() in lexicon.adding for span in joints) or _counts_on(spans, lexicon)


def _counts_on(spans: Sequence[Span], lexicon: Lexicon) -> bool:
    """Whether the first guess is written as a later one: "my second is tiger", "tiger 2nd"."""
    first = next((at for at, span in enumerate(spans) if span.word or span.clue), None)
    if first is None or spans[first].clue:
        return False
    leads = [span for span in spans[:first] if span.kind in (SpanKind.LEAD, SpanKind.LINK)]
    suffix = [span for span in spans[first + 1 : first + 2] if span.kind is SpanKind.SUFFIX]
    later = any(1 < lexicon.place_in(span.text) < LAST for span in (*leads, *suffix))
    return later or any(lexicon.goes_on.search(x.text) for x in leads if x.kind is SpanKind.LEAD)


def _could_follow(asked: Sequence[Move], more: Sequence[Move]) -> bool:
    new = not any(isinstance(move, Guess) and move in more for move in asked)
    return new and all(isinstance(move, Guess | Stop) for move in asked)


def amended(asked: Sequence[Move], more: Sequence[Move]) -> tuple[Move, ...]:
    order = {Guess: 0, Stop: 1}
    return tuple(sorted(dict.fromkeys((*asked, *more)), key=lambda move: order.get(type(move), 2)))
