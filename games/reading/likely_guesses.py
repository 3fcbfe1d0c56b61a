"""The guesses in free text: the open words that it names, in the order written."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from rapidfuzz import process
from rapidfuzz.distance import OSA

from games.reading.hints import hints_of
from games.reading.inputs import ReadingContext
from games.reading.prose import LEADS, LikelyMove, is_in_doubt
from games.reading.results import Doubt, Reason
from games.reading.spans import END, Sentence, Span
from games.reading.vocabulary import PLACES
from games.reading.vocabulary import SpanKind as K
from games.rules import Guess, Move, Stop, fold

_MOST_WORDS = 30  # in a proposal, and of a sentence's unknown ones that are checked for a slip
_IN_A_LIST = (K.PAUSE, K.BULLET, K.NUMBER, K.LINK, K.STOP, K.ARTICLE, *LEADS)


def named_words(said: Sequence[Sentence], context: ReadingContext) -> list[str]:
    """Every open word that a guesser names or misspells."""
    spans = (x for s in said if context.guessing for x in _corrected(s, said, context))
    return [span.word for span in spans if span.word in context.open_words]


def propose(letter: Sequence[Sentence], context: ReadingContext) -> LikelyMove:
    picks = {s: spans for s in letter if (spans := _without_news(s, letter, context))}
    if set_out := [s for s in picks if _is_set_out(picks[s], letter)]:
        # What is named before the move, or in another paragraph, is news too.
        later, paragraphs = letter[letter.index(set_out[0]) :], {s.paragraph for s in set_out}
        picks = {s: picks[s] for s in later if s in picks and s.paragraph in paragraphs}
    row = [span for spans in picks.values() for span in (*spans, Span(END))]
    named = [span for span in row if span.word]
    first = min(map(letter.index, picks), default=0)
    ends = [sentence for sentence in letter[first:] if stops(sentence, context)]
    if not named:
        return _no_guess(letter, ends, context)

    words = [*dict.fromkeys(span.word for span in named)]
    denied = (is_in_doubt(x, s, letter, context) for s in picks for x in picks[s] if x.word)
    problem = Reason.NOT_CHOSEN if named[_MOST_WORDS:] or any(denied) else _disorder(row, context)
    if problem:
        return LikelyMove(problem=Doubt(problem, words=tuple(words)))
    passes = named[-1].has(K.STOP) and not ends and (words[1:] or context.may_stop)  # PASS
    moves: list[Move] = [*map(Guess, words[:-1] if passes else words)]
    moves += [Stop()] if ends or passes else []
    doubts = [Doubt(Reason.TYPO, span.text, (span.word,)) for span in named if not span.kinds]
    doubts += [Doubt(Reason.LEFT_OUT, text) for x in picks.values() if (text := _stray_word(x))]
    return LikelyMove(tuple(moves), [*picks, *ends], next(iter(doubts), None), None, bool(set_out))


def stops(sentence: Sentence, context: ReadingContext) -> bool:
    """Whether it ends the turn, by a clause of its own or by words that mean nothing else."""
    hints, spans = hints_of(context.language), sentence.spans
    if found := hints.stopping.search(sentence.text):
        before = hints.new_clause.split(sentence.text[: found.start()])[-1]
        return not context.lexicon.negation.search(before)
    apart = (
        not any(x.has(K.UNKNOWN, K.NO) for x in spans[max(0, n - 1) : n + 2])
        for n in range(len(spans))
    )
    return any(
        x.has(K.STOP) and is_apart and not x.word for x, is_apart in zip(spans, apart, strict=True)
    )


def _no_guess(
    letter: Sequence[Sentence], ends: list[Sentence], context: ReadingContext
) -> LikelyMove:
    if ends and (context.may_stop or context.proposes_guesses):
        return LikelyMove((Stop(),), ends)
    said = [sentence for sentence in letter if not sentence.is_courtesy]
    stray = len(said) == 1 and not context.asked and _stray_word(said[0].spans)
    return LikelyMove(problem=Doubt(Reason.NOT_ON_BOARD, stray) if stray else None)


def _without_news(
    sentence: Sentence, letter: Sequence[Sentence], context: ReadingContext
) -> list[Span]:
    """Its spans, if it names a guess. "In the garden" is none, and nor is a name at the end."""
    spans, in_passing = _corrected(sentence, letter, context), hints_of(context.language).in_passing
    apart = letter[1:] and all(x.has(K.SIGN_OFF) for x in spans[1:])  # with no full stop
    may_be_a_name = apart or not sentence.is_known or any(x.has(K.OWN_NAME) for x in spans[:1])
    for at, span in reversed([*enumerate(spans)]):
        led = any(x.has(*LEADS) for x in spans[max(0, at - 2) : at]) or span.text.isupper()
        led = led or (not span.has(K.NAMELIKE) and any(x.has(K.AFFIRM) for x in spans[:at][-6:]))
        listed = any(x.word for x in spans[at + 1 : at + 3]) and spans[at + 1].has(K.LINK, K.COMMA)
        name = (
            may_be_a_name and span.has(K.NAMELIKE, K.HOMONYM) and not (apart and span.has(K.STOP))
        )
        news = span.word and (name or in_passing.search(sentence.text[: span.start][-40:]))
        if (news and not (led or listed)) or span.word not in context.open_words:
            spans[at] = span._replace(word="")
    return spans if any(span.word for span in spans) else []


def _is_set_out(spans: Sequence[Span], letter: Sequence[Sentence]) -> bool:
    """Whether a sentence looks like a move: by a lead, by capitals, or by starting as a list."""
    last = max(at for at, span in enumerate(spans) if span.word)
    capitals = spans[last].text.isupper() and not all(s.text.isupper() for s in letter)
    first = min(at for at, span in enumerate(spans) if span.word)
    start = max((at for at in range(first) if spans[at].text == ":"), default=0)
    bare = not any(span.has(K.UNKNOWN) and span.text != "?" for span in spans[start : last + 2])
    return capitals or bare or any(span.has(*LEADS, K.AFFIRM) for span in spans[:last])


def _disorder(row: Sequence[Span], context: ReadingContext) -> Reason | None:
    """Why several words cannot be proposed as they stand."""
    at = [n for n, span in enumerate(row) if span.word]
    count = len({row[n].word for n in at})
    if count < 2:
        return None
    for one, other in pairwise(at):
        between = [span for span in row[one + 1 : other] if not span.has(K.PAUSE)]
        if between and all(span.has(K.STOP) for span in between):
            return Reason.AFTER_STOP
        goes_on = any(x.has(K.LINK, K.ALSO, *PLACES) for x in (*between, row[other + 1]))
        settles = any(x.has(K.LEAD) for x in between) and not (goes_on or row[one - 1].has(K.LEAD))
        if settles or any(span.text == "?" for span in between):
            return Reason.NOT_CHOSEN  # "Piano, doll. I'll go with ranch"
    near = row[max(0, at[0] - 2) : at[-1] + 7]
    text = " ".join("§" if span.word else span.text for span in near if not span.has(K.ARTICLE))
    shifts = {stated - written for stated, written in _places(near, count)}
    in_order = shifts <= {0} or (context.may_stop and len(shifts) == 1 and min(shifts) > 0)
    return None if in_order and not context.lexicon.rearranging.search(text) else Reason.WHICH_ORDER


def _places(row: Sequence[Span], count: int) -> Iterator[tuple[int, int]]:
    """Each place that a word is given, as in "moon first" or "2. tiger", and the one it has."""
    stated = {K.FIRST_LEAD: 0, K.LAST: count - 1} | {kind: n for n, kind in enumerate(PLACES)}
    for at, span in enumerate(row):
        before = len({x.word for x in row[:at] if x.word})
        previous, following = row[at - 1] if at else Span(END), (*row[at + 1 :], Span(END))[0]
        closes = following.has(K.PAUSE, K.LINK) and not previous.has(K.PAUSE, K.LINK)
        leads = span.has(K.NUMBER) or (span.has(K.LAST) and before < count)
        follows = bool(
            before and (previous.has(K.OPEN) or ((previous.word or closes) and not leads))
        )
        if follows or before < count:
            yield from ((stated[kind], before - follows) for kind in span.kinds & stated.keys())


def _corrected(sentence: Sentence, said: Sequence[Sentence], context: ReadingContext) -> list[Span]:
    """Takes a slip of the keyboard for its word. Outside a list, a real word is no slip."""
    spans = [part for span in sentence.spans for part in _unhyphenated(span, context)]
    unknown = [at for at, span in enumerate(spans) if span.has(K.UNKNOWN)][:_MOST_WORDS]
    listed = all(_is_listed(spans, at) for at in unknown) and (len(spans) > 2 or not said[3:])
    for at in unknown:
        typed, real = fold(spans[at].text), context.is_word(spans[at].text)
        both = _nearest(fold(spans[at - 1].text) + typed, 1, context) if at - 1 in unknown else ""
        if " " in both:  # "ice creem"
            spans[at - 1] = spans[at - 1]._replace(kinds=frozenset([K.FILLER]))
        elif (
            typed in context.lexicon.small_words
            or ((real or not typed[3:]) and not listed)
            or not typed[2:]
        ):
            continue
        if (
            word := both
            if " " in both
            else _nearest(typed, 1 + (len(typed) > 5 and not real), context)
        ):
            spans[at] = spans[at]._replace(kinds=frozenset(), word=word)
    return spans


def _unhyphenated(span: Span, context: ReadingContext) -> list[Span]:
    parts = span.text.split("-") if span.has(K.UNKNOWN) and "-" in span.text else [""]
    words = [context.spellings.get(fold(part), "") for part in parts]
    return (
        [span._replace(kinds=frozenset([K.WORD]), word=x) for x in words] if all(words) else [span]
    )


def _nearest(typed: str, most: int, context: ReadingContext) -> str:
    near = process.extract(typed, list(context.spellings), scorer=OSA.distance, score_cutoff=most)
    words = {context.spellings[spelling] for spelling, _, _ in near}
    return words.pop() if len(words) == 1 else ""


def _stray_word(spans: Sequence[Span]) -> str:
    """The one word of a list that is not on the board."""
    strays = [at for at, span in enumerate(spans) if span.has(K.UNKNOWN)]
    listed = len(strays) == 1 and spans[strays[0]].text.isalpha() and _is_listed(spans, strays[0])
    return spans[strays[0]].text if listed else ""


def _is_listed(spans: Sequence[Span], at: int) -> bool:
    before, after = spans[:at][-1:], spans[at + 1 : at + 2]
    joins = len(spans[at].text) < 4 and sum(bool(x.word) for x in (*before, *after)) == 2  # "und"
    fits = all(x.word or x.has(*_IN_A_LIST) for x in (*before, *after))
    return fits and not (joins or any(x.has(*LEADS) for x in after))
