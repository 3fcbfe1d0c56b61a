"""Reads a reply: understood if the grammar takes all of it, and otherwise unclear."""

import re
from dataclasses import replace

from games.inbound.reading import boilerplate, grammar
from games.inbound.reading.likely import letter
from games.inbound.reading.situation import (
    Command,
    Doubt,
    Passage,
    Place,
    Reading,
    Reason,
    Situation,
    Typed,
    Unclear,
    Understood,
)
from games.inbound.reading.spans import sentences
from games.inbound.reading.tokens import normalise, unwrapped


def read(typed: Typed, situation: Situation) -> Reading:
    passages = [Passage(list(unwrapped(lines)), place) for lines, place in typed.passages]
    reading = _read(passages, typed.doubt, situation, situation.boilerplate)
    if isinstance(reading, Unclear) and situation.asked_edges:
        known = situation.boilerplate | boilerplate.expected(situation.asked_edges)
        if (confirming := _read(passages, typed.doubt, situation, known)).assent == "yes":
            return replace(confirming, edges=reading.edges)
    return reading


def read_whisper_reply(typed: Typed, situation: Situation) -> Reading:
    """A reply to a whisper is a whisper, unless it starts with `guess` or `clue`."""
    typed_by_hand = (p for p in typed.passages if p.place in (Place.BODY, Place.BELOW))
    passages = (Passage(list(unwrapped(lines)), place) for lines, place in typed_by_hand)
    own = [_without(passage, situation.boilerplate, situation) for passage in passages]
    text = "\n".join(filter(None, Typed(own).lines))
    reading = read(typed, situation)
    announced = re.match(r"(?i)\W*(?:guess|clue)\b", normalise(text))
    if not text or (announced and reading.moves) or reading.commands == (Command("unsubscribe"),):
        return reading
    return Understood(commands=(Command("whisper", re.sub(r"(?i)^whisper\b[:,\s]*", "", text)),))


def _read(
    passages: list[Passage], distrust: Reason | None, situation: Situation, known: frozenset[str]
) -> Reading:
    everything = sentences([_without(p, known, situation) for p in passages], situation)
    said = [sentence for sentence in everything if sentence.place is not Place.SIGNATURE]
    parsed = grammar.parse(said, situation)
    if isinstance(parsed, Doubt):
        return letter.sort(said, parsed, passages, situation)
    if parsed.moves or parsed.commands or (parsed.assent and situation.asked):
        wish = parsed.moves, parsed.commands, parsed.assent
        return Unclear(Doubt(distrust), *wish, plain_yes=True) if distrust else parsed
    opening = [s for s in everything if s.place is Place.SIGNATURE][:1]
    if moves := letter.propose([s for s in opening if s.is_known], situation).moves:
        return Unclear(Doubt(Reason.ODD_PLACE), moves)  # typed into the signature
    return replace(parsed, talk="\n".join(sentence.typed for sentence in said))


def _without(passage: Passage, known: frozenset[str], situation: Situation) -> Passage:
    def is_a_reply(lines: list[str]) -> bool:
        parsed = grammar.parse(sentences([Passage(lines)], situation), situation)
        return isinstance(parsed, Understood) and bool(parsed.moves or parsed.assent)

    return boilerplate.without(passage, known, is_a_reply)
