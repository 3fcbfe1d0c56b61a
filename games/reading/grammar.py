"""The only way to a move or a command that is carried out unasked: a whitelist of whole replies.

What it accepts is safe by its shape, and nothing checks it afterwards. If a form turns out to
need an exception, take the form out. The tokens in capitals are those of `SpanKind`.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import cache, reduce
from operator import or_
from typing import NamedTuple

from games.reading import commands
from games.reading.inputs import Place, ReadingContext
from games.reading.results import Understood
from games.reading.spans import COURTESIES, END, Sentence, Span
from games.reading.vocabulary import Kinds
from games.reading.vocabulary import SpanKind as K
from games.rules import Clue, Guess, Move, Stop

PARTS = {
    # Before a bare word, a greeting needs a full stop or a name: "Hello, tiger" may be no guess.
    "greeting": """(GREETING | WISH) COMMA? NAME+ PAUSE? | (GREETING | NAME)+ END
                   | (FILLER | AFFIRM | SMILE) PAUSE?""",
    "polite": "(GREETING | WISH | NAME | SMILE)+",
    "opening": "(greeting | (polite PAUSE)* polite END | SAFE_COMMAND PAUSE)*",
    "any_opening": "opening (polite PAUSE opening)*",
    "courtesy": "WISH | SIGN_OFF | SMILE | NAME | OWN_NAME",
    "closing": "(PAUSE? (BULLET | LINK)? (courtesy | AFFIRM | SAFE_COMMAND))* PAUSE?",
    "mark": "COMMA | END",  # any pause but "...", which may be thinking aloud
    # One guess. Only a lead vouches for a word that may be a name, and only `guess` for a homonym.
    "word": "ARTICLE? WORD | ARTICLE NAMELIKE",
    "named": "WORD | LONE_WORD | NAMELIKE",
    "tapped": "GUESS PAUSE? ARTICLE? (named | HOMONYM)",
    "for_clue": "MEANT_LEAD? ECHO PAUSE?",
    "led": "for_clue? LEAD PAUSE? named | FIRST_LEAD PAUSE? named | tapped",
    # A list
    "first": "(for_clue | FIRST PAUSE?)? (EVERYDAY_LEAD PAUSE? | ONLY)? word | (FIRST | ONLY)? led",
    "later": "word | named | LEAD PAUSE? named | tapped | EVERYDAY_LEAD word",
    "link": "mark? LINK+ | (mark? LINK+)? (mark LINK+)+ mark?",  # not "moon next, tiger"
    "linked": "(COMMA? AFFIRM | SMILE)? link AFFIRM? later ALSO? | PAUSE LINK+ word",
    "listed": """(AFFIRM | SMILE)? mark (NAMELIKE mark)? (word | tapped) ALSO?
                 | NAMELIKE? word | tapped""",
    "next": "linked | listed",
    # A place that is stated must be the one in which the word stands.
    "then": "PAUSE LINK* | LINK+",
    "second": "then SECOND PAUSE? later | next SECOND",
    "third": "then THIRD PAUSE? later | next THIRD",
    "fourth": "then FOURTH PAUSE? later | next FOURTH",
    "last": "then LAST PAUSE? later | next LAST",
    "item": "PAUSE? (word | named) PAUSE? GUESS?",
    "several": """first (next+ last? | last) | (first | word FIRST) second (third fourth?)? last?
                  | word FIRST (linked | mark (word | tapped)) next* last?
                  | (LEAD PAUSE?)? FIRST item SECOND item (THIRD item (FOURTH item)?)?""",
    "on_lines": """(LEAD PAUSE)? LONE_WORD (mark LONE_WORD)* next*
                   | (LEAD PAUSE)? (BULLET (word | LONE_WORD) END)+""",
    # What may follow guesses
    "stop": "STOP (mark LINK? STOP)?",
    "and_stop": "(COMMA? AFFIRM | SMILE)? mark? (BULLET | NUMBER PAUSE?)? (LINK mark?)* stop",
    "ending": "and_stop (PAUSE LINK* (announced meant? | CLUE))?",
    # A clue
    "announced": "(CLUE_LEAD PAUSE?)+ ARTICLE? (CLUE | LOOSE_CLUE)",
    "words": "named (PAUSE? LINK? named)*",
    "meant": "OPEN MEANT_LEAD? words CLOSE | PAUSE? MEANT_LEAD PAUSE? words",
    "clue": "(LINK? announced | (LINK? LEAD | EVERYDAY_LEAD)? CLUE) (meant | COMMA words)?",
    # More guesses, after those of an earlier mail
    "added": "(PAUSE? (LINK PAUSE?)+ later ALSO? | PAUSE? later ALSO) next*",
}


class When(Enum):
    ALWAYS = auto()
    CLUING = auto()
    NO_PROPOSAL = auto()  # of guesses, which the reply might take for granted
    GUESSING_ON = auto()  # they have found an agent, and there is no such proposal
    PROPOSAL = auto()
    ASKED = auto()


class Rule(NamedTuple):
    when: When
    before: str
    move: str  # a `closing` may follow it
    adds: bool = False  # to the proposal, which it confirms


RULES = (
    Rule(When.ALWAYS, "opening", "several ending? | first ending"),
    Rule(When.ALWAYS, "any_opening", "(led | word linked) next* ending?"),
    Rule(When.ALWAYS, "(greeting | WISH END)*", "for_clue? ONLY? word"),
    Rule(When.ALWAYS, "greeting*", "on_lines ending?"),
    Rule(When.GUESSING_ON, "opening", "added ending?"),
    Rule(When.NO_PROPOSAL, "any_opening", "ONLY? stop (PAUSE LINK* (announced meant? | CLUE))?"),
    Rule(When.NO_PROPOSAL, "any_opening", "CLUE (OPEN words CLOSE)? | announced meant?"),
    Rule(When.CLUING, "any_opening", "clue"),
    Rule(When.PROPOSAL, "opening FIRM_YES (PAUSE? YES)*", "added ending? | and_stop", adds=True),
    Rule(When.ASKED, "opening NO WISH? PAUSE", "(ONLY? word | led | several) ending? | clue"),
    Rule(When.ALWAYS, "any_opening", "(COMMAND PAUSE any_opening)+"),
)
_COURTEOUS = "(PAUSE | BULLET? (GREETING | FILLER | courtesy) | courtesy LINK courtesy)*"
_MOST_SPANS = 120
_matcher = cache(lambda rule: compile_rule(rule, PARTS))


def parse(said: Sequence[Sentence], context: ReadingContext) -> Understood | None:
    """The moves and commands of a reply that fits the table, in only one way."""
    row = _grammar_spans(said, context)
    if len(row) > _MOST_SPANS:
        return None
    # A set of positions between spans is an integer with a bit for each, so 1 is the start.
    tokens, end = _tokens(row), 1 << len(row)
    readings = {
        (_moves(row[start:stop]), rule.adds)
        for rule in RULES
        if _applies(rule.when, context)
        for start in positions(_matcher(f"PAUSE? {rule.before}")(tokens, 1))
        for stop in positions(_matcher(rule.move)(tokens, 1 << start))
        if _matcher("closing")(tokens, 1 << stop) & end
    }
    if len(readings) != 1:
        return None
    ((moves, adds),) = readings
    if adds:
        moves = amended(context.asked_moves, moves)
    orders = [sentence.command for sentence in said if sentence.command]
    moves, rest = commands.split_off_moves(orders, moves)
    return Understood(moves, rest, "yes" if adds else None)


def is_courtesy(said: Sequence[Sentence], context: ReadingContext) -> bool:
    row = _grammar_spans(said, context)
    return len(row) <= _MOST_SPANS and bool(_matcher(_COURTEOUS)(_tokens(row), 1) >> len(row))


def amended(asked: Sequence[Move], more: Sequence[Move]) -> tuple[Move, ...]:
    order = {Guess: 0, Stop: 1}
    return tuple(sorted(dict.fromkeys((*asked, *more)), key=lambda move: order.get(type(move), 2)))


def main_place(said: Sequence[Sentence]) -> Place:
    """The likeliest place that has more than courtesies. What stands elsewhere is asked about."""
    places = {sentence.place for sentence in said if not sentence.is_courtesy}
    return next((place for place in Place if place in places), Place.BODY)


def _applies(when: When, context: ReadingContext) -> bool:
    proposal = context.proposes_guesses
    return {
        When.ALWAYS: True,
        When.CLUING: context.cluing,
        When.NO_PROPOSAL: not proposal,
        When.GUESSING_ON: context.may_stop and not proposal,
        When.PROPOSAL: proposal,
        When.ASKED: context.asked,
    }[when]


def _grammar_spans(said: Sequence[Sentence], context: ReadingContext) -> list[Span]:
    """The spans as the grammar sees them. Marks in a row are one pause, and a repeat is unknown."""
    row: list[Span] = []
    seen, main = set(), main_place(said)
    words = [span.text for sentence in said for span in sentence.spans if span.word]
    if words[2:] and f"|{'|'.join(words)}|" in f"|{'|'.join(context.board)}|":
        return [Span(frozenset([K.UNKNOWN]))]  # what is left of our grid
    for sentence in said:
        trusted = sentence.place is main and main in (Place.BODY, Place.BELOW)
        for span in _spans_of(sentence, context):
            kinds = span.kinds if trusted else span.kinds & COURTESIES | span.kinds & END
            key = span.word or (span.has(K.STOP) and span.text.lower())
            kinds = frozenset() if key and key in seen else kinds
            seen.add(key)
            if span.has(K.HOMONYM):
                kinds &= {K.HOMONYM}
            if K.PAUSE in kinds and row and row[-1].has(K.PAUSE):
                span = span._replace(text=row[-1].text + span.text)
                kinds = END if K.END in kinds | row.pop().kinds else kinds
                kinds = frozenset([K.PAUSE]) if ".." in span.text else kinds
            row.append(span._replace(kinds=kinds))
    return row


def _spans_of(sentence: Sentence, context: ReadingContext) -> Iterator[Span]:
    if sentence.command:
        yield Span(_kinds_of_command(sentence, context))
    else:
        yield from sentence.spans
    yield Span(END)


def _kinds_of_command(sentence: Sentence, context: ReadingContext) -> Kinds:
    command, text, language = sentence.command, sentence.text, context.language
    assert command is not None
    answers = context.asked and sentence.spans[0].has(K.YES)
    if answers or commands.reads_like_a_sentence(command, text, language):
        return frozenset([K.LOOSE_COMMAND])
    safe = commands.may_stand_beside_a_move(command, text, language)
    return frozenset([K.COMMAND, K.SAFE_COMMAND] if safe else [K.COMMAND])


def _tokens(row: Sequence[Span]) -> dict[str, int]:
    tokens: dict[str, int] = dict.fromkeys(K, 0)
    for at, span in enumerate(row):
        for kind in span.kinds:
            tokens[kind] |= 1 << at
    return tokens


def _moves(spans: Sequence[Span]) -> tuple[Move, ...]:
    moves: list[Move] = []
    for span in spans:
        if span.word and moves and isinstance(clue := moves[-1], Clue):
            moves[-1] = replace(clue, meant=(*clue.meant, span.word))
        elif span.word or span.clue:
            moves.append(span.clue or Guess(span.word))
        elif span.has(K.STOP) and Stop() not in moves:
            moves.append(Stop())
    return tuple(moves)


# Matching the notation, in every way at once

# From where each token stands and where a match may start, to where it may end.
Matcher = Callable[[Mapping[str, int], int], int]


def compile_rule(rule: str, parts: Mapping[str, str]) -> Matcher:
    """A name in capitals is a token, and any other is a part. `| ? * + ( )` are as in `re`."""
    return _choice(iter(re.findall(r"\w+|\S", rule)), parts)


def positions(bits: int) -> Iterator[int]:
    return (at for at in range(bits.bit_length()) if bits >> at & 1)


def _choice(pieces: Iterator[str], parts: Mapping[str, str]) -> Matcher:
    options: list[list[Matcher]] = [[]]
    while (piece := next(pieces, ")")) != ")":
        steps = options[-1]
        if piece == "|":
            options.append([])
        elif piece in "?*+":
            steps.append(_repeated(steps.pop(), piece))
        elif piece == "(":
            steps.append(_choice(pieces, parts))
        else:
            steps.append(_token(piece) if piece.isupper() else compile_rule(parts[piece], parts))

    def in_turn(steps: list[Matcher], tokens: Mapping[str, int], at: int) -> int:
        for step in steps:
            at = at and step(tokens, at)
        return at

    return lambda tokens, at: reduce(or_, [in_turn(steps, tokens, at) for steps in options])


def _token(name: str) -> Matcher:
    key = name.lower()
    return lambda tokens, at: (at & tokens[key]) << 1


def _repeated(once: Matcher, how: str) -> Matcher:
    def match(tokens: Mapping[str, int], at: int) -> int:
        ends = new = once(tokens, at)
        while new and how != "?":
            new = once(tokens, new) & ~ends
            ends |= new
        return ends if how == "+" else ends | at

    return match
