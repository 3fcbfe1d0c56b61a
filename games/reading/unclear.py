"""Sorts a reply that was not understood into a likely move, commands, questions and talk."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, takewhile

from games.reading import (
    assent,
    boilerplate,
    commands,
    grammar,
    hints,
    likely_clues,
    likely_guesses,
)
from games.reading.inputs import Passage, Place, ReadingContext
from games.reading.prose import LikelyMove, letter_in
from games.reading.results import Assent, Command, Doubt, Reason, Unclear, names_of
from games.reading.spans import Sentence
from games.reading.vocabulary import SpanKind as K
from games.rules import Guess

_PROSE = re.compile(r"(?<!\S)[a-zß-ÿœ'’]+\b(?![.@]\w)|[.!?…]$|^\D+,$|^[^a-z\d]+ [^a-z\d]+$")
_REASONS = {
    K.HOMONYM: Reason.OTHER_MEANING,
    K.NAMELIKE: Reason.MAY_BE_A_NAME,
    K.LOOSE_CLUE: Reason.MAY_BE_NO_CLUE,
}


def classify(
    said: list[Sentence], new: list[Sentence], passages: list[Passage], context: ReadingContext
) -> Unclear:
    """`new` is `said` without the lines of the mail that we asked about."""
    letter = letter_in(said, context)
    wishes = {s: wish for s in letter if (wish := wish_in(s, context))}
    queries = {s: query for s in letter if s not in wishes and (query := _query(s, context))}
    answer = assent.answer_in([s for s in letter if s in new]) if context.asked else None

    asking = [s for s in queries if "?" in s.text or not s.has(K.LEAD, K.AFFIRM, K.CLUE_LEAD)]
    asking += [s for s in letter if queries and "?" in s.text and not s.has(K.LEAD)]
    free = [s for s in letter if not (s.command and s in wishes) and s not in asking]
    likely = _propose(free, context)
    if not (likely.moves or likely.problem):  # it may have been typed below the signature
        below = [s for s in said if s not in letter and s.is_known and not s.text.istitle()]
        likely = _propose(below, context)._replace(problem=None)
    likely = _with_what_was_proposed(likely, letter, answer.assent if answer else None, context)
    moves, orders = commands.split_off_moves(list(wishes.values()), likely.moves)
    if answer and answer.assent == "yes" and moves == context.asked_moves:
        moves = ()

    used = [*likely.used, *wishes, *([answer.sentence] if answer else [])]
    rest = [sentence for sentence in free if sentence not in used]
    talk = "" if likely.problem else talk_to_offer(rest, context, beside_more=bool(used))
    if talk and not moves and [order.verb for order in orders] == ["tell"]:
        talk, orders = f"{orders[0].argument}\n{talk}".strip(), ()  # it is all one note
    return Unclear(
        moves,
        orders,
        answer.assent if answer else None,
        talk,
        boilerplate.signature_hashes(passages, {sentence.line for sentence in used}, context),
        may_want_it_told=bool(answer and assent.says_more(answer, new)),
        doubt=likely.doubt or _doubt(said, likely, context),
        problem=likely.problem,
        queries=tuple(dict.fromkeys(q for q in queries.values() if not (moves and q == "lost"))),
        hesitant_yes=bool(answer and assent.is_cautious(answer.sentence, context)),
        plain_yes=bool(answer and assent.agrees(answer, new, context)),
        written_as_move=likely.written_as_move,
    )


def talk_to_offer(rest: Sequence[Sentence], context: ReadingContext, *, beside_more: bool) -> str:
    """What is worth offering to the other side: no stray word, address line or rejected clue."""
    kept = [s for s in rest if s.is_known or _PROSE.search(s.typed)]
    if context.over:
        return as_typed(kept)
    if context.cluing or context.guessing:
        kept = [s for s in kept if not any(x.clue and re.search(r"\d", x.text) for x in s.spans)]
    unknown = sum(span.has(K.UNKNOWN) for sentence in kept for span in sentence.spans)
    return as_typed(kept) if unknown > 1 + beside_more else ""


def as_typed(said: Sequence[Sentence]) -> str:
    return "\n".join(" ".join(s.typed for s in line) for _, line in groupby(said, lambda s: s.line))


def _propose(letter: Sequence[Sentence], context: ReadingContext) -> LikelyMove:
    """A clue, or guesses and perhaps the clue that follows them."""
    clue = likely_clues.propose(letter, context)
    if context.cluing:
        return clue
    if clue.moves:  # the words after it are what it means, and no guesses
        last = clue.used[0]
        spans = [*takewhile(lambda span: not (span.clue or span.has(K.CLUE_LEAD)), last.spans)]
        above = replace(last, spans=spans, text=last.text[: spans[-1].end if spans else 0])
        letter = [*letter[: letter.index(last)], above]
    guesses = likely_guesses.propose(letter, context) if context.guessing else LikelyMove()
    if not clue.moves or (guesses.problem and guesses.problem.words):
        return guesses
    moves, used = (*guesses.moves, *clue.moves), [*guesses.used, *clue.used]
    return clue._replace(moves=moves, used=used, doubt=guesses.doubt)


def _with_what_was_proposed(
    likely: LikelyMove, letter: list[Sentence], answer: Assent | None, context: ReadingContext
) -> LikelyMove:
    """ "And I fancy doll too" adds to the guesses that were proposed, and does not replace them."""
    asked, moves = context.asked_moves, likely.moves
    proposed = [move for move in asked if isinstance(move, Guess)]
    if not (moves and proposed) or set(proposed) & set(moves) or answer in ("no", "never"):
        return likely
    goes_on = any(s.has(K.LINK, K.ALSO, K.SECOND, K.THIRD) for s in letter)
    if isinstance(moves[0], Guess) and not goes_on:
        return likely
    both = grammar.amended(asked, moves)
    if any(
        s.has(K.FIRST, K.FIRST_LEAD) or context.lexicon.rearranging.search(s.text)
        for s in likely.used
    ):
        return LikelyMove(problem=Doubt(Reason.WHICH_ORDER, words=names_of(both)))
    return likely._replace(moves=both)


def _doubt(said: list[Sentence], likely: LikelyMove, context: ReadingContext) -> Doubt:
    """The likeliest reason why the grammar did not take the reply."""
    moves, used = likely.moves, likely.used
    if unread := [sentence for sentence in said if not sentence.is_known]:
        if not moves and any(wish_in(sentence, context) for sentence in unread):
            return Doubt(Reason.UNREAD)  # the wish was picked out of a longer sentence
        if context.fewer_questions:  # they expect plain talk to pass, so show what is not plain
            unread.sort(key=lambda sentence: assent.is_plain([sentence], moves, context))
        return Doubt(Reason.UNREAD, next((s.typed for s in unread if s not in used), ""))
    places = {sentence.place for sentence in said if not sentence.is_courtesy}
    if len(places) > 1 or places - {Place.BODY, Place.BELOW}:
        return Doubt(Reason.ODD_PLACE)
    for sentence in said:
        if is_a_remark(sentence, context):
            return Doubt(Reason.LIKE_A_SENTENCE, sentence.typed)
        if sentence.command and used:
            return Doubt(Reason.UNREAD, sentence.typed)
        for span in sentence.spans:
            for kind in span.kinds & _REASONS.keys():
                return Doubt(_REASONS[kind], span.text, (span.word,))
    return Doubt(Reason.ODD_FORM)


def is_a_remark(sentence: Sentence, context: ReadingContext) -> bool:
    command = sentence.command
    return bool(
        command and commands.reads_like_a_sentence(command, sentence.text, context.language)
    )


def wish_in(sentence: Sentence, context: ReadingContext) -> Command | None:
    """The command that a sentence is, or seems to ask for. "Tell her I said hello" is talk."""
    if sentence.command is None:
        return hints.wish_in(sentence.text, context.over, context.language)
    if sentence.command.verb == "club":  # which would ask a question of its own
        return None if is_a_remark(sentence, context) else sentence.command
    chat = re.match(r"[A-Z][a-z]+ (?!:)", sentence.text) or is_a_remark(sentence, context)
    return None if chat and sentence.command.verb in ("tell", "say") else sentence.command


def _query(sentence: Sentence, context: ReadingContext) -> str | None:
    """After a game, most questions are for the other players."""
    if sentence.command and not is_a_remark(sentence, context):
        return None
    query = hints.query_in(sentence.text, context.language)
    return query if not context.over or query in ("robot", "cost", "time", "turn") else None
