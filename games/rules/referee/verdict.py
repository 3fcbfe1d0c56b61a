"""The referee's ruling on a clue, in words for its giver."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from games.rules.referee.family import Family, family_of
from games.rules.referee.phrases import Shape, shape_of, words_of
from games.rules.spelling import fold


@dataclass(frozen=True, slots=True)
class Objection:
    """A sure objection refuses the clue. Otherwise its giver is asked, and may insist."""

    sure: bool
    reason: str


_LONGEST_CLUE = 100
_SHAPES = {
    Shape.PHRASE: (True, "is more than one word"),
    Shape.HYPHENATED_WORD: (False, "may count as more than one word"),
    Shape.ACRONYM: (False, "looks like an acronym"),
}


def judge(
    clue: str, visible: Iterable[str], *, phrases: bool = False, wordplay: bool = False
) -> Objection | None:
    """The strongest objection to a clue beside the uncovered words, or None if it passes."""
    if len(clue) > _LONGEST_CLUE:
        return Objection(True, f"A clue can be at most {_LONGEST_CLUE} characters long.")
    suspicion = None
    for objection in _objections(" ".join(clue.split()), visible, phrases, wordplay):
        if objection.sure:
            return objection
        suspicion = suspicion or objection
    return suspicion


def _objections(
    clue: str, visible: Iterable[str], phrases: bool, wordplay: bool
) -> Iterator[Objection]:
    words = words_of(clue)
    if not words:
        yield Objection(True, "A clue has to be a word.")
        return
    shape = shape_of(clue)
    spellings = [clue]
    if len(words) > 1 and shape is not Shape.ACRONYM:
        spellings += [word for word in words if len(word) > 1]
    board = [(word, family_of(word)) for word in visible]
    for spelling in spellings:
        ours = family_of(spelling)
        for word, theirs in board:
            if not ours.reach.isdisjoint(theirs.reach) and (tie := _tie(ours, theirs, wordplay)):
                yield Objection(tie.sure, _sentence(spelling, tie.reason, word))
    if shape is not Shape.WORD and not phrases:
        sure, fault = _SHAPES[shape]
        yield Objection(sure, f"{clue.upper()} {fault}, and this game takes one-word clues.")


def _tie(clue: Family, word: Family, wordplay: bool) -> Objection | None:
    """How the clue is related to a board word. The reason is a phrase to go between the two."""
    if clue.word == word.word:
        return Objection(True, "is the same word as")
    forms = clue.forms | (clue.lookalikes & clue.stems)
    if forms & word.forms:
        return Objection(True, "is a form of")
    if clue.word in word.parts:
        return Objection(True, "is part of")
    if shared := forms & word.parts:
        return Objection(True, f"is a form of {_pick(shared)}, part of")
    if clue.lookalikes & word.forms:
        return Objection(not wordplay, "is spelled like a form of")
    if shared := clue.lookalikes & word.parts:
        return Objection(not wordplay, f"is spelled like a form of {_pick(shared)}, part of")
    if clue.stems & word.stems or clue.forms & word.lookalikes:
        return Objection(False, "seems to be from the same root as")
    if clue.roots & word.forms:
        return Objection(False, "seems to be built on")
    if clue.forms & word.roots:
        return Objection(False, "seems to be part of")
    if shared := clue.roots & word.roots:
        return Objection(False, f"shares {_pick(shared)} with")
    return None


def _sentence(clue: str, tie: str, word: str) -> str:
    if fold(clue) == fold(word):
        return f"{word} is on the board."
    return f"{clue.upper()} {tie} {word}, which is on the board."


def _pick(shared: frozenset[str]) -> str:
    return max(sorted(shared), key=len).upper()
