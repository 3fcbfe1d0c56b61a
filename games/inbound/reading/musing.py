"""Thinking aloud can be made wholly of known words, and still not mean what they add up to."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from games.inbound.reading.results import Doubt, Reason
from games.inbound.reading.spans import Sentence, Span
from games.inbound.reading.tokenizer import normalise
from games.inbound.reading.vocabulary import Lexicon, SpanKind

_JOINTS = (SpanKind.LINK, SpanKind.NUMBER)


def doubts(said: Sequence[Sentence], guesses: Sequence[Span], lexicon: Lexicon) -> Iterator[Doubt]:
    shape = "".join(sentence.shape for sentence in said)
    for sentence in said:
        first = sentence.spans[0]
        cry = first.text.lower() in lexicon.exclamations and first in guesses[:1]
        if cry and ("!" in sentence.typed or re.match("w[tfno]", sentence.shape)):
            yield Doubt(Reason.OTHER_MEANING, word=first.word)  # "Brilliant, thanks!"
        if _is_a_weak_yes(sentence, lexicon):
            yield Doubt(Reason.ODD_FORM)
    words = [span.word for span in guesses if span.word]
    if len(set(words)) > 1:
        dots = any(_trails_off(sentence) for sentence in said if "w" in sentence.shape)
        wandering = dots and "ww" in shape and SpanKind.STOP not in shape
        if wandering or len(set(words)) < len(words) or any(fresh_starts(guesses, lexicon)):
            yield Doubt(Reason.ODD_FORM)


def fresh_starts(spans: Sequence[Span], lexicon: Lexicon) -> Iterator[Span]:
    """Each word that is chosen with nothing to join it to those before: "piano, I pick ranch"."""
    places = [at for at, span in enumerate(spans) if span.word]
    usual = ""  # "guess piano, guess ranch" is a list
    for before, at in pairwise([-1, *places]):
        between, after = spans[before + 1 : at], spans[at + 1 : at + 2]
        lead = " ".join(span.text.lower() for span in between if span.kind is SpanKind.LEAD)
        joined = (
            any(span.kind in _JOINTS for span in between)
            or any(span.text.lower() in lexicon.adding for span in after)
            or lexicon.goes_on.search(lead)
        )
        needed = spans[at].also and " " not in lead  # "guess pass", on a board that has PASS
        if before >= 0 and lead not in ("", usual) and not (joined or needed):
            yield spans[at]
        usual = lead or usual


def _is_a_weak_yes(sentence: Sentence, lexicon: Lexicon) -> bool:
    """ "Bueno..." trails off, and "na ja" is one phrase."""
    if not re.fullmatch("[gtn]*y[ygtn]*", sentence.shape):
        return False
    plain = sentence.shape == "y" and sentence.spans[0].text.lower() in lexicon.plain_yes
    return (_trails_off(sentence) and not plain) or any(
        (before.kind, span.kind) == (SpanKind.GREETING, SpanKind.YES)
        and before.text.lower() not in lexicon.harmless
        for before, span in pairwise(sentence.spans)
    )


def _trails_off(sentence: Sentence) -> bool:
    return ".." in normalise(sentence.typed)
