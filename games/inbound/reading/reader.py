"""Reads a reply. It is understood if the grammar takes it or it is an ordinary yes."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from games.inbound.reading import (
    assent,
    boilerplate,
    commands,
    grammar,
    hints,
    likely_clues,
    likely_guesses,
)
from games.inbound.reading.inputs import Passage, Place, ReadingContext, TypedText
from games.inbound.reading.likely_clues import Prominence
from games.inbound.reading.prose import POSTSCRIPT, LikelyMove
from games.inbound.reading.results import (
    Command,
    Doubt,
    Reading,
    Reason,
    Unclear,
    Understood,
    names_of,
)
from games.inbound.reading.spans import Sentence, sentences
from games.inbound.reading.tokenizer import unwrapped
from games.inbound.reading.vocabulary import SpanKind as K
from games.rules import Clue, Guess, Move, Stop

_PROSE = re.compile(r"(?<!\S)[a-zß-ÿœ'’]+\b(?![.@]\w)|[.!?…]$|^\D+,$|^[^a-z\d]+ [^a-z\d]+$")
_MOST_SENTENCES = 100  # that a move is picked out of
_REASONS = {
    K.HOMONYM: Reason.OTHER_MEANING,
    K.NAMELIKE: Reason.MAY_BE_A_NAME,
    K.LOOSE_CLUE: Reason.MAY_BE_NO_CLUE,
}


def read(typed: TypedText, context: ReadingContext) -> Reading:
    passages = [Passage(list(unwrapped(lines)), place) for lines, place in typed.passages]
    said = sentences([_without_boilerplate(passage, context) for passage in passages], context)
    reading = _understood(said, passages, context) or _unclear(said, passages, context)
    acts = reading.moves or reading.commands or (reading.assent and typed.doubt is not Reason.BULK)
    if typed.doubt and acts and isinstance(reading, Understood):
        wish = reading.moves, reading.commands, reading.assent
        reading = Unclear(*wish, doubt=Doubt(typed.doubt), written_as_move=True)
    if isinstance(reading, Understood) and not reading.commands:
        return reading  # it names nothing but its move
    least = Prominence.IN_PROSE if context.cluing else Prominence.APART
    return replace(reading, named=names_of(assent.named_moves(said, context, least)))


def read_whisper_reply(typed: TypedText, context: ReadingContext) -> Reading:
    """A reply to a whisper is a whisper, unless it starts with `guess` or `clue`."""
    typed_by_hand = (p for p in typed.passages if p.place in (Place.BODY, Place.BELOW))
    passages = (Passage(list(unwrapped(lines)), place) for lines, place in typed_by_hand)
    own = [_without_boilerplate(passage, context) for passage in passages]
    text, reading = "\n".join(filter(None, TypedText(own).lines)), read(typed, context)
    opening = [s.spans[0] for s in sentences(own, context)[:1]]
    announced = reading.moves and any(span.has(K.GUESS, K.CLUE_LEAD) for span in opening)
    if not text or announced or reading.commands == (Command("unsubscribe"),):
        return reading
    rest = commands.after_keyword("whisper", text, context.language)
    if rest is not None and not rest[:1].isalnum():
        text = re.sub(r"^[:,\s]*", "", rest)
    named = reading.named or names_of(reading.moves)
    return Understood(commands=(Command("whisper", text),), named=named)


def _without_boilerplate(passage: Passage, context: ReadingContext) -> Passage:
    def is_a_reply(lines: list[str]) -> bool:
        said = sentences([Passage(lines)], context)
        parsed, known = grammar.parse(said, context), all(s.is_known for s in said)
        return bool((parsed and parsed.moves) or (known and assent.answer_in(said, context)))

    return boilerplate.without(passage, context.boilerplate, is_a_reply)


def _understood(
    said: list[Sentence], passages: list[Passage], context: ReadingContext
) -> Understood | None:
    if parsed := grammar.parse(said, context):
        repeats = parsed.moves and str(parsed.moves).upper() == str(context.asked_moves).upper()
        return Understood((), parsed.commands, "yes") if repeats else parsed
    if answer := _answer(said, passages, context):
        return answer
    if grammar.is_courtesy(said, context):
        return Understood(talk=_talk(said), is_courtesy=bool(said))
    return _beside_plain_talk(said, passages, context) if context.fewer_questions else None


def _answer(
    said: list[Sentence], passages: list[Passage], context: ReadingContext
) -> Understood | None:
    """A yes with nothing but plain talk, or a no with nothing else to act on."""
    main, known = grammar.main_place(said), all(sentence.is_known for sentence in said)
    answer = assent.answer_in([s for s in said if s.place is main], context)
    if answer is None or not (context.asked or known):
        return None
    new = _new_in(said, answer, passages, context)
    if any(hints.wish_in(s.text, context.over, context.language) for s in new if not s.command):
        return None
    orders = [sentence.command for sentence in new if sentence.command]
    moves, rest = commands.split_off_moves(orders)
    if (rest and not known) or moves not in ((), context.asked_moves):
        return None
    if answer.assent == "yes":
        moves_too = not context.asked_moves and assent.named_moves(new, context)
        if moves_too or not assent.agrees(answer, new, context):
            return None
    elif not known or moves or assent.named_moves(new, context):
        return None
    if not context.asked and grammar.is_courtesy(said, context):
        return None  # "OK"
    tell = (Command("tell"),) if context.asked and assent.passes_on(new) else ()
    used = [answer.sentence, *(sentence for sentence in new if sentence.command)]
    talk = _talk([s for s in _letter(new, context) if s not in used or not context.asked])
    return Understood((), (*rest, *tell), answer.assent, talk, _edges(passages, used, context))


def _new_in(
    said: list[Sentence], answer: assent.Response, passages: list[Passage], context: ReadingContext
) -> list[Sentence]:
    """Without the lines below an answer that also stood in the mail that we asked about."""
    lines, edges = boilerplate.lines_of(passages), context.asked_edges
    below = (s for s in said if s.line > answer.sentence.line)
    repeated = {sentence for sentence in below if boilerplate.stood_in(edges, lines[sentence.line])}
    return [sentence for sentence in said if sentence not in repeated]


def _beside_plain_talk(
    said: list[Sentence], passages: list[Passage], context: ReadingContext
) -> Understood | None:
    """For a player who wants fewer questions: a move on lines of its own, and plain talk."""
    chatty = {sentence.line for sentence in said if not sentence.is_known}
    talk = [sentence for sentence in said if sentence.line in chatty]
    own = [s for s in said if s.line not in chatty and (not s.is_courtesy or s.has(K.FILLER))]
    own = [s for s in said if s.line in {one.line for one in own}]
    heading = any(s.text.endswith(":") and not s.has(K.GREETING, K.NAME) for s in talk)
    if heading or any(s.command for s in talk) or not assent.is_plain(talk, context):
        return None
    parsed = grammar.parse(own, context)
    if context.asked_moves or not (parsed and parsed.moves) or commands.is_grave(parsed.moves[0]):
        return None
    letter = [sentence for sentence in _letter(said, context) if sentence not in own]
    return replace(parsed, talk=_talk_to_offer(letter, own, context))


def _unclear(said: list[Sentence], passages: list[Passage], context: ReadingContext) -> Unclear:
    """Sorts a reply into a likely move, commands, an answer, common questions and talk."""
    letter = _letter(said[:_MOST_SENTENCES], context)
    wishes = {s: wish for s in letter if (wish := _wish(s, context))}
    queries = {s: query for s in letter if s not in wishes and (query := _query(s, context))}
    answer = assent.answer_in(letter, context) if context.asked else None

    asking = [s for s in queries if "?" in s.text or not s.has(K.LEAD, K.AFFIRM, K.CLUE_LEAD)]
    free = [s for s in letter if not (s.command and s in wishes) and s not in asking]
    proposal = _propose(free, context)
    if not (proposal.moves or proposal.problem):  # it may have been typed below the signature
        below = [s for s in said[:_MOST_SENTENCES] if s not in letter and s.is_known]
        typed_in = [s for s in below if not s.text.istitle() or s.place is Place.ODD]
        proposal = _propose(typed_in, context)._replace(problem=None)
    moves = _with_what_was_proposed(proposal.moves, letter, answer, context)
    moves, orders = commands.split_off_moves(list(wishes.values()), moves)
    if answer and answer.assent == "yes" and moves == context.asked_moves:
        moves = ()

    used = [*proposal.used, *wishes, *([answer.sentence] if answer else [])]
    rest = [sentence for sentence in free if sentence not in used]
    return Unclear(
        moves,
        orders,
        answer.assent if answer else None,
        talk="" if proposal.problem else _talk_to_offer(rest, used, context),
        edges=_edges(passages, used, context),
        doubt=proposal.doubt or _doubt(said, proposal.used, context),
        problem=proposal.problem,
        queries=tuple(dict.fromkeys(queries.values())),
        hesitant_yes=bool(answer and assent.is_cautious(answer.sentence, context)),
        plain_yes=bool(
            answer and assent.agrees(answer, _new_in(said, answer, passages, context), context)
        ),
        written_as_move=proposal.written_as_move,
    )


def _propose(letter: Sequence[Sentence], context: ReadingContext) -> LikelyMove:
    """A clue, or guesses and perhaps the clue that follows them."""
    first = likely_guesses.propose(letter, context) if context.guessing else LikelyMove()
    then = likely_clues.propose(letter, context)
    if context.cluing or (
        then.moves and not (first.moves or (first.problem and first.problem.words))
    ):
        return then
    if first.moves and then.moves:
        return first._replace(moves=(*first.moves, *then.moves), used=[*first.used, *then.used])
    return first


def _letter(said: Sequence[Sentence], context: ReadingContext) -> list[Sentence]:
    """The sentences that were written for this mail: no signature, and no legal notice."""
    legal = {s.paragraph for s in said if hints.hints_of(context.language).legal.search(s.text)}
    legal -= {s.paragraph for s in said if s.has(K.LEAD, K.AFFIRM, K.CLUE_LEAD) and s.is_known}
    said = [s for s in said if s.paragraph not in legal or (s.is_known and s is said[0])]
    letter, signed, main = [], False, grammar.main_place(said)
    for sentence in said:
        signed = signed and not POSTSCRIPT.match(sentence.text)
        letter += [sentence] if sentence.place is main and not signed else []
        named = sentence.spans[0].has(K.OWN_NAME) and (
            sentence.text.istitle() or len(sentence.spans) < 4
        )
        signed = signed or (sentence.has(K.OWN_NAME) and (sentence.is_courtesy or named))
    return letter


def _with_what_was_proposed(
    moves: tuple[Move, ...],
    letter: list[Sentence],
    answer: assent.Response | None,
    context: ReadingContext,
) -> tuple[Move, ...]:
    """ "And I fancy doll too" adds to the guesses that were proposed, and does not replace them."""
    asked = context.asked_moves
    if not moves or not any(isinstance(move, Guess) for move in asked):
        return moves
    if any(isinstance(move, Guess) and move in asked for move in moves) or (
        answer and answer.assent != "yes"
    ):
        return moves
    goes_on = any(s.has(K.LINK, K.ALSO, K.SECOND, K.THIRD) for s in letter)
    return grammar.amended(asked, moves) if goes_on or isinstance(moves[0], Stop | Clue) else moves


def _doubt(said: list[Sentence], used: Sequence[Sentence], context: ReadingContext) -> Doubt:
    """The likeliest reason why the grammar did not take the reply."""
    if unread := [sentence for sentence in said if not sentence.is_known]:
        return Doubt(Reason.UNREAD, next((s.typed for s in unread if s not in used), ""))
    if len({s.place for s in said if not s.is_courtesy} | {grammar.main_place(said)}) > 1:
        return Doubt(Reason.ODD_PLACE)
    for sentence in said:
        if sentence.command and commands.reads_like_a_sentence(
            sentence.command, sentence.text, context.language
        ):
            return Doubt(Reason.LIKE_A_SENTENCE, sentence.typed)
        if sentence.command and used:
            return Doubt(Reason.UNREAD, sentence.typed)
        for span in sentence.spans:
            for kind in span.kinds & _REASONS.keys():
                return Doubt(_REASONS[kind], span.text, (span.word,))
    odd = grammar.main_place(said) not in (Place.BODY, Place.BELOW)
    return Doubt(Reason.ODD_PLACE if odd else Reason.ODD_FORM)


def _wish(sentence: Sentence, context: ReadingContext) -> Command | None:
    """The command that a sentence is, or seems to ask for. "Tell her I said hello" is talk."""
    command = sentence.command
    if command is None:
        return hints.wish_in(sentence.text, context.over, context.language)
    unmarked = re.match(r"[A-Z][a-z]+ (?!:)", sentence.text)
    chat = unmarked or commands.reads_like_a_sentence(command, sentence.text, context.language)
    return None if chat and command.verb in ("tell", "say") else command


def _query(sentence: Sentence, context: ReadingContext) -> str | None:
    """After a game, most questions are for the other players."""
    command, language = sentence.command, context.language
    if command and not commands.reads_like_a_sentence(command, sentence.text, language):
        return None
    query = hints.query_in(sentence.text, language)
    return query if not context.over or query in ("robot", "cost", "time", "turn") else None


def _edges(
    passages: list[Passage], used: Sequence[Sentence], context: ReadingContext
) -> frozenset[str]:
    return boilerplate.edges(passages, {sentence.line for sentence in used}, context)


def _talk_to_offer(rest: list[Sentence], used: Sequence[Sentence], context: ReadingContext) -> str:
    """What is worth offering to the other side: more than a stray word, and no address lines."""
    kept = [s for s in rest if s.is_known or _PROSE.search(s.typed)]
    kept = [
        s for s in kept if context.over or not assent.named_moves([s], context) or not s.is_known
    ]
    unknown = sum(span.has(K.UNKNOWN) for sentence in kept for span in sentence.spans)
    return _talk(kept) if unknown > (2 if used else 1) or context.over else ""


def _talk(said: Sequence[Sentence]) -> str:
    return "\n".join(" ".join(s.typed for s in line) for _, line in groupby(said, lambda s: s.line))
