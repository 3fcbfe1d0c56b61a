"""The clue in free text: its one word and number."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import IntEnum, auto
from typing import NamedTuple

from games.languages.notation import plain
from games.reading.hints import hints_of
from games.reading.inputs import ReadingContext
from games.reading.prose import LikelyMove, clause_around, is_in_doubt, number_in
from games.reading.results import Doubt, Reason, names_of
from games.reading.spans import COURTESIES, END, Sentence, Span
from games.reading.vocabulary import SpanKind as K
from games.rules import Clue, fold

_MOST_SPANS = 500  # among which a word is paired with a number that stands elsewhere
_OPENING_QUOTE = re.compile(r"""(?:" ?|(?<!\w)')$""")
_Row = Sequence[tuple[Span, Sentence]]


class Prominence(IntEnum):
    NONE = 0
    FAINT = auto()  # "Dinner. That covers two of them."
    IN_PROSE = auto()  # "so it has to be dinner 2"
    STRESSED = auto()  # in capitals or quotation marks, or after "I'll say"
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
    if not found:
        return _no_clue(letter, context) if context.cluing else LikelyMove()
    prominence, clue, span, used = max(found, key=lambda candidate: candidate.prominence)
    names = tuple(dict.fromkeys(names_of(x.clue for x in found if x.prominence == prominence)))
    if names[1:] and prominence > Prominence.FAINT:
        return LikelyMove(problem=Doubt(Reason.TWO_CLUES, words=names))
    if is_in_doubt(span, used[0], letter, context):
        rivals = names_of(x.clue for x in found if x.prominence >= Prominence.STRESSED)
        words = tuple(dict.fromkeys((names[0], *rivals)))
        return LikelyMove(problem=Doubt(Reason.CLUE_IN_DOUBT, words=words))
    first, *rest = _content(letter)
    if rest == [span] and first.end + 1 == span.start and _is_a_word(first, context):
        return LikelyMove(problem=Doubt(Reason.SEVERAL_WORDS, f"{first.text} {clue.word}", names))
    after = used[0].spans[used[0].spans.index(span) + 1 :]
    if any(x.has(K.OPEN, K.MEANT_LEAD) for x in after[:2]):
        clue = replace(clue, meant=tuple(dict.fromkeys(x.word for x in after if x.word)))
    return LikelyMove((clue,), used, written_as_move=prominence >= Prominence.APART)


def candidates(
    said: Sequence[Sentence], context: ReadingContext, least: Prominence
) -> list[Candidate]:
    row = [(span, sentence) for sentence in said for span in sentence.spans]
    if context.over or not any(span.clue or span.has(K.NUMBER) for span, _ in row):
        return []
    alone, shouting = len(_content(said)) == 1, all(s.text.isupper() for s in said)
    found = []
    for at, (span, sentence) in enumerate(row):
        if span.clue or (at < _MOST_SPANS and _is_a_word(span, context)):
            prominence = Prominence(max(_prominence(row, at, context, shouting), alone))
            for number, its in _numbers_for(row, at, context) if prominence >= least else ():
                word = span.clue.word if span.clue else span.text
                if number <= 9 or alone or prominence is Prominence.ANNOUNCED:
                    found.append(Candidate(prominence, Clue(word, number), span, (sentence, its)))
                break
    return found


def _prominence(row: _Row, at: int, context: ReadingContext, shouting: bool) -> Prominence:
    (span, sentence), hints = row[at], hints_of(context.language)
    word, text = span.clue.word if span.clue else span.text, sentence.text[: span.start][-80:]
    earlier = [x for x, _ in row[max(0, at - 4) : at] if not x.has(K.PAUSE, K.ARTICLE)]
    previous, following = (
        (Span(END), *earlier)[-1],
        (*(x for x, _ in row[at + 1 : at + 2]), Span(END))[0],
    )
    opens, ends = (not fold(part) for part in clause_around(span, sentence, context))
    ends = ends or (span.has(K.CLUE) and following.has(*COURTESIES, K.MEANT_LEAD, K.AFFIRM))
    stressed = _OPENING_QUOTE.search(text) or (word.isupper() and word[2:] and not shouting)
    plausible = span.clue and word[1:] and plain(word) not in context.lexicon.counted

    if previous.has(K.CLUE_LEAD) or hints.about_a_clue.search(sentence.text[:300]):
        introduced = previous.has(K.CLUE_LEAD) or hints.introducing.search(text)
        if stressed or (introduced and (ends or span.clue)) or (opens and span.has(K.CLUE)):
            return Prominence.ANNOUNCED
    if opens and ends and plausible:
        return Prominence.APART
    if stressed or (span.clue and previous.has(K.LEAD)):
        return Prominence.STRESSED
    signs = (opens, span.has(K.CLUE), not _counts_something(row, at, context))
    if (plausible and sum(signs) > 1) or (span.clue and sentence.is_known):
        return Prominence.IN_PROSE
    by_itself = opens and not span.clue and following.has(K.PAUSE)
    return Prominence.FAINT if ends and (plausible or by_itself) else Prominence.NONE


def _counts_something(row: _Row, at: int, context: ReadingContext) -> bool:
    """True for the number in "baked 3 pies"."""
    following = (span for span, sentence in row[at + 1 : at + 2] if sentence is row[at][1])
    counting = hints_of(context.language).counting
    return any(_is_a_word(span, context) and not counting.match(span.text) for span in following)


def _numbers_for(row: _Row, at: int, context: ReadingContext) -> Iterator[tuple[int, Sentence]]:
    """Its own number, later ones that count nothing else, and earlier ones of its sentence."""
    if clue := row[at][0].clue:
        yield clue.number, row[at][1]
    order = (
        *range(at + 1, min(at + 25, len(row))),
        *(n for n in range(max(0, at - 25), at) if row[n][1] is row[at][1]),
    )
    for n in order:
        span, sentence = row[n]
        if span.has(K.CLUE) and (sentence.is_known or row[n - 1][0].text == ":"):
            return  # that number has a word of its own
        if (number := number_in(span, context)) is not None and not _counts_something(
            row, n, context
        ):
            yield number, sentence


def _no_clue(letter: Sequence[Sentence], context: ReadingContext) -> LikelyMove:
    """Completes a very short attempt, or names what it lacks."""
    spans = _content(letter)
    numbers = [n for span in spans if (n := number_in(span, context)) is not None]
    words = [span.text for span in spans if _is_a_word(span, context)]
    asked = next((move for move in context.asked_moves if isinstance(move, Clue)), None)
    if asked and len(numbers) == 1 and len(spans) < 8:
        return LikelyMove((Clue(asked.word, numbers[0]),), letter)  # "No, make it 3"
    if len(spans) == 2 and numbers and words == [spans[1].text]:
        return LikelyMove((Clue(words[0], numbers[0]),), letter)  # "3 salad"
    if len(spans) == 2 and hints_of(context.language).unlimited.search(spans[1].text):
        return LikelyMove(problem=Doubt(Reason.UNLIMITED, spans[0].text))
    lack = Reason.NO_WORD if numbers else Reason.NO_NUMBER
    attempt = len(spans) == 1 and (numbers or words) and not context.asked
    return LikelyMove(problem=Doubt(lack, spans[0].text) if attempt else None)


def _content(said: Sequence[Sentence]) -> list[Span]:
    return [x for s in said for x in s.spans if not x.has(*COURTESIES, K.CLUE_LEAD, K.MEANT_LEAD)]


def _is_a_word(span: Span, context: ReadingContext) -> bool:
    """Whether it is one that a clue could be, and not a mark or a small word."""
    lexicon, text = context.lexicon, span.text.lower()
    small = text in lexicon.small_words or lexicon.caution.fullmatch(text)
    return span.has(K.UNKNOWN, K.FIRST) and text.isalpha() and not small
