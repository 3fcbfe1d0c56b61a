"""Sorts an unclear reply into a likely move, commands, an answer, questions and talk."""

import re
from collections.abc import Sequence
from itertools import groupby

from games.inbound.reading import boilerplate, commands, grammar
from games.inbound.reading.likely import clue, guesses
from games.inbound.reading.likely.guesses import Proposal
from games.inbound.reading.likely.queries import query_in, wish_in
from games.inbound.reading.situation import (
    Assent,
    Command,
    Doubt,
    Passage,
    Place,
    Reason,
    Situation,
    Unclear,
)
from games.inbound.reading.spans import Sentence
from games.inbound.reading.vocabulary import HESITATION, Kind
from games.rules.moves import Clue

_MOST_SENTENCES = 100
_LEGAL = re.compile(
    r"(?i)confidential|addressee|intended recipient|privileged|viruses|antivirus|before printing"
    r"|external (?:sender|e-?mail)|^(?-i:CAUTION|WARNING)\b|^sent (?:from|with|via)\b"
)
_SIGNS = re.compile(r"[tfn]*o[ofn]*(?:j.)?|t*f+[nu]f*|oo.*")  # in the letters of `Kind`


def sort(
    said: list[Sentence], doubt: Doubt, passages: list[Passage], situation: Situation
) -> Unclear:
    said = said[:_MOST_SENTENCES]
    letter = _without_signature(said)
    wishes = {s: wish for s in letter if (wish := _wish(s, situation))}
    queries = {s: query for s in letter if s not in wishes and (query := query_in(s.typed))}
    announcing = {s for s in queries if re.search("kc|lw", s.shape) and "?" not in s.typed}
    free = [s for s in letter if s in announcing or not (s in wishes or s in queries)]
    answer, assent = _answer(letter) if situation.asked else ([], None)

    proposal = propose(free, situation)
    if not proposal.moves and not proposal.problem:
        below = [s for s in said if s not in letter and s.is_known]
        proposal = propose(
            [s for s in below if s.typed.islower() or s.shape[:1] in "kl"], situation
        )
    orders = tuple(order for order in wishes.values() if order.verb not in grammar.GRAVE)
    grave = tuple(grammar.GRAVE[order.verb] for order in wishes.values() if order not in orders)
    moves = proposal.moves or grave[:1]
    if assent == "yes" and proposal.moves and not any(isinstance(move, Clue) for move in moves):
        moves = grammar.amended(situation.asked_moves, moves)

    used = [*proposal.used, *answer, *wishes]
    # A rejected clue is no talk, as it would be a second clue.
    talk = [s for s in free if s not in used and (situation.over or not s.shape.endswith("c"))]
    unknown = sum(s.shape.count(Kind.UNKNOWN) + 3 * s.shape.count(Kind.COMMAND) for s in talk)
    chatty = unknown > (2 if used else 0 if situation.over else 1) and not proposal.problem
    lines = (" ".join(s.typed for s in line) for _, line in groupby(talk, lambda s: s.line))
    if doubt.reason is Reason.UNREAD:
        unread = (s.typed for s in said if not s.is_known and s not in used)
        doubt = Doubt(Reason.UNREAD, next(unread, ""))
    return Unclear(
        proposal.doubt or doubt,
        moves,
        orders,
        assent,
        talk="\n".join(lines) if chatty else "",
        edges=boilerplate.edges(passages, {s.line for s in used}) if used else frozenset(),
        problem=None if orders or assent else proposal.problem,
        queries=tuple(dict.fromkeys(queries.values())),
        set_out=proposal.set_out,
    )


def propose(said: Sequence[Sentence], situation: Situation) -> Proposal:
    """A clue, or guesses and perhaps the clue that follows them."""
    if not situation.guessing:
        return clue.propose(said, situation) if situation.cluing else Proposal()
    start = next((at for at, s in enumerate(said) if re.search("kc|^ku", s.shape)), len(said))
    first = guesses.propose(said[: start + 1], situation)
    bare = [s for s in said if s.shape == Kind.CLUE and s.typed.islower()]
    then = clue.propose(said[start:] or bare, situation)
    if first.problem or not (then.moves and (first.moves or situation.may_stop)):
        return first
    return first._replace(moves=(*first.moves, *then.moves), used=[*first.used, *then.used])


def _without_signature(said: list[Sentence]) -> list[Sentence]:
    """What the person seems to have written, without their signature or any legal notice."""
    legal = {sentence.paragraph for sentence in said if _LEGAL.search(sentence.typed)}
    plain = [s for s in said if s.paragraph not in legal or (s.is_known and s is said[0])]
    places = {sentence.place for sentence in plain if sentence.shape.strip("gtfno")}
    place = next((place for place in Place if place in places), Place.BODY)
    letter, signed = [], False
    for sentence in plain:
        signed = signed and not re.match(r"(?i)\W*(?:p\.?\s?s|edit)\b", sentence.typed)
        letter += [sentence] if sentence.place is place and not signed else []
        full_name = re.fullmatch("ou{1,2}", sentence.shape) and sentence.typed.istitle()
        signed = signed or bool(full_name or _SIGNS.fullmatch(sentence.shape))
    return letter


def _wish(sentence: Sentence, situation: Situation) -> Command | None:
    """The command that a sentence is, or seems to ask for. "Say hello to Mum" is talk."""
    command, typed = sentence.spans[0].command, sentence.typed
    if command is None:
        return wish_in(typed, situation.over)
    chat = commands.reads_like_a_sentence(command, typed) or typed.startswith("Say ")
    return None if chat and command.verb in ("say", "tell") else command


def _answer(letter: list[Sentence]) -> tuple[list[Sentence], Assent | None]:
    """The sentence that opens with a yes or a no, if the letter does not also say the opposite."""
    found: dict[Assent, Sentence] = {}
    for sentence in letter:
        span = next((span for span in sentence.spans if span.kind in (Kind.YES, Kind.NO)), None)
        if span is None or not re.match("[gtno]*[yx]", sentence.shape):
            continue
        after = sentence.spans[sentence.spans.index(span) + 1 :][:1]
        whole = span.text.lower() == "yes" or all(x.kind is not Kind.UNKNOWN for x in after)
        hesitant = HESITATION.search(re.sub(r"(?i)can.t wait|why not", "", sentence.typed))
        if whole and not (span.kind is Kind.YES and hesitant):
            found.setdefault(grammar.assent_of(span), sentence)
    return (list(found.values()), next(iter(found))) if len(found) == 1 else ([], None)
