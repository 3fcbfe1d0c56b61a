"""Sorts an unclear reply into a likely move, commands, an answer, questions and talk."""

import re
from collections.abc import Sequence
from itertools import groupby

from games.inbound.reading import amending, boilerplate, commands, grammar, ordering
from games.inbound.reading.heuristics import clue, guesses
from games.inbound.reading.heuristics.common_questions import query_in, wish_in
from games.inbound.reading.heuristics.guesses import LikelyMove
from games.inbound.reading.heuristics.hints import hints_of
from games.inbound.reading.inputs import Passage, Place, ReadingContext
from games.inbound.reading.results import Assent, Command, Doubt, Reason, Unclear
from games.inbound.reading.spans import Sentence
from games.inbound.reading.vocabulary import SpanKind
from games.rules import Guess, Move

_MOST_SENTENCES = 100
_PROSE = re.compile(r"(?<!\S)[a-zß-ÿœ'’]+\b(?![.@]\w)|[.!?…]$|^\D+,$|^[^a-z\d]+ [^a-z\d]+$")
_SIGNS = re.compile(r"[tfn]*o[ofn]*(?:j.)?|t*f+[nu]f*|oo.*")  # in the letters of `SpanKind`


def classify(
    said: list[Sentence], doubt: Doubt, passages: list[Passage], context: ReadingContext
) -> Unclear:
    said = said[:_MOST_SENTENCES]
    letter = _without_signature(said, context)
    wishes = {s: wish for s in letter if (wish := _wish(s, context))}
    queries = {s: query for s in letter if s not in wishes and (query := _query(s, context))}
    stated = (s for s in queries if "?" not in s.typed)
    moving = {s for s in stated if re.search("[wc]" if queries[s] == "lost" else "kc|lw", s.shape)}
    free = [s for s in letter if s not in wishes and (s not in queries or s in moving)]
    answer, assent = _answer(letter, context) if context.asked else ([], None)

    proposal = propose([s for s in free if not s.spans[0].command], context)
    if not proposal.moves and not proposal.problem:
        below = [s for s in said if s not in letter and s.is_known]
        proposal = propose([s for s in below if s.typed.islower() or s.shape[:1] in "kl"], context)
    orders = tuple(order for order in wishes.values() if order.verb not in grammar.GRAVE)
    grave = tuple(grammar.GRAVE[order.verb] for order in wishes.values() if order not in orders)
    moves = _against_the_question(proposal.moves, letter, context) or grave[:1]
    if assent == "yes" and moves == context.asked_moves:
        moves = ()

    used = [*proposal.used, *answer, *wishes]
    talk = "" if proposal.problem else _talk([s for s in free if s not in used], used, context)
    if doubt.reason is Reason.UNREAD:
        marks = (
            x.text for s in used for x in s.spans if x.kind is SpanKind.UNKNOWN and x.text == "?"
        )
        unread = (s.typed for s in said if not s.is_known and s not in used)
        doubt = Doubt(Reason.UNREAD, next(unread, next(marks, "") if proposal.used else ""))
    own = {s.line for s in letter if s in used or s.spans[0].command}
    alone = all(s.is_known for s in said if s.paragraph == letter[0].paragraph) if letter else False
    return Unclear(
        proposal.doubt or doubt,
        moves,
        orders,
        assent,
        talk=talk,
        edges=boilerplate.edges(passages, own, context) if own else frozenset(),
        problem=None if orders or assent else proposal.problem,
        queries=tuple(dict.fromkeys(queries.values())),
        plain_yes=alone and not any(context.lexicon.hesitates(s.typed.rstrip("?")) for s in letter),
        written_as_move=proposal.written_as_move,
    )


def _against_the_question(
    moves: tuple[Move, ...], letter: list[Sentence], context: ReadingContext
) -> tuple[Move, ...]:
    """ "Yes, and I fancy doll" adds to what was proposed, and "not lemonade" takes from it."""
    asked, spans = context.asked_moves, [span for s in letter for span in s.spans]
    reply = asked, moves, spans, context.lexicon
    if asked and moves and (amending.adds_to(*reply) or amending.may_go_on(*reply)):
        both = amending.amended(asked, moves)
        words = [move.word for move in both if isinstance(move, Guess)]
        return (*map(Guess, ordering.as_meant(letter, words, context)), *both[len(words) :])
    rest = tuple(move for move in asked if move not in [Guess(span.word) for span in spans])
    return moves or (rest if len(rest) < len(asked) else ())


def _talk(rest: list[Sentence], used: list[Sentence], context: ReadingContext) -> str:
    """The sentences to offer to the other side, without address lines or rejected clues."""
    kept = [
        s
        for s in rest
        if (s.is_known or _PROSE.search(s.typed)) and (context.over or not s.shape.endswith("c"))
    ]
    unknown = sum(
        s.shape.count(SpanKind.UNKNOWN) + 3 * s.shape.count(SpanKind.COMMAND) for s in kept
    )
    if unknown <= (2 if used else 1) and not context.over:
        return ""
    lines = (
        " ".join(_told(s, context.language) for s in line)
        for _, line in groupby(kept, lambda s: s.line)
    )
    return "\n".join(filter(None, lines))


def _told(sentence: Sentence, language: str) -> str:
    command = sentence.spans[0].command
    if command is None or commands.reads_like_a_sentence(command, sentence.typed, language):
        return sentence.typed
    return command.argument if command.verb == "tell" else sentence.typed


def _query(sentence: Sentence, context: ReadingContext) -> str | None:
    """The common question that a sentence asks. After a game, most are for the other players."""
    command = sentence.spans[0].command
    if command and not commands.reads_like_a_sentence(command, sentence.typed, context.language):
        return None
    query = query_in(sentence.typed, context.language)
    return query if not context.over or query in ("robot", "cost", "time", "turn") else None


def propose(said: Sequence[Sentence], context: ReadingContext) -> LikelyMove:
    """A clue, or guesses and perhaps the clue that follows them."""
    if not context.guessing:
        return clue.propose(said, context) if context.cluing else LikelyMove()
    start = next((at for at, s in enumerate(said) if re.search("kc|^ku", s.shape)), len(said))
    first = guesses.propose(said[: start + 1], context)
    bare = [s for s in said if s.shape == SpanKind.CLUE and s.typed.islower()]
    then = clue.propose(said[start:] or bare, context)
    if first.problem or not (then.moves and (first.moves or context.may_stop)):
        return first
    return first._replace(moves=(*first.moves, *then.moves), used=[*first.used, *then.used])


def _without_signature(said: list[Sentence], context: ReadingContext) -> list[Sentence]:
    hints = hints_of(context.language)
    legal = {sentence.paragraph for sentence in said if hints.legal.search(sentence.typed)}
    legal -= {sentence.paragraph for sentence in said if hints.first_person.search(sentence.typed)}
    plain = [s for s in said if s.paragraph not in legal or (s.is_known and s is said[0])]
    places = {sentence.place for sentence in plain if sentence.shape.strip("gtfno")}
    place = next((place for place in Place if place in places), Place.BODY)
    letter, signed = [], False
    for sentence in plain:
        signed = signed and not hints.afterthought.search(sentence.typed)
        letter += [sentence] if sentence.place is place and not signed else []
        full_name = re.fullmatch("ou{1,2}", sentence.shape) and sentence.typed.istitle()
        signed = signed or bool(full_name or _SIGNS.fullmatch(sentence.shape))
    return letter


def _wish(sentence: Sentence, context: ReadingContext) -> Command | None:
    """The command that a sentence is, or seems to ask for. A `tell` goes with the other talk."""
    command, typed = sentence.spans[0].command, sentence.typed
    if command is None:
        return wish_in(typed, context.over, context.language)
    unmarked = re.match(r"[A-Z][a-z]+ (?!:)", typed)
    chat = unmarked or commands.reads_like_a_sentence(command, typed, context.language)
    return None if command.verb == "tell" or (chat and command.verb == "say") else command


def _answer(
    letter: list[Sentence], context: ReadingContext
) -> tuple[list[Sentence], Assent | None]:
    lexicon, eager = context.lexicon, hints_of(context.language).eager
    found: dict[Assent, Sentence] = {}
    for sentence in letter:
        span = next(
            (span for span in sentence.spans if span.kind in (SpanKind.YES, SpanKind.NO)), None
        )
        if span is None or not re.match("[gtno]*[yx]", sentence.shape):
            continue
        after = sentence.spans[sentence.spans.index(span) + 1 :][:1]
        whole = span.text.lower() in lexicon.plain_yes or all(
            x.kind is not SpanKind.UNKNOWN for x in after
        )
        hesitant = lexicon.hesitation.search(eager.sub("", sentence.typed))
        if whole and not (span.kind is SpanKind.YES and hesitant):
            found.setdefault(grammar.assent_of(span, lexicon), sentence)
    return (list(found.values()), next(iter(found))) if len(found) == 1 else ([], None)
