"""Reads a reply. It is understood if the grammar takes it, or if it is an ordinary yes."""

import re
from dataclasses import replace

from games.reading import assent, boilerplate, commands, grammar, unclear
from games.reading.inputs import Passage, Place, ReadingContext, TypedText
from games.reading.likely_clues import Prominence
from games.reading.prose import letter_in
from games.reading.results import (
    Command,
    Doubt,
    Reading,
    Reason,
    Unclear,
    Understood,
    names_of,
)
from games.reading.spans import Sentence, sentences
from games.reading.tokenizer import unwrapped
from games.reading.vocabulary import SpanKind as K
from games.rules import Clue

_MOST_SENTENCES = 100  # that a move is picked out of


def read(typed: TypedText, context: ReadingContext) -> Reading:
    passages = [Passage(list(unwrapped(lines)), place) for lines, place in typed.passages]
    said = sentences([_without_boilerplate(passage, context) for passage in passages], context)
    new = _new_since_question(said, passages, context)
    reading = (
        _by_grammar(said, context)
        or _as_answer(new, passages, context)
        or _as_courtesy(said, context)
        or _beside_plain_talk(said, context)
        or _as_wish_for_fewer_questions(said, context)
        or unclear.classify(said[:_MOST_SENTENCES], new, passages, context)
    )
    doubts_a_yes = typed.doubt not in (Reason.BULK, Reason.UNKNOWN_CHARSET)
    acts = reading.moves or reading.commands or (reading.assent and doubts_a_yes)
    if typed.doubt and acts and isinstance(reading, Understood):
        wish = reading.moves, reading.commands, reading.assent
        reading = Unclear(*wish, doubt=Doubt(typed.doubt), written_as_move=True)
    if isinstance(reading, Understood) and not (reading.commands or reading.has_free_text):
        return reading  # it names nothing but its move
    least = Prominence.IN_PROSE if context.cluing or context.guessing else Prominence.APART
    named = assent.named_moves(new if reading.assent else said, context, least)
    if context.cluing and not (named or reading.moves or reading.commands or reading.assent):
        # A word and a digit deep in a sentence may be the clue that is due.
        spans = (span for sentence in letter_in(said, context) for span in sentence.spans)
        named = tuple(x.clue for x in spans if x.clue and x.has(K.CLUE) and x.text[-1].isdecimal())
    if reading.commands:  # "reminders 3 days" holds no clue
        clues = (x for x in named if isinstance(x, Clue))
        orders = {x for x in clues if commands.is_keyword(x.word, context.language)}
        named = tuple(move for move in named if move not in orders)
    return replace(reading, named=names_of(named))


def read_whisper_reply(typed: TypedText, context: ReadingContext) -> Reading:
    """A reply to a whisper is a whisper, unless it starts with `guess` or `clue`."""
    typed_by_hand = (p for p in typed.passages if p.place in (Place.BODY, Place.BELOW))
    passages = (Passage(list(unwrapped(lines)), place) for lines, place in typed_by_hand)
    own = [_without_boilerplate(passage, context) for passage in passages]
    text, reading = "\n".join(filter(None, TypedText(own).lines)), read(typed, context)
    opening = [sentence.spans[0] for sentence in sentences(own, context)[:1]]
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
        return bool((parsed and parsed.moves) or (known and assent.answer_in(said)))

    return boilerplate.without(passage, context.boilerplate, is_a_reply)


def _new_since_question(
    said: list[Sentence], passages: list[Passage], context: ReadingContext
) -> list[Sentence]:
    """Without the lines that also stood in the mail that we asked about, unless they answer."""
    if not context.asked_hashes:
        return said
    lines = [line for passage in passages for line in (*passage.lines, "")]
    return [
        sentence
        for sentence in said
        if (sentence.is_known and sentence.has(K.YES, K.NO))
        or not boilerplate.stood_in(context.asked_hashes, lines[sentence.line])
    ]


def _by_grammar(said: list[Sentence], context: ReadingContext) -> Understood | None:
    """A move that repeats our proposal confirms it. Only a move is held up by a signature."""
    if parsed := grammar.parse(said, context):
        repeats = parsed.moves and str(parsed.moves).upper() == str(context.asked_moves).upper()
        return Understood((), parsed.commands, "yes") if repeats else parsed
    unsigned = _above_signature(said, context)
    parsed = grammar.parse(unsigned, context) if unsigned != said else None
    return parsed if parsed and not parsed.moves else None


def _as_answer(
    new: list[Sentence], passages: list[Passage], context: ReadingContext
) -> Understood | None:
    """A yes with nothing but plain talk, or a no with nothing else to act on."""
    main, known = grammar.main_place(new), all(sentence.is_known for sentence in new)
    answer = assent.answer_in([sentence for sentence in new if sentence.place is main])
    tell = (Command("tell"),) if context.asked and assent.passes_on(new) else ()
    orders = [sentence.command for sentence in new if sentence.command]
    moves, rest = commands.split_off_moves(orders)
    if answer is None:
        only_tell = tell and known and not (orders or assent.named_moves(new, context))
        return Understood(commands=tell) if only_tell else None
    if not context.asked and (not known or grammar.is_courtesy(new, context)):
        return None
    chat = (
        unclear.wish_in(s, context) != s.command or unclear.is_a_remark(s, context) for s in new
    )
    if (rest and not known) or moves not in ((), context.asked_moves) or any(chat):
        return None
    if answer.assent == "yes":
        moves_too = not context.asked_moves and assent.named_moves(new, context)
        if moves_too or not assent.agrees(answer, new, context):
            return None
    elif not known or moves or assent.named_moves(new, context):
        return None
    used = {answer.sentence.line, *(sentence.line for sentence in new if sentence.command)}
    talk = [s for s in letter_in(new, context) if s.line not in used or not context.asked]
    signature_hashes = boilerplate.signature_hashes(passages, used, context)
    return Understood(
        commands=(*rest, *tell),
        assent=answer.assent,
        talk=unclear.as_typed(talk),
        signature_hashes=signature_hashes,
        has_free_text=not known,
        may_want_it_told=not tell and assent.says_more(answer, new),
    )


def _as_courtesy(said: list[Sentence], context: ReadingContext) -> Understood | None:
    unsigned = _above_signature(said, context)
    if not grammar.is_courtesy(unsigned, context):
        return None
    return Understood(talk=unclear.as_typed(unsigned), is_courtesy=bool(unsigned))


def _beside_plain_talk(said: list[Sentence], context: ReadingContext) -> Understood | None:
    """For a player who wants fewer questions: a move on lines of its own, and plain talk."""
    if not context.fewer_questions or context.asked_moves:
        return None
    chatty = {sentence.line for sentence in said if not sentence.is_known}
    talk = [sentence for sentence in said if sentence.line in chatty]
    heading = any(s.text.endswith(":") and not s.has(K.GREETING, K.NAME) for s in talk)
    if heading or any(s.command for s in talk):
        return None
    parsed = grammar.parse([sentence for sentence in said if sentence not in talk], context)
    if not (parsed and names_of(parsed.moves) and assent.is_plain(talk, parsed.moves, context)):
        return None
    moving = {s.line for s in said if s not in talk and not s.is_courtesy}
    letter = [s for s in letter_in(said, context) if s.line not in moving]
    if context.asked and (telling := {s.line for s in talk if assent.passes_on([s])}):
        parsed = replace(parsed, commands=(*parsed.commands, Command("tell")))  # our last offer
        letter = [sentence for sentence in letter if sentence.line not in telling]
    return replace(
        parsed, has_free_text=True, talk=unclear.talk_to_offer(letter, context, beside_more=True)
    )


def _as_wish_for_fewer_questions(
    said: list[Sentence], context: ReadingContext
) -> Understood | None:
    """Once we have offered it, "Fewer questions would be lovely" is not met with a question."""
    if not context.offered_fewer_questions or context.asked or said[_MOST_SENTENCES:]:
        return None
    wish = Command("fewer questions")
    wishes = {unclear.wish_in(sentence, context) for sentence in said} - {None}
    asks = any("?" in sentence.text for sentence in said)
    if wishes != {wish} or asks or not assent.is_plain(said, (), context):
        return None
    return Understood(commands=(wish,), has_free_text=True)


def _above_signature(said: list[Sentence], context: ReadingContext) -> list[Sentence]:
    """Without a marked signature, unless that hesitates or a move may have been typed into it."""
    signature = [sentence for sentence in said if sentence.place is Place.SIGNATURE]
    for sentence in signature:
        written = sentence.is_known and not (sentence.is_courtesy or sentence.text.istitle())
        if written or context.lexicon.hesitates(sentence.typed):
            return said
    return [sentence for sentence in said if sentence not in signature]
