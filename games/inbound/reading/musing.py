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
    all_shouted = all(_is_shouted(one) for one in said if re.search("[ws]", one.shape))
    for sentence in said:
        if word := _cry(sentence, all_shouted, lexicon):
            yield Doubt(Reason.OTHER_MEANING, word=word)
        if word := _pet_name(sentence, guesses, lexicon):
            yield Doubt(Reason.MAY_BE_A_NAME, word=word)
        if _is_a_weak_yes(sentence, lexicon):
            yield Doubt(Reason.ODD_FORM)
    words = [span.word for span in guesses if span.word]
    dots = any(_trails_off(sentence) for sentence in said if "w" in sentence.shape)
    wandering = dots and re.search("w(?:[ws]|j*l)", "".join(sentence.shape for sentence in said))
    repeating = 1 < len(set(words)) < len(words)
    if wandering or repeating or any(fresh_starts(guesses, lexicon)):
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


def _cry(sentence: Sentence, all_shouted: bool, lexicon: Lexicon) -> str:
    """The word of the board in "Magic, thanks!", or in "Jackpot! Now tiger"."""
    first = sentence.spans[0]
    known = first.text.lower() in lexicon.exclamations
    if known and ("!" in sentence.typed or re.match("w[tfno]", sentence.shape)):
        return first.word
    return first.word if _is_shouted(sentence) and not all_shouted else ""


def _is_shouted(sentence: Sentence) -> bool:
    return sentence.shape == SpanKind.WORD and "!" in sentence.typed


def _pet_name(sentence: Sentence, guesses: Sequence[Span], lexicon: Lexicon) -> str:
    """The word of the board in "Hola, cielo. Luna", or in "No thanks, honey"."""
    if not sentence.shape.endswith(SpanKind.WORD):
        return ""
    last = [span for span in sentence.spans if span.word][-1]
    harmless = sentence.spans[0].text.lower() in lexicon.harmless
    greeted = sentence.shape in ("gw", "tw") and not harmless
    if greeted and any(span.word not in ("", last.word) for span in guesses):
        return last.word
    trailing = re.search("[wxt]w$", sentence.shape) and last.text.lower() in lexicon.pet_names
    return last.word if trailing else ""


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
