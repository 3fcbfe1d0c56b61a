"""Doubts that the talk around a clean move raises about it."""

import re
from collections.abc import Iterator, Sequence

from games.inbound.reading import sense
from games.inbound.reading.situation import Situation
from games.inbound.reading.statements import Statement
from games.inbound.reading.vocabulary import CORRECTION, NAMES, RESERVE, WAVERING
from games.rules.moves import Guess
from games.rules.referee import is_english

_SHORT = 10  # words
_DENIAL = re.compile(
    r"(?i)\b(?:not|never|no|\w+n't|dont|wont)\b(?! (?:sure|know|idea|easy|problem))"
)
# A line that needs the next one to make sense: "You said", "If I chose".
_DANGLING = re.compile(
    r"^(?:if|when)\b|(?::|\b(?:about|of|between|than|except|but|like|after|to|at|for|is|are|was"
    r"|were|be|says?|said|wrote|typed|guess(?:ed)?|pick(?:ed)?|chose|thinks|suggest\w*))$",
    re.IGNORECASE,
)
_CARRIES_ON = re.compile(r"(?:is|are|was|would|could|might|seems|looks|but|if|isn't)\b")
_BELITTLES = re.compile(
    r"(?i)\b(?:not|never|nothing|none|neither|\w+n't|dont|cannot|only|just|merely|wrong|still)\b"
)
_THE_MOVE = (
    r"these|those|above|below|following|answers?|guess(?:es)?|move|picks?|choices?|ideas"
    r"|final|official|proper|real|placeholder|provisional|yet"
)
_NAMES_THE_MOVE = re.compile(rf"(?i)\b(?:{_THE_MOVE})\b")
_POINTS_BACK = re.compile(
    rf"(?i)\^|\b(?:{_THE_MOVE}|that|thats|this|it|them|one|clue|words?|number|rather|really"
    r"|think|thinking|thought|reflect\w*|decid\w+|mind|sure|hold|leave|toddler|joke|pocket)\b"
)
_HARMLESS = re.compile(
    r"(?i)\b(?:hop(?:e|ing|efully)\b[^,.;]*|can(?:'t|not) wait\b[^,.;]*"
    r"|(?:thanks?(?: you)? for|good luck|well done)\b[^,.;]*|(?:best|all) i (?:could|can)\b[^,.;]*"
    r"|(?:(?:that|this|it)(?: one)?(?:'s| is| was)? |what )?(?:an? )?(?:not )?"
    r"(?:so |very |really |too )?"
    r"(?:easy|hard|tough|tricky|difficult|fun|good|great|nice|lovely|clever)(?: one| clue)?"
    r"|(?:that|this) (?:game|board|week|weekend|morning|afternoon|evening|month|year)"
    r"|it(?:'s| is| was| has been) (?:been )?(?:\w+ing|cold|hot|sunny|wet|freezing)"
    r"|at this|thinking of you|your (?:next )?(?:move|clue|guess|guesses)|you(?:'ll| will)? get it)"
)
_ENDS_IN_A_NUMBER = re.compile(r"(?:\S+ ){0,3}(?<!at )\d\W*$")


def doubts(said: Sequence[Statement], situation: Situation) -> Iterator[str]:
    moving = [at for at, s in enumerate(said) if s.sense.moves]
    guessing = [at for at in moving if isinstance(said[at].sense.moves[0], Guess)]
    paragraphs = {said[at].paragraph for at in moving}
    for at, statement in enumerate(said):
        if moving[0] < at <= moving[-1] and CORRECTION.match(statement.text):
            yield sense.SECOND_THOUGHTS
        if statement.sense.moves or statement.command or statement.sense.meant:
            continue
        if _wavers(statement, leads_in=at + 1 in moving, follows=at - 1 in moving):
            yield sense.UNSURE
        elif statement.sense.chat and _speaks_of_the_move(statement.text, at > moving[0]):
            yield sense.MORE_SAID
        if situation.cluing and _ENDS_IN_A_NUMBER.match(statement.text):
            yield sense.TWO_MOVES

        within_list = bool(guessing) and guessing[0] < at < guessing[-1]
        beside = within_list or statement.paragraph in paragraphs
        if beside and _is_misfit(statement, within_list):
            if situation.guessing:
                yield sense.not_on_board(statement.sense.stray)
            elif at + 1 in moving:
                yield sense.UNCLEAR_CLUE  # it may be the first word of the clue
        elif within_list and statement.sense.chat:
            yield sense.SECOND_THOUGHTS


def _wavers(statement: Statement, *, leads_in: bool, follows: bool) -> bool:
    """`leads_in` and `follows` say that it stands right before, or right after, a move."""
    text = statement.text
    if statement.takes_back or (len(text.split()) <= _SHORT and WAVERING.search(text)):
        return True
    if not statement.sense.chat:
        return False
    if RESERVE.search(text):
        return True
    if leads_in and text[-1:] not in ".!?":
        return any(pattern.search(text) for pattern in (_DANGLING, _DENIAL, WAVERING))
    return follows and bool(_CARRIES_ON.match(text))


def _speaks_of_the_move(text: str, after_it: bool) -> bool:
    """There are endless ways to take a move back, so after one the burden of proof turns round:
    talk that points back at it is a doubt, unless it is a known pleasantry.
    """
    text = _HARMLESS.sub("", text)
    if after_it:
        return bool(_POINTS_BACK.search(text))
    return bool(_BELITTLES.search(text) and _NAMES_THE_MOVE.search(text))


def _is_misfit(statement: Statement, in_a_list: bool) -> bool:
    """Whether a lone unknown word may be part of the move, rather than a cry or a name."""
    word = statement.sense.stray
    if not word or word.lower() in NAMES or statement.text.rstrip(",").lower() != word.lower():
        return False
    return in_a_list or is_english(word.lower())
