"""The guesses in free text: the open words that it names, in the order written."""

from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from games.inbound.reading.hints import hints_of
from games.inbound.reading.inputs import ReadingContext
from games.inbound.reading.prose import LEADS, LikelyMove, is_in_doubt
from games.inbound.reading.results import Doubt, Reason
from games.inbound.reading.spans import END, Sentence, Span
from games.inbound.reading.vocabulary import PLACES
from games.inbound.reading.vocabulary import SpanKind as K
from games.rules import Guess, Move, Stop, fold

_MOST_MENTIONS = 30
_MOST_SLIPS = 40  # words of a sentence that are checked for one


class Mention(NamedTuple):
    span: Span
    sentence: Sentence
    chosen: bool  # its sentence is set out as a move
    in_passing: bool  # as in "I was in the garden"


def mentions(said: Sequence[Sentence], context: ReadingContext) -> list[Mention]:
    """Each place where a guesser names an open word, or misspells one."""
    found, shouting = [], all(sentence.text.isupper() for sentence in said)
    for sentence in said if context.guessing else ():
        spans = _corrected(sentence, context)
        if not (named := [span for span in spans if span.word in context.open_words]):
            continue
        clean = not any(span.has(K.UNKNOWN) and span.text != "?" for span in spans)
        capitals = not shouting and any(span.text.isupper() for span in named)
        led = any(span.has(*LEADS, K.AFFIRM) and span.start < named[-1].start for span in spans)
        listed = spans[0] is named[0] and all(span.has(K.PAUSE, K.OPEN) for span in spans[1:2])
        passing = not (capitals or any(_stands_out(span, sentence, context) for span in named))
        found += [
            Mention(span, sentence, clean or led or capitals or listed, passing) for span in named
        ]
    return found


def propose(letter: Sequence[Sentence], context: ReadingContext) -> LikelyMove:
    named = mentions(letter, context)
    picks = [m for m in named if not m.in_passing] or [m for m in named if m.chosen]
    if chosen := [pick.sentence for pick in picks if pick.chosen]:
        # What is named before the move, or in another paragraph, is news.
        start, paragraphs = letter.index(chosen[0]), {sentence.paragraph for sentence in chosen}
        picks = [
            m for m in picks if m.sentence in letter[start:] and m.sentence.paragraph in paragraphs
        ]
    if not picks:
        return _no_guess(letter, context)
    used = [*dict.fromkeys(pick.sentence for pick in picks)]
    passes = picks[-1].span.has(K.STOP) and (picks[1:] or context.may_stop)  # "ranch, pass"
    passes = passes and not any(x.has(K.STOP) and not x.word for x in used[-1].spans)
    picks = picks[:-1] if passes else picks
    words = tuple(dict.fromkeys(pick.span.word for pick in picks))
    if problem := _problem(picks, letter, context):
        return LikelyMove(problem=Doubt(problem, words=words))

    ends = [sentence for sentence in letter[letter.index(used[0]) :] if stops(sentence, context)]
    moves: tuple[Move, ...] = (*map(Guess, words), *[Stop()] * bool(ends or passes))
    doubts = [Doubt(Reason.TYPO, p.span.text, (p.span.word,)) for p in picks if not p.span.kinds]
    doubts += [Doubt(Reason.LEFT_OUT, text) for s in used if (text := _stray_word(s, context))]
    return LikelyMove(moves, [*used, *ends], next(iter(doubts), None), None, bool(chosen))


def stops(sentence: Sentence, context: ReadingContext) -> bool:
    """Whether it ends the turn, by a clause of its own or by words that mean nothing else."""
    hints, spans = hints_of(context.language), sentence.spans
    if found := hints.stopping.search(sentence.text):
        before = hints.new_clause.split(sentence.text[: found.start()])[-1]
        if not (
            context.asked_moves and any(x.has(K.YES) and x.start == found.start() for x in spans)
        ):
            return not context.lexicon.negation.search(before)
    return any(
        span.has(K.STOP)
        and not (span.word or any(x.has(K.UNKNOWN, K.NO) for x in _beside(spans, at)))
        for at, span in enumerate(spans)
    )


def _no_guess(letter: Sequence[Sentence], context: ReadingContext) -> LikelyMove:
    may_stop = context.may_stop or any(isinstance(move, Guess) for move in context.asked_moves)
    if ends := [sentence for sentence in letter if may_stop and stops(sentence, context)]:
        return LikelyMove((Stop(),), ends)
    said = [sentence for sentence in letter if not sentence.is_courtesy]
    stray = len(said) == 1 and not context.asked and _stray_word(said[0], context)
    return LikelyMove(problem=Doubt(Reason.NOT_ON_BOARD, stray) if stray else None)


def _problem(
    picks: Sequence[Mention], letter: Sequence[Sentence], context: ReadingContext
) -> Reason | None:
    """Why the words cannot be proposed as they stand."""
    if picks[_MOST_MENTIONS:] or any(
        is_in_doubt(pick.span, pick.sentence, letter, context) for pick in picks
    ):
        return Reason.NOT_CHOSEN
    words = [*dict.fromkeys(pick.span.word for pick in picks)]
    picked = {(pick.sentence, pick.span.start): pick.span for pick in picks}
    used = dict.fromkeys(pick.sentence for pick in picks)
    row = [
        picked.get((sentence, span.start), span._replace(word=""))
        for sentence in used
        for span in (*sentence.spans, Span(END, start=-1))
    ]
    if not words[1:]:
        return None
    for one, other in pairwise(at for at, span in enumerate(row) if span.word):
        between = [span for span in row[one + 1 : other] if not span.has(K.PAUSE)]
        if between and all(span.has(K.STOP) for span in between):
            return Reason.AFTER_STOP
        adds = row[other + 1].has(K.ALSO) or any(x.has(K.LINK, *PLACES) for x in between)
        settles = any(span.has(K.LEAD) for span in between) and not (
            adds or row[one - 1].has(K.LEAD)
        )
        if settles or any(span.text == "?" for span in between):
            return Reason.NOT_CHOSEN  # "Piano, doll. I'll go with ranch"
    text = " ".join("§" if span.word else span.text for span in row if not span.has(K.ARTICLE))
    misplaced = (_is_misplaced(row, at, words, context) for at in range(len(row)))
    return (
        Reason.WHICH_ORDER if context.lexicon.rearranging.search(text) or any(misplaced) else None
    )


def _is_misplaced(
    row: Sequence[Span], at: int, words: Sequence[str], context: ReadingContext
) -> bool:
    """Whether this span gives a word another place than the one in which it is first named."""
    span = row[at]
    places = [n for n, kind in enumerate(PLACES) if span.has(kind)]
    places += [0] * span.has(K.FIRST_LEAD) + [len(words) - 1] * span.has(K.LAST)
    if not places:
        return False
    before = [x.word for x in row[max(0, at - 2) : at] if not x.has(K.OPEN)][-1:]
    if (span.has(K.NUMBER) and not row[at - 1].has(K.OPEN)) or (
        span.has(K.LAST) and row[at + 1].word
    ):
        before = []  # "1. moon 2. tiger", or "moon finally tiger"
    after = [x.word for x in takewhile(lambda x: not x.has(K.LINK), row[at + 1 : at + 5])]
    placed = next(filter(None, (*before, *after, *(x.word for x in row[:at][::-1][:3]))), None)
    counts_on = (
        placed == words[0] and (context.may_stop or context.asked_moves) and not span.has(K.LAST)
    )
    return placed is not None and words.index(placed) not in places and not counts_on


def _stands_out(span: Span, sentence: Sentence, context: ReadingContext) -> bool:
    earlier = [x for x in sentence.spans if x.start < span.start and not x.has(K.ARTICLE, K.PAUSE)]
    if earlier and earlier[-1].has(*LEADS):
        return True
    if span.has(K.NAMELIKE, K.HOMONYM) and not (span.has(K.STOP) and sentence.is_known):
        return False
    return not hints_of(context.language).in_passing.search(sentence.text[: span.start][-40:])


def _corrected(sentence: Sentence, context: ReadingContext) -> list[Span]:
    """Takes a slip of the keyboard for its word. Outside a list, a real word is no slip."""
    spans = [part for span in sentence.spans for part in _unhyphenated(span, context)]
    unknown = [at for at, span in enumerate(spans) if span.has(K.UNKNOWN)][:_MOST_SLIPS]
    is_a_list = all(_is_listed(spans, at) for at in unknown)
    for at in unknown:
        span, typed = spans[at], fold(spans[at].text)
        both = at - 1 in unknown and _nearest(fold(spans[at - 1].text) + typed, 1, context)
        if both and " " in both:  # "ice creem"
            spans[at - 1] = spans[at - 1]._replace(kinds=frozenset([K.FILLER]))
            spans[at] = span._replace(kinds=frozenset(), word=both)
        elif 3 <= len(typed) < 30 and typed not in context.lexicon.small_words:
            real = context.is_word(span.text)
            most = 2 if len(typed) > 5 and not real else 1
            joins = len(typed) < 4 and sum(bool(x.word) for x in _beside(spans, at)) == 2
            if (is_a_list or not real) and not joins and (word := _nearest(typed, most, context)):
                spans[at] = span._replace(kinds=frozenset(), word=word)
    return spans


def _unhyphenated(span: Span, context: ReadingContext) -> list[Span]:
    """Splits "ranch-doll"."""
    parts = span.text.split("-") if span.has(K.UNKNOWN) else []
    words = [context.spellings.get(fold(part), "") for part in parts]
    if len(parts) < 2 or not all(words):
        return [span]
    return [Span(frozenset([K.WORD]), word.lower(), span.start, word) for word in words]


def _nearest(typed: str, most: int, context: ReadingContext) -> str:
    near = process.extract(typed, list(context.spellings), scorer=OSA.distance, score_cutoff=most)
    words = {context.spellings[spelling] for spelling, _, _ in near}
    return words.pop() if len(words) == 1 else ""


def _stray_word(sentence: Sentence, context: ReadingContext) -> str:
    """The one word of a list that is not on the board."""
    spans = _corrected(sentence, context)
    strays = [at for at, span in enumerate(spans) if span.has(K.UNKNOWN)]
    listed = len(strays) == 1 and spans[strays[0]].text.isalpha() and _is_listed(spans, strays[0])
    return spans[strays[0]].text if listed else ""


def _is_listed(spans: Sequence[Span], at: int) -> bool:
    led = at > 0 and spans[at - 1].has(*LEADS)
    neighbours = _beside(spans, at)[led:]
    return all(x.word or x.has(K.PAUSE, K.BULLET, K.LINK, K.STOP) for x in neighbours)


def _beside(spans: Sequence[Span], at: int) -> tuple[Span, ...]:
    return (*spans[max(0, at - 1) : at], *spans[at + 1 : at + 2])
