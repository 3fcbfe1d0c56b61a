"""Reads a reply. A move comes out sure only if nothing anywhere in the mail speaks against it."""

import re
from collections.abc import Sequence

from games.inbound.reading import sense
from games.inbound.reading.situation import Command, Reading, Situation, Typed
from games.inbound.reading.statements import statements
from games.inbound.reading.tokens import normalise
from games.inbound.reading.vocabulary import RETRACTION
from games.inbound.reading.weighing import weigh
from games.rules.moves import Guess

_SIDE_BY_SIDE = 3


def read(forms: Sequence[Typed], situation: Situation) -> Reading:
    """`forms` are the mail's HTML and plain versions, the more trusted first."""
    first, *others = (_read_form(form, situation) for form in forms)
    for other in others:
        if first.is_blank and not first.problem and not first.chat:
            return _doubted(other, sense.FORMS_DIFFER)
        if other.is_sure and first.moves and not _agree(first, other):
            return _doubted(first, sense.FORMS_DIFFER)
    return first


def read_whisper_reply(forms: Sequence[Typed], situation: Situation) -> Reading:
    """A reply to a whisper is a whisper, unless it starts with `guess` or `clue`."""
    text = "\n".join(filter(None, (*forms[0].lines, *forms[0].footer)))
    reading = read(forms, situation)
    announced = re.match(r"(?i)\W*(?:guess|clue)\b", normalise(text))
    if not text or (announced and not reading.is_blank) or reading == _UNSUBSCRIBE:
        return reading
    return Reading(commands=(Command("whisper", re.sub(r"(?i)^whisper\b[:,\s]*", "", text)),))


_UNSUBSCRIBE = Reading(commands=(Command("unsubscribe"),))


def _read_form(typed: Typed, situation: Situation) -> Reading:
    reading = _read_lines(typed.lines, situation)
    if any(typed.footer):
        reading = _with_footer(reading, typed, situation)
    if reading.is_blank and not reading.problem:
        reading = _second_look(typed, situation) or reading
    elif any(map(_takes_back, (*typed.signature, *typed.uncertain))):
        reading = _doubted(reading, sense.SECOND_THOUGHTS)
    if _copied_from_grid(reading, typed, situation):
        reading = _doubted(reading, sense.GRID_ORDER)
    return _doubted(reading, typed.doubt) if typed.doubt else reading


def _with_footer(above: Reading, typed: Typed, situation: Situation) -> Reading:
    """Below the quote comes either the reply itself, or a footer that a mail server added."""
    whole = _read_lines([*typed.lines, *typed.footer], situation)
    if above.is_blank:
        return whole
    speaks = _read_lines(typed.footer, situation).is_sure or any(map(_takes_back, typed.footer))
    return _doubted(whole, sense.UNCLEAR_PLACE) if speaks and whole != above else above


def _read_lines(lines: Sequence[str], situation: Situation) -> Reading:
    return weigh(statements(lines, situation), situation)


def _second_look(typed: Typed, situation: Situation) -> Reading | None:
    """With nothing typed in the usual places, a clean move in an odd one is worth a question."""
    opening = [line for line in typed.signature if line.strip("-_ ")][:2]
    for lines in (typed.uncertain, opening[:1], opening[1:]):
        reading = _read_lines(lines, situation)
        if reading.is_sure:
            return _doubted(Reading(reading.moves), sense.UNCLEAR_PLACE)
    return None


def _takes_back(line: str) -> bool:
    return len(line.split()) <= 12 and bool(RETRACTION.search(normalise(line)))


def _copied_from_grid(reading: Reading, typed: Typed, situation: Situation) -> bool:
    """Whether the guesses are in our capitals, and run along the board."""
    words = [move.word for move in reading.moves if isinstance(move, Guess)]
    text = "\n".join((*typed.lines, *typed.footer))
    if len(words) < _SIDE_BY_SIDE or not all(word in text for word in words):
        return False
    return f"|{'|'.join(words)}|" in f"|{'|'.join(situation.open_words)}|"


def _agree(one: Reading, other: Reading) -> bool:
    return all(a == b for a, b in zip(one.moves, other.moves, strict=False))


def _doubted(reading: Reading, doubt: str) -> Reading:
    """A yes cannot be asked about, so one in doubt is no yes."""
    assent = None if reading.assent == "yes" else reading.assent
    return reading._replace(doubts=(*reading.doubts, doubt), assent=assent)
