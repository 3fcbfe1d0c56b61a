"""The clue in free text: its one word and number."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import IntEnum, auto
from itertools import takewhile
from typing import NamedTuple

from games.inbound.reading.hints import hints_of
from games.inbound.reading.inputs import ReadingContext
from games.inbound.reading.prose import LikelyMove, clause_around, is_in_doubt, number_in
from games.inbound.reading.results import Doubt, Reason, names_of
from games.inbound.reading.spans import COURTESIES, END, Sentence, Span
from games.inbound.reading.vocabulary import SpanKind as K
from games.languages.notation import plain
from games.rules import Clue, fold

_MOST_SPANS = 500  # among which a word is paired with a number that stands elsewhere
_OPENING_QUOTE = re.compile(r"""(?:" ?|(?<!\w)')$""")
_Row = Sequence[tuple[Span, Sentence]]


class Prominence(IntEnum):
    FAINT = auto()  # "Dinner. That covers two of them."
    IN_PROSE = auto()  # "so it has to be dinner 2"
    STRESSED = auto()  # in capitals or quotation marks
    APART = auto()  # a clause of its own
    ANNOUNCED = auto()  # "My clue is"


class Candidate(NamedTuple):
    prominence: Prominence
    clue: Clue
    span: Span
    used: tuple[Sentence, Sentence]  # those of its word and of its number


def propose(letter: Sequence[Sentence], context: ReadingContext) -> LikelyMove:
    """Only the most prominent candidates count. Unless a clue is due, they must stand apart."""
    found = candidates(letter, context, Prominence.FAINT if context.cluing else Prominence.APART)
    highest = max((x.prominence for x in found), default=None)
    best = [x for x in found if x.prominence == highest]
    if not best:
        return _no_clue(letter, context) if context.cluing else LikelyMove()
    prominence, clue, span, used = best[0]
    rivals = [
        x.clue for x in used[0].spans if x.clue and x.has(K.CLUE) and prominence < Prominence.APART
    ]
    names = tuple(dict.fromkeys(names_of([*(x.clue for x in best), *rivals])))
    if names[1:] and prominence > Prominence.FAINT:
        return LikelyMove(problem=Doubt(Reason.TWO_CLUES, words=names))
    if is_in_doubt(span, used[0], letter, context):
        return LikelyMove(problem=Doubt(Reason.CLUE_IN_DOUBT, words=names[:1]))
    alone = sum(not sentence.is_courtesy for sentence in letter) == 1
    if alone and (phrase := _two_words(span, used[0], context)):
        return LikelyMove(problem=Doubt(Reason.SEVERAL_WORDS, phrase, names))
    spans = used[0].spans[used[0].spans.index(span) :]
    if any(x.has(K.OPEN, K.MEANT_LEAD) for x in spans[1:3]):
        clue = replace(clue, meant=tuple(dict.fromkeys(x.word for x in spans if x.word)))
    return LikelyMove((clue,), used, written_as_move=prominence >= Prominence.APART)


def before_clue(sentence: Sentence) -> Sentence:
    """The part of a sentence that comes before its clue."""
    spans = [*takewhile(lambda span: not (span.clue or span.has(K.CLUE_LEAD)), sentence.spans)]
    return replace(sentence, spans=spans, text=sentence.text[: spans[-1].end if spans else 0])


def candidates(
    said: Sequence[Sentence], context: ReadingContext, least: Prominence
) -> list[Candidate]:
    row = [(span, sentence) for sentence in said for span in sentence.spans]
    return [] if context.over else [x for x in _candidates(row, context) if x.prominence >= least]


def _candidates(row: _Row, context: ReadingContext) -> Iterator[Candidate]:
    if not any(span.clue or span.has(K.NUMBER) for span, _ in row):
        return
    shouting, led = all(span.text == span.text.upper() for span, _ in row), False
    alone = sum(not span.kinds & COURTESIES for span, _ in row) == 1
    for at, (span, sentence) in enumerate(row):
        word = span.clue.word if span.clue else span.text
        small = not fold(word) or word.lower() in context.lexicon.small_words
        if span.clue or (span.has(K.UNKNOWN) and not small and at < _MOST_SPANS):
            quoted = bool(_OPENING_QUOTE.search(sentence.text[: span.start][-3:]))
            stressed = quoted or (word.isupper() and len(word) > 2 and not shouting)
            prominence = _prominence(row, at, context, led=led, stressed=stressed)
            prominence = prominence or (Prominence.FAINT if alone else None)
            number, its = (span.clue.number, sentence) if span.clue else (0, None)
            number, its = (
                _number_near(row, at, context) if prominence and not its else (number, its)
            )
            if prominence and its and (number <= 9 or led or alone):
                yield Candidate(prominence, Clue(word, number), span, (sentence, its))
        led = span.has(K.CLUE_LEAD) or (led and span.has(K.PAUSE, K.ARTICLE))


def _prominence(
    row: _Row, at: int, context: ReadingContext, *, led: bool, stressed: bool
) -> Prominence | None:
    (span, sentence), hints, lexicon = row[at], hints_of(context.language), context.lexicon
    before, after = (bool(fold(text)) for text in clause_around(span, sentence, context))
    following = row[at + 1][0] if row[at + 1 : at + 2] else Span(END)
    ends = not after or following.has(*COURTESIES, K.MEANT_LEAD, K.LINK, K.AFFIRM)
    if led or hints.about_a_clue.search(sentence.text[:300]):
        introduced = led or hints.introducing.search(sentence.text[: span.start][-80:])
        if stressed or (introduced and (ends or span.clue)) or (span.has(K.CLUE) and not before):
            return Prominence.ANNOUNCED
    counts = span.clue and (plain(span.clue.word) in lexicon.counted or not span.clue.word[1:])
    if (span.has(K.CLUE) and ends and not before) or (
        span.clue and not (counts or before or after)
    ):
        return Prominence.APART
    if stressed:
        return Prominence.STRESSED
    set_off = ends or not before or following.text.lower() in lexicon.small_words
    if (span.has(K.CLUE) and set_off) or (span.clue and at and row[at - 1][0].has(K.LEAD)):
        return Prominence.IN_PROSE
    if span.clue:
        return Prominence.FAINT if ends and not counts else None
    return Prominence.FAINT if not (before or after or following.has(K.LINK)) else None


def _number_near(row: _Row, at: int, context: ReadingContext) -> tuple[int, Sentence | None]:
    """The next number that may be a clue's, or else an earlier one of the same sentence."""
    earlier = (pair for pair in row[max(0, at - 25) : at] if pair[1] is row[at][1])
    for span, sentence in (*row[at + 1 : at + 25], *earlier):
        if span.has(K.CLUE) and sentence.is_known:
            break
        if (number := number_in(span, context)) is not None and number <= 9:
            after = clause_around(span, sentence, context)[1]
            if not fold(after) or hints_of(context.language).counting.match(after.lstrip()):
                return number, sentence
    return 0, None


def _two_words(span: Span, sentence: Sentence, context: ReadingContext) -> str:
    """The clue's words, in a sentence such as "green salad 3"."""
    others = [x for x in sentence.spans if x is not span and not x.has(K.PAUSE, K.CLUE_LEAD)]
    if not span.clue or len(others) != 1 or others[0].end + 1 != span.start:
        return ""
    word, lexicon = others[0].text, context.lexicon
    talk = word.lower() in lexicon.small_words or lexicon.caution.search(word) or not word.isalpha()
    return f"{word} {span.clue.word}" if others[0].has(K.UNKNOWN, K.FIRST) and not talk else ""


def _no_clue(letter: Sequence[Sentence], context: ReadingContext) -> LikelyMove:
    """Completes a very short attempt, or names what it lacks."""
    spans = [
        x for s in letter for x in s.spans if not x.has(*COURTESIES, K.CLUE_LEAD, K.MEANT_LEAD)
    ]
    numbers = [n for span in spans if (n := number_in(span, context)) is not None]
    words = [span.text for span in spans if span.has(K.UNKNOWN) and fold(span.text)]
    asked = next((move for move in context.asked_moves if isinstance(move, Clue)), None)
    if asked and len(numbers) == 1 and len(spans) < 8:
        return LikelyMove((Clue(asked.word, numbers[0]),), letter)  # "No, make it 3"
    if len(spans) == 2 and numbers and words == [spans[1].text]:
        return LikelyMove((Clue(words[0], numbers[0]),), letter)  # "3 salad"
    if len(spans) == 2 and hints_of(context.language).unlimited.search(spans[1].text):
        return LikelyMove(problem=Doubt(Reason.UNLIMITED, spans[0].text))
    if len(spans) == 1 and (numbers or words) and not context.asked:
        return LikelyMove(
            problem=Doubt(Reason.NO_WORD if numbers else Reason.NO_NUMBER, spans[0].text)
        )
    return LikelyMove()
