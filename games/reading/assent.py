"""A yes or a no as people write it, and the plain talk that may stand beside a yes or a move."""

from collections.abc import Sequence
from typing import NamedTuple

from games.languages.notation import plain
from games.reading import likely_clues, likely_guesses
from games.reading.hints import hints_of
from games.reading.inputs import ReadingContext
from games.reading.likely_clues import Prominence
from games.reading.prose import free_text, letter_in, number_in
from games.reading.results import Assent
from games.reading.spans import COURTESIES, Sentence, Span
from games.reading.vocabulary import PLACES
from games.reading.vocabulary import SpanKind as K
from games.rules import Clue, Guess, Move, Stop, fold


class Response(NamedTuple):
    assent: Assent
    sentence: Sentence
    opens: bool  # only greetings and courtesies come before it


def answer_in(said: Sequence[Sentence]) -> Response | None:
    """The first sentence that starts with a yes or a no."""
    opens = True
    for sentence in said:
        for clause in sentence.clauses():
            at = next((n for n, x in enumerate(clause) if x.has(K.YES, K.NO, K.NEVER)), len(clause))
            # "Yes" itself may follow any one word, as in "Oh aye, yes" or "Que sí".
            others = sum(not _is_polite(span) for span in clause[:at])
            if (
                clause[at:]
                and others <= clause[at].has(K.FIRM_YES)
                and _is_an_answer(clause[at:], sentence)
            ):
                never = any(span.has(K.NEVER) for span in sentence.spans)
                assent: Assent = "yes" if clause[at].has(K.YES) else "never" if never else "no"
                return Response(assent, sentence, opens)
            greets = len(clause) < (
                5 if clause[0].has(K.GREETING, K.NAME) else 2 * sentence.has(K.FIRM_YES)
            )
            if not (greets or all(map(_is_polite, clause))):
                opens = opens and sentence.command is not None
                break
    return None


def passes_on(said: Sequence[Sentence]) -> bool:
    """Whether a clause is only "and tell him, please"."""
    kinds = (*COURTESIES, K.YES, K.LINK, K.PASS_ON)
    return any(
        any(span.has(K.PASS_ON) for span in clause) and all(span.has(*kinds) for span in clause)
        for sentence in said
        for clause in sentence.clauses()
    )


def says_more(answer: Response, said: Sequence[Sentence]) -> bool:
    """Whether the line of a yes or a no has room for "and let Tom have my news"."""
    spans = [span for s in said if s.line == answer.sentence.line for span in s.spans]
    return any(x.has(K.PASS_ON) for x in spans) or sum(x.has(K.UNKNOWN) for x in spans) > 2


def is_plain(talk: Sequence[Sentence], moves: Sequence[Move], context: ReadingContext) -> bool:
    """Whether it names no open word, holds no clue, and cannot deny or change the moves."""
    return not (
        named_moves(talk, context, Prominence.IN_PROSE) or _may_change(talk, moves, context)
    )


def is_cautious(sentence: Sentence, context: ReadingContext) -> bool:
    """Whether it has a word of negation, contrast or condition, or takes something back."""
    # An answer is left out where it is the whole clause, since "si" is also "if".
    answers = {
        span
        for clause in sentence.clauses()
        if all(_is_an_answers_word(span, context) for span in clause)
        for span in clause
    }
    text, taking_back = free_text(sentence, answers), hints_of(context.language).taking_back
    return bool(context.lexicon.caution.search(text) or taking_back.search(text))


def agrees(answer: Response, said: Sequence[Sentence], context: ReadingContext) -> bool:
    """Whether the rest of a yes is plain talk, or repeats the proposal that it answers."""
    asked, sentence = context.asked_moves, answer.sentence
    # "OK" may only acknowledge our mail, as a responder's words do, so no free text may follow.
    weak = context.sounds_automatic or (
        asked and not any(_is_firm(x, context) for x in sentence.spans)
    )
    letter = letter_in(said, context)
    if weak and not all(s.is_known for s in (said if context.sounds_automatic else letter)):
        return False
    if not answer.opens or _may_change(said, asked, context):
        return False
    guesses = [move for move in asked if isinstance(move, Guess)]
    clues = [move for move in asked if isinstance(move, Clue)]
    signed = {Guess(name.upper()) for name in context.own_names} - set(asked)
    named = [move for move in named_moves(said, context) if move not in signed]
    named += named_moves(letter, context, Prominence.FAINT) if clues and not guesses else ()
    same = guesses + clues * any(isinstance(move, Clue) for move in named)
    if asked and named and [*dict.fromkeys(map(_key, named))] != list(map(_key, same)):
        return False
    beside = [s for s in said if s.line == sentence.line and not s.is_courtesy]
    if guesses and Stop() not in asked and any(likely_guesses.stops(s, context) for s in beside):
        return False
    numbers = {number_in(span, context) for span in sentence.spans} - {None}
    placed = any(span.has(*PLACES, K.LAST) and not span.has(K.NUMBER) for span in sentence.spans)
    counts = {len(guesses), *(clue.number for clue in clues)}
    return not asked or (numbers <= counts and not (placed and guesses[1:]))


def _may_change(said: Sequence[Sentence], moves: Sequence[Move], context: ReadingContext) -> bool:
    several = sum(isinstance(move, Guess) for move in moves) > 1
    rearranges = (several and context.lexicon.rearranging.search(s.text) for s in said)
    return any(rearranges) or any(is_cautious(sentence, context) for sentence in said)


def _is_firm(span: Span, context: ReadingContext) -> bool:
    otherwise = context.lexicon.kinds.get(plain(span.text), frozenset())
    return span.has(K.YES) and otherwise.isdisjoint((K.FILLER, K.GREETING))


def named_moves(
    said: Sequence[Sentence], context: ReadingContext, least: Prominence = Prominence.APART
) -> tuple[Move, ...]:
    """The open words that a guesser names, and then the clues that are at least so prominent."""
    guesses = map(Guess, likely_guesses.named_words(said, context))
    clues = (candidate.clue for candidate in likely_clues.candidates(said, context, least))
    return tuple(dict.fromkeys((*guesses, *clues)))


def _key(move: Move) -> object:
    return (fold(move.word), move.number) if isinstance(move, Clue) else move


def _is_polite(span: Span) -> bool:
    return bool(span.kinds & COURTESIES)


def _is_an_answers_word(span: Span, context: ReadingContext) -> bool:
    small = span.text.lower() in context.lexicon.small_words
    return span.has(*COURTESIES, K.YES, K.NUMBER, K.ARTICLE, K.AFFIRM) or (
        small and not context.lexicon.caution.search(span.text)
    )


def _is_an_answer(clause: Sequence[Span], sentence: Sentence) -> bool:
    """Only "yes" itself may run on. "Right now I am busy" and "No idea" are no answers."""
    first, *after = clause
    if sentence.text[first.end :].lstrip().startswith(("?", "..")):
        return False
    if sentence.text.endswith("..") and sentence.is_known:
        return False  # "Yes, well..."
    follows = (*COURTESIES, K.YES, K.NO, K.NEVER, K.LINK, K.AFFIRM, K.PASS_ON)
    return first.has(K.FIRM_YES) or all(span.has(*follows) for span in after)
