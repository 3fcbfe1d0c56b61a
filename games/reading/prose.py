"""What finding a guess and finding a clue in free text have in common."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from games.reading.grammar import main_place
from games.reading.hints import hints_of
from games.reading.inputs import ReadingContext
from games.reading.results import Doubt
from games.reading.spans import Sentence, Span
from games.reading.vocabulary import SpanKind as K
from games.rules import Move

LEADS = (K.LEAD, K.FIRST_LEAD, K.EVERYDAY_LEAD, K.GUESS)
POSTSCRIPT = re.compile(r"(?i)p\.?[ -]?[sd]\b|edit\b")

_LONGEST_HEADING = 10  # spans, unless it ends with a colon


class LikelyMove(NamedTuple):
    """It is only ever asked about."""

    moves: tuple[Move, ...] = ()
    used: Sequence[Sentence] = ()
    doubt: Doubt | None = None  # a reason to ask that is better than the usual one
    problem: Doubt | None = None  # why there are no moves
    written_as_move: bool = False  # and not just mentioned


def letter_in(said: Sequence[Sentence], context: ReadingContext) -> list[Sentence]:
    """The sentences that were written for this mail: no signature, and no legal notice."""
    legal = {s.paragraph for s in said if hints_of(context.language).legal.search(s.text)}
    legal -= {s.paragraph for s in said if s.has(K.LEAD, K.AFFIRM, K.CLUE_LEAD) and s.is_known}
    said = [s for s in said if s.paragraph not in legal or (s.is_known and s is said[0])]
    letter, signed_in, main = [], None, main_place(said)
    for sentence in said:
        lower_case = len(re.findall(r"(?<!\S)[a-zß-ÿ]\w*(?![.@]\w)", sentence.text)) > 2
        if POSTSCRIPT.match(sentence.text) or (lower_case and sentence.paragraph != signed_in):
            signed_in = None  # an afterthought
        letter += [sentence] if sentence.place is main and signed_in is None else []
        brief = sentence.text.istitle() or len(sentence.spans) < 4
        if sentence.has(K.OWN_NAME) and (
            sentence.is_courtesy or (brief and sentence.spans[0].has(K.OWN_NAME))
        ):
            signed_in = sentence.paragraph
    return letter


def free_text(sentence: Sentence, left_out: Collection[Span] = ()) -> str:
    """Its text, with set phrases blanked out, since "no more" and "can't wait" deny nothing."""
    text = list(sentence.text)
    for span in sentence.spans:
        set_phrase = " " in span.text and not (span.clue or span.has(K.NO, K.NEVER))
        if set_phrase or span in left_out or span.has(K.WORD):
            text[span.start : span.end] = "_" * len(span.text)
    return "".join(text)


def clause_around(span: Span, sentence: Sentence, context: ReadingContext) -> tuple[str, str]:
    """What stands before and after the span, as far as the next mark or "but"."""
    text, edge = sentence.text, hints_of(context.language).new_clause
    before, after = text[max(0, span.start - 200) : span.start], text[span.end : span.end + 200]
    return edge.split(before)[-1], edge.split(after)[0]


def is_in_doubt(
    span: Span, sentence: Sentence, letter: Sequence[Sentence], context: ReadingContext
) -> bool:
    """Whether it is denied in its sentence or by a heading, or taken back further on.

    Earlier clauses do not count, as in "I'm not sure, but ranch", nor do later ones after a lead.
    """
    at, hints, text = letter.index(sentence), hints_of(context.language), free_text(sentence)
    before, after = clause_around(span, sentence, context)
    led = any(x.has(*LEADS, K.AFFIRM, K.CLUE_LEAD) and x.start < span.start for x in sentence.spans)
    start = span.start - len(before)
    near = [text[start : span.end + len(after)] if led else text[start:]]
    heading = next((s for s in reversed(letter[:at]) if not s.is_known), None)
    heads = heading and (heading.text.endswith(":") or len(heading.spans) < _LONGEST_HEADING)
    if heading and heads and sentence.is_known and not heading.text.endswith((".", "!", "?")):
        near.append(free_text(heading))
    later = letter[at + 1 :]
    near += [free_text(s) for s in later if POSTSCRIPT.match(s.text) and len(s.spans) < 20]
    taken_back = map(hints.taking_back.search, (text[span.start :], *map(free_text, later)))
    denied = map(context.lexicon.negation.search, near)
    says_no = (  # "Oh no, I'll take nature 3"
        clause[-1].has(K.NO) and all(x.has(K.FILLER, K.NO) for x in clause)
        for s in later
        for clause in s.clauses()
    )
    return bool(hints.dropped.search(before) or any(denied) or any(taken_back) or any(says_no))


def number_in(span: Span, context: ReadingContext) -> int | None:
    if span.clue:
        return span.clue.number
    return context.lexicon.number_of(span.text) if span.has(K.NUMBER) else None
