"""Picks the likeliest guesses out of other talk. They are only ever proposed."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from rapidfuzz.distance import OSA

from games.inbound.reading import musing, ordering
from games.inbound.reading.heuristics.hints import A_WORD, hints_of
from games.inbound.reading.inputs import ReadingContext
from games.inbound.reading.results import Doubt, Reason
from games.inbound.reading.spans import Sentence, Span
from games.inbound.reading.vocabulary import SpanKind
from games.rules import Guess, Move, Stop, fold

_LIST_JOINTS = (
    SpanKind.BREAK,
    SpanKind.LINK,
    SpanKind.LEAD,
    SpanKind.NUMBER,
    SpanKind.STOP,
    SpanKind.SUFFIX,
)


class LikelyMove(NamedTuple):
    moves: tuple[Move, ...] = ()
    used: Sequence[Sentence] = ()
    doubt: Doubt | None = None  # a better reason to ask than the grammar's
    problem: Doubt | None = None
    written_as_move: bool = False  # as a move, and not just mentioned


class _Pick(NamedTuple):
    span: Span
    sentence: Sentence
    weight: int  # 3: set out as a guess. 2: in talk of choosing. 1: mentioned


def propose(said: Sequence[Sentence], context: ReadingContext) -> LikelyMove:
    hints = hints_of(context.language)
    picks: list[_Pick] = []
    shouting = all(sentence.typed.isupper() for sentence in said)
    warned = -1  # the paragraph under a heading such as "Words to avoid:"
    for sentence in said:
        spans = list(_with_typos(sentence.spans[:80], context))
        if stranger := _not_on_board(spans, context):
            return LikelyMove(problem=Doubt(Reason.NOT_ON_BOARD, stranger))
        if sentence.paragraph != warned or not sentence.is_known:
            picks = _with_sentence(picks, said, sentence, spans, context, shouting)
        if hints.warning_heading.search(sentence.typed):
            warned = sentence.paragraph

    unknown = [span.text for s in said for span in s.spans if span.kind is SpanKind.UNKNOWN]
    alone = any(re.fullmatch("[gtn]*u[tfno]*", sentence.shape) for sentence in said)
    if alone and len(unknown) == 1 and unknown[0].isalpha() and not (picks or context.asked):
        return LikelyMove(problem=Doubt(Reason.NOT_ON_BOARD, unknown[0]))
    if picks[1:] and _is_a_signature(picks[-1], context):
        picks.pop()
    least = min(2, max((pick.weight for pick in picks), default=0))
    picks = [pick for pick in picks if pick.weight >= least]
    picks = _after_musing(picks, context)
    used = [pick.sentence for pick in picks]
    if used[1:] and used[-2] is used[-1] and hints.two_words.search(used[-1].typed):
        return LikelyMove(problem=Doubt(Reason.NOT_CHOSEN))
    if used and used[-1].is_known and re.search("w.*s.*w", used[-1].shape):
        return LikelyMove(problem=Doubt(Reason.AFTER_STOP))

    words = [*dict.fromkeys(pick.span.word for pick in picks)]
    if words and _rearranges(said, words, context):
        return LikelyMove(problem=Doubt(Reason.WHICH_ORDER))

    moves: list[Move] = [*map(Guess, ordering.as_meant([*dict.fromkeys(used)], words, context))]
    later = said[said.index(used[0]) :] if used else said if context.may_stop else ()
    if not later and any(isinstance(move, Guess) for move in context.asked_moves):
        later = [sentence for sentence in said if sentence.is_known]  # "Yes, that'll do"
    stops = [sentence for sentence in later if _stops(sentence, sentence in used, context)]
    if picks and picks[-1].span.also is SpanKind.STOP and (moves[1:] or context.may_stop):
        moves.remove(Guess(picks[-1].span.word))  # "ranch, pass", on a board that has PASS
        moves.append(Stop())
    elif stops:
        moves.append(Stop())
    typos = (pick.span for pick in picks if _is_a_typo(pick.span, context))
    doubt = next((Doubt(Reason.TYPO, span.text, span.word) for span in typos), None)
    return LikelyMove(tuple(moves), [*used, *stops], doubt, None, any(p.weight > 2 for p in picks))


def _with_sentence(
    picks: list[_Pick],
    said: Sequence[Sentence],
    sentence: Sentence,
    spans: list[Span],
    context: ReadingContext,
    shouting: bool,
) -> list[_Pick]:
    whole, hints, names = _lower(spans), hints_of(context.language), context.lexicon.names
    clean = all(span.kind is not SpanKind.UNKNOWN for span in spans)
    for at, span in enumerate(spans):
        if span.word not in context.open_words and not (span.word and clean):
            continue
        sole = clean and sentence.shape.count(SpanKind.WORD) == 1
        if context.is_a_small_word(span.text) and not sole:
            continue
        before, after = _lower(spans[:at]), _lower(spans[at + 1 :])
        clause, last = hints.clause.split(before)[-1].strip(), picks[-1] if picks else None
        beside = last is not None and last.sentence is sentence
        if re.fullmatch("[tfn]*o+j.", sentence.shape):
            break  # "Love, Bill and Rose"
        if hints.denied_before.search(clause) or hints.denied_after.match(after):
            # At the end, it takes back its own sentence's too: "doll, pencil - skip pencil".
            spared = sentence if after.strip(".! ") else None
            picks = [p for p in picks if p.span.word != span.word or p.sentence is spared]
            continue
        if last and beside and _explains(spans[:at], last.span, context):
            continue
        led = SpanKind.LEAD in [x.kind for x in spans[max(0, at - 2) : at]]
        opens = hints.opening.fullmatch(before) and hints.closing.match(after)
        near = not last or last.weight < 3 or last.sentence.paragraph == sentence.paragraph
        if clean or led or opens or (span.text.isupper() and not shouting):
            weight = 3
        elif hints.everyday.search(clause) or span.also is SpanKind.OWN_NAME:
            continue
        elif last and beside and last.weight > 1:
            weight = 2
        else:
            choosing = (hints.choosing if near else hints.adding).search(whole)
            weight = 2 if choosing and not hints.between.search(clause) and after[:1] != "?" else 1
        if last and not hints.adding.search(whole):
            gap = [_lower(s.spans) for s in said[said.index(last.sentence) : said.index(sentence)]]
            since = " ".join([*gap, before]).rpartition(last.span.text.lower())[2]
            again = any(p.span.word == span.word and p.sentence is not sentence for p in picks)
            if again and (led or last.weight == 1 or (clean and not last.sentence.is_known)):
                picks = [p for p in picks if p.sentence is sentence]  # they are summing up
            elif hints.change_of_mind.search(since):
                picks = picks[:-1]
        if led:
            picks = [
                p
                for p in picks
                if p.sentence is not sentence or p.weight == 3 or fold(p.span.word) not in names
            ]
        picks = [*picks, _Pick(span, sentence, weight)]
    return picks


def _explains(before: list[Span], guess: Span, context: ReadingContext) -> bool:
    """Whether the next word is part of the reason for `guess`: "ranch, because of caesar"."""
    hints = hints_of(context.language)
    since = [*takewhile(lambda span: span is not guess, reversed(before))][::-1]
    kept = [span for span in since if not context.lexicon.place_in(span.text)]  # "por último"
    return bool(hints.explaining.search(hints.new_thought.split(_lower(kept))[-1]))


def _after_musing(picks: list[_Pick], context: ReadingContext) -> list[_Pick]:
    """Only the last of "Piano... rose... I'll go with ranch"."""
    said = dict.fromkeys(pick.sentence for pick in picks)
    spans = [span for sentence in said for span in sentence.spans]
    if not all(sentence.is_known for sentence in said):
        return picks
    chosen = {id(span) for span in musing.fresh_starts(spans, context.lexicon)}
    start = max((at for at, pick in enumerate(picks) if id(pick.span) in chosen), default=0)
    led_before = re.match("[^w]*l", "".join(span.kind for span in spans))
    return picks if led_before else picks[start:]


def _rearranges(said: Sequence[Sentence], words: list[str], context: ReadingContext) -> bool:
    """As "moon after storm" does. Proposed as it stands, that would invite a careless yes."""
    named: set[str] = set()
    found = False
    for sentence in said:
        spans, unknown = sentence.spans[:80], sentence.shape.count(SpanKind.UNKNOWN)
        meant = {span.word for span in spans if span.word and (unknown < 2 or span.word in words)}
        if re.search("s.*w$", sentence.shape):
            meant.discard(words[-1])  # "Stop after tiger" may change nothing
        text = " ".join(A_WORD if span.word in meant else span.text for span in spans)
        named |= meant
        if unknown > 4:  # in talk, only what follows a guess is about it
            text = text.partition(A_WORD)[2]
        found = found or bool(hints_of(context.language).rearranging.search(text))
    return found and len(named) > 1


def _lower(spans: Sequence[Span]) -> str:
    return " ".join(span.text for span in spans[:80]).lower()


def _is_a_typo(span: Span, context: ReadingContext) -> bool:
    typed, word = span.text, span.word
    return fold(typed) != fold(word) and context.respelt(typed) != context.respelt(word)


def _is_a_signature(pick: _Pick, context: ReadingContext) -> bool:
    alone = pick.sentence.shape == SpanKind.WORD and pick.span.text.istitle()
    return pick.span.also is SpanKind.OWN_NAME or (
        alone and fold(pick.span.word) in context.lexicon.names
    )


def _stops(sentence: Sentence, with_guesses: bool, context: ReadingContext) -> bool:
    if re.search("s[tfno]*$", sentence.shape) and (with_guesses or sentence.is_known):
        return True
    brief = with_guesses or len(sentence.spans) < 20
    return brief and bool(hints_of(context.language).stopping.search(_lower(sentence.spans)))


def _not_on_board(spans: list[Span], context: ReadingContext) -> str:
    """The odd one out in a list such as "ranch, tomato, doll"."""
    odd = [at for at, span in enumerate(spans) if span.kind is SpanKind.UNKNOWN]
    if len(odd) != 1 or not _stands_alone(spans, odd[0]):
        return ""
    text = spans[odd[0]].text
    aside = text.lower() in context.lexicon.small_words or hints_of(context.language).aside.search(
        text
    )
    listed = spans[0].word or spans[0].kind is SpanKind.LEAD
    return text if listed and text.isalpha() and context.is_word(text) and not aside else ""


def _stands_alone(spans: Sequence[Span], at: int) -> bool:
    beside = [*spans[max(0, at - 1) : at], *spans[at + 1 : at + 2]]
    return all(span.kind in _LIST_JOINTS for span in beside)


def _with_typos(spans: list[Span], context: ReadingContext) -> Iterator[Span]:
    """A real or short word counts as a slip only as an item of a list, never in a sentence."""
    in_prose = SpanKind.UNKNOWN * 2 in "".join(span.kind for span in spans)
    rest = list(enumerate(spans))[::-1]
    while rest:
        at, span = rest.pop()
        typed, pair = fold(span.text), " ".join(x.text for x in spans[at : at + 2])
        known = span.kind is not SpanKind.UNKNOWN or context.is_a_small_word(span.text)
        if known or not 2 < len(typed) < 40:
            yield span
        elif rest and " " in (entry := _nearest(fold(pair), 1, context)) and pair[-1].isalpha():
            yield Span(SpanKind.WORD, pair, entry)
            rest.pop()
        else:
            real = len(typed) < 4 or "'" in span.text or context.is_word(span.text)
            listed = not real or (_stands_alone(spans, at) and not in_prose)
            word = _nearest(typed, 1 if real or len(typed) < 6 else 2, context) if listed else ""
            yield Span(SpanKind.WORD, span.text, word) if word else span


def _nearest(typed: str, most_slips: int, context: ReadingContext) -> str:

    def slips(word: str) -> int:
        spelling = fold(word)
        part = typed in map(fold, word.split()) or (len(typed) > 3 and spelling.startswith(typed))
        drawn_out = re.sub(r"(.)\1+", r"\1", typed.removesuffix("es")) == spelling
        return 1 if part or drawn_out else OSA.distance(typed, spelling)

    first, second, *_ = sorted((slips(word), word) for word in context.open_words) + [(9, "")] * 2
    return first[1] if first[0] <= most_slips and first[0] != second[0] else ""
