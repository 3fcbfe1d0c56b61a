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
_POINTS_AT_MOVE = re.compile(
    r"(?i)\b(?:that|those|these|this|it|them|they|above|answers?|guess(?:es)?|clue|move|picks?"
    r"|words?|ideas?|thinking|deciding|decided|final|official|real|serious|yet)\b"
)
_HARMLESS = re.compile(
    r"(?i)\b(?:hop(?:e|ing|efully)\b[^,.;]*|can(?:'t|not) wait|just (?:got|saw|seen|back)"
    r"|not (?:an? )?(?:too |so )?(?:easy|hard|bad)|(?:don't|do not) (?:worry|overthink|laugh)"
    r"|(?:best|all) i (?:could|can)\b[^,.;]*|this (?:week|weekend|morning|evening|month|year))"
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
        if situation.cluing and _ENDS_IN_A_NUMBER.match(statement.text):
            yield sense.TWO_MOVES

        within_list = bool(guessing) and guessing[0] < at < guessing[-1]
        if (within_list or statement.paragraph in paragraphs) and _is_misfit(
            statement, at > moving[-1]
        ):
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
    if RESERVE.search(text) or _disowns(text):
        return True
    if leads_in and text[-1:] not in ".!?":
        return any(pattern.search(text) for pattern in (_DANGLING, _DENIAL, WAVERING))
    return follows and bool(_CARRIES_ON.match(text))


def _disowns(text: str) -> bool:
    """Whether a sentence denies or belittles something, and that could be the move."""
    text = _HARMLESS.sub("", text)
    return bool(_BELITTLES.search(text) and _POINTS_AT_MOVE.search(text))


def _is_misfit(statement: Statement, at_the_end: bool) -> bool:
    """Whether a lone unknown word may be part of the move, rather than a cry or a name."""
    word = statement.sense.stray
    if not word or word.lower() in NAMES or statement.text.rstrip(",").lower() != word.lower():
        return False
    return not (at_the_end and word.istitle() and not is_english(word.lower()))
