"""Picks the likeliest clue out of other talk. It is only ever proposed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from games.inbound.reading.heuristics.guesses import LikelyMove
from games.inbound.reading.heuristics.hints import hints_of
from games.inbound.reading.inputs import ReadingContext
from games.inbound.reading.results import Doubt, Reason
from games.inbound.reading.spans import COURTESIES, Sentence, Span
from games.inbound.reading.vocabulary import SpanKind
from games.rules import Clue

_ENOUGH = 4


class _Candidate(NamedTuple):
    weight: int
    word: str
    number: int | None
    sentence: Sentence


def propose(said: Sequence[Sentence], context: ReadingContext) -> LikelyMove:
    hints = hints_of(context.language)
    numbers = [(*number, s) for s in said for number in _numbers(s, context)]
    found = [c for at in range(len(said)) for c in _candidates(said, at, bool(numbers), context)]
    best = max(found, key=lambda candidate: candidate.weight, default=None)
    counted = any(weight > 2 for weight, *_ in numbers)
    if best is None or best.weight + counted < _ENOUGH or (best.number is None and not numbers):
        return _incomplete(said, best, numbers, context)
    for rival in found[found.index(best) + 1 :]:
        between = said[said.index(best.sentence) : said.index(rival.sentence) + 1]
        if rival.number is None or rival.weight < _ENOUGH or rival[1:3] == best[1:3]:
            continue
        alike = best.number is not None and rival.weight == best.weight
        alike = alike and rival.word.istitle() == best.word.istitle()
        if hints.change_of_mind.search(" ".join(s.typed for s in between)):
            best = rival
        elif alike and rival.sentence.paragraph == best.sentence.paragraph:
            return LikelyMove(problem=Doubt(Reason.TWO_CLUES))
    if hints.two_numbers.search(best.sentence.typed):
        return LikelyMove(problem=Doubt(Reason.TWO_CLUES))
    if several := _several_words(best.sentence, context):
        return LikelyMove(problem=Doubt(Reason.SEVERAL_WORDS, several))

    after = said[said.index(best.sentence) :]
    ranked = sorted(numbers, key=lambda n: (-n[0] - (n[2] in after[:2]), n[2] not in after))
    corrections = [
        n for n in ranked if n[2] in after[1:] and hints.change_of_mind.search(n[2].typed)
    ]
    attached = [] if best.number is None else [(0, best.number, best.sentence)]
    _, number, source = [*corrections, *attached, *ranked][0]
    note = [s for s in after[:2] if s is best.sentence or (s.is_known and SpanKind.WORD in s.shape)]
    meant = dict.fromkeys(x.word for s in note for x in s.spans if x.word and not x.also)
    denies = any(hints.warning.search(s.typed) for s in note)
    clue = Clue(best.word, number, () if denies else tuple(meant))
    return LikelyMove((clue,), [*note, source], written_as_move=best.weight > _ENOUGH + 2)


def _candidates(
    said: Sequence[Sentence], index: int, numbered: bool, context: ReadingContext
) -> Iterator[_Candidate]:
    hints, pronouns = hints_of(context.language), context.lexicon.doubtful_numbers
    sentence, spans = said[index], said[index].spans[:80]
    content = [span for span in spans if span.kind not in (*COURTESIES, SpanKind.BREAK)]
    above = said[index - 1].spans if index and not said[index - 1].typed.endswith(".") else []
    for at, span in enumerate(spans):
        clue = span.clue or _glued(span)
        word = clue.word if clue else span.text
        wordy = clue or (span.kind is SpanKind.UNKNOWN and word[0].isalpha())
        if not wordy or _is_filler(word, context) or len(word) < 2:
            continue
        before = " ".join(x.text for x in (*above[-2:] * (not at), *spans[:at])).lower()
        after = " ".join(x.text for x in spans[at + 1 :]).lower()
        opens = not at or spans[at - 1].kind is not SpanKind.UNKNOWN
        following = spans[at + 1].kind if after else None
        ends = following is not SpanKind.UNKNOWN or bool(hints.joining.match(after))
        shouted = word.isupper() and len(word) > 2 and not sentence.typed.isupper()
        in_quotes = rf"[\"'“‘«„*]\s?{re.escape(word)}\b\S{{0,3}} ?\d?[\"'”’»“*]"
        introduced = hints.introduced.search(before.rstrip(" ,-")) or hints.is_my_clue.match(after)
        figure = clue and hints.figure.search(span.text)
        signs = (
            (4, introduced and (clue or ends or shouted)),
            (3, shouted or re.search(in_quotes, sentence.typed)),
            (3, figure),
            (2, hints.offered.search(before.rstrip(" :")) and (clue or ends)),
            (1, clue),
            (1, content == [span]),
            (1, not figure and numbered and (opens or hints.joining.match(after)) and ends),
            (-1, content != [span] and clue and span.text.lower().rpartition(" ")[2] in pronouns),
            (
                -2,
                clue
                and hints.verb_form.search(word)
                and not (opens or hints.after_is.search(before)),
            ),
            (-6, hints.rejected.search(before) or hints.measured.match(after)),
        )
        weight = opens + ends + sum(points for points, shown in signs if shown)
        yield _Candidate(weight, word, clue.number if clue else None, sentence)


def _is_filler(word: str, context: ReadingContext) -> bool:
    word = word.lower().rstrip("'")
    return word in context.lexicon.small_words or word in hints_of(context.language).filler


def _glued(span: Span) -> Clue | None:
    found = re.fullmatch(r"([^\W\d]{2,})(\d)", span.text) if span.kind is SpanKind.UNKNOWN else None
    return Clue(found[1], int(found[2])) if found else None


def _numbers(sentence: Sentence, context: ReadingContext) -> Iterator[tuple[int, int]]:
    """The weight and the value of each number that could belong to a clue."""
    hints, lexicon = hints_of(context.language), context.lexicon
    words = re.findall(r"[^\W_]+(?:[:.]\d+)?", sentence.typed.lower())[:80]
    for at, word in enumerate(words):
        number = 2 if word in hints.two else lexicon.number_of(word)
        before, after = " ".join(words[:at]), " ".join(words[at + 1 :])
        if number is None or number > 9 or hints.timed.search(before):
            continue
        weight = 3 * bool(hints.counted.match(after)) + 2 * bool(hints.counting.search(before))
        weight += (not after or not at) + (len(words) < 3) + word.isdecimal()
        weight -= word in lexicon.doubtful_numbers or word in context.spelling.indefinite
        if weight > 1:
            yield weight, number


def _several_words(sentence: Sentence, context: ReadingContext) -> str:
    """The clue as typed, if it is two or three words and a number, and no more."""
    words = [span for span in sentence.spans if span.kind in "uwjc"]
    typed = " ".join(span.text for span in words)
    bare = re.fullmatch(r"k?[uwj][uw]?c[tfno]*", sentence.shape) and typed in sentence.typed
    plain = all(x.clue or (x.text.isalpha() and not _is_filler(x.text, context)) for x in words)
    return typed if bare and plain and not context.phrases else ""


def _incomplete(
    said: Sequence[Sentence],
    best: _Candidate | None,
    numbers: Sequence[tuple[int, int, Sentence]],
    context: ReadingContext,
) -> LikelyMove:
    """Explains a word that has no number, or a number that has no word."""
    asked = context.asked_moves
    if numbers and asked and isinstance(clue := asked[-1], Clue):  # "no, make it 3"
        _, number, source = numbers[-1]
        return LikelyMove((*asked[:-1], replace(clue, number=number)), [source])
    if not context.cluing or context.asked:
        return LikelyMove()
    text = " ".join(sentence.typed for sentence in said)
    if found := hints_of(context.language).unlimited.search(text):
        return LikelyMove(problem=Doubt(Reason.UNLIMITED, found[1]))
    unknown = sum(sentence.shape.count(SpanKind.UNKNOWN) for sentence in said)
    if best and (best.weight > _ENOUGH or (unknown == 1 and best.weight > 2)):
        return LikelyMove(problem=Doubt(Reason.NO_NUMBER, best.word))
    return LikelyMove(problem=Doubt(Reason.NO_WORD) if numbers and not unknown else None)
