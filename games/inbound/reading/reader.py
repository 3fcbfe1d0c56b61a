"""Reads a reply: understood if the grammar takes all of it, and otherwise unclear."""

import re
from dataclasses import replace

from games.inbound.reading import boilerplate, commands, grammar
from games.inbound.reading.heuristics import unclear
from games.inbound.reading.inputs import Passage, Place, ReadingContext, TypedText
from games.inbound.reading.results import Command, Doubt, Reading, Reason, Unclear, Understood
from games.inbound.reading.spans import sentences
from games.inbound.reading.tokenizer import normalise, unwrapped


def read(typed: TypedText, context: ReadingContext) -> Reading:
    passages = [Passage(list(unwrapped(lines)), place) for lines, place in typed.passages]
    reading = _read(passages, typed.doubt, context, context.boilerplate)
    if isinstance(reading, Unclear) and context.asked_edges:
        known = context.boilerplate | boilerplate.expected(context.asked_edges)
        if (confirming := _read(passages, typed.doubt, context, known)).assent == "yes":
            return replace(confirming, edges=reading.edges)
    return reading


def read_whisper_reply(typed: TypedText, context: ReadingContext) -> Reading:
    """A reply to a whisper is a whisper, unless it starts with `guess` or `clue`."""
    typed_by_hand = (p for p in typed.passages if p.place in (Place.BODY, Place.BELOW))
    passages = (Passage(list(unwrapped(lines)), place) for lines, place in typed_by_hand)
    own = [_without(passage, context.boilerplate, context) for passage in passages]
    text = "\n".join(filter(None, TypedText(own).lines))
    reading = read(typed, context)
    announced = context.lexicon.announcing.match(re.sub(r"^\W+", "", normalise(text)))
    if not text or (announced and reading.moves) or reading.commands == (Command("unsubscribe"),):
        return reading
    rest = commands.after_keyword("whisper", text, context.language)
    if rest is not None and not rest[:1].isalnum():
        text = re.sub(r"^[:,\s]*", "", rest)
    return Understood(commands=(Command("whisper", text),))


def _read(
    passages: list[Passage], distrust: Reason | None, context: ReadingContext, known: frozenset[str]
) -> Reading:
    everything = sentences([_without(p, known, context) for p in passages], context)
    said = [sentence for sentence in everything if sentence.place is not Place.SIGNATURE]
    parsed = grammar.parse(said, context)
    if isinstance(parsed, Doubt):
        return unclear.classify(said, parsed, passages, context)
    if parsed.moves or parsed.commands or (parsed.assent and context.asked):
        wish = parsed.moves, parsed.commands, parsed.assent
        return Unclear(Doubt(distrust), *wish, plain_yes=True) if distrust else parsed
    opening = [s for s in everything if s.place is Place.SIGNATURE][:1]
    if moves := unclear.propose([s for s in opening if s.is_known], context).moves:
        return Unclear(Doubt(Reason.ODD_PLACE), moves)  # typed into the signature
    return replace(parsed, talk="\n".join(sentence.typed for sentence in said))


def _without(passage: Passage, known: frozenset[str], context: ReadingContext) -> Passage:
    def is_a_reply(lines: list[str]) -> bool:
        parsed = grammar.parse(sentences([Passage(lines)], context), context)
        return isinstance(parsed, Understood) and bool(parsed.moves or parsed.assent)

    return boilerplate.without(passage, known, is_a_reply)
