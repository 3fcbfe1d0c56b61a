"""The referee's ruling on a clue."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from games.languages import ENGLISH
from games.rules.referee import analysis, foreign
from games.rules.referee.family import Family, Shape, family_of, shape_of, words_of
from games.rules.referee.rulings import Objection, Ruling, Tie

_LONGEST_CLUE = 100
_SHAPES = {
    Shape.PHRASE: (True, Ruling.PHRASE),
    Shape.HYPHENATED_WORD: (False, Ruling.HYPHENATED),
    Shape.ACRONYM: (False, Ruling.ACRONYM),
}


def judge(
    clue: str,
    visible: Iterable[str],
    *,
    phrases: bool = False,
    wordplay: bool = False,
    language: str = ENGLISH,
) -> Objection | None:
    """The strongest objection to a clue beside the uncovered words, or None if it passes."""
    if len(clue) > _LONGEST_CLUE:
        return Objection(True, Ruling.TOO_LONG(most=_LONGEST_CLUE))
    suspicion = None
    for objection in _objections(
        " ".join(clue.split()), list(visible), phrases, wordplay, language
    ):
        if objection.sure:
            return objection
        suspicion = suspicion or objection
    return suspicion


def relatives(word: str, language: str) -> frozenset[str]:
    """One word is a form or a part of another only if they have one of these in common."""
    return family_of(word).reach if language == ENGLISH else foreign.relatives(word, language)


def _objections(
    clue: str, visible: list[str], phrases: bool, wordplay: bool, language: str
) -> Iterator[Objection]:
    if not words_of(clue):
        yield Objection(True, Ruling.NO_WORD())
        return
    ties: Callable[[str, list[str], bool], Iterator[tuple[str, Tie]]]
    if language == ENGLISH:
        shape, words = shape_of(clue), words_of(clue)
        ties = _english_ties
    else:
        shape, words = foreign.shape_of(clue, language), analysis.words_of(clue, language)
        ties = partial(foreign.ties, language=language)
    spellings = [clue]
    if len(words_of(clue)) > 1 or language != ENGLISH:
        spellings += [word for word in words if len(word) > 1 and shape is not Shape.ACRONYM]
    for spelling in spellings:
        for word, (sure, ruling, shared) in ties(spelling, visible, wordplay):
            yield Objection(sure, ruling(clue=spelling.upper(), word=word, shared=shared.upper()))
    if shape is not Shape.WORD and not phrases:
        sure, ruling = _SHAPES[shape]
        yield Objection(sure, ruling(clue=clue.upper()))


def _english_ties(clue: str, visible: list[str], wordplay: bool) -> Iterator[tuple[str, Tie]]:
    ours = family_of(clue)
    for word in visible:
        theirs = family_of(word)
        if not ours.reach.isdisjoint(theirs.reach) and (tie := _tie(ours, theirs, wordplay)):
            sure, ruling, shared = tie
            yield word, Tie(sure, ruling, max(sorted(shared), key=len))


def _tie(clue: Family, word: Family, wordplay: bool) -> tuple[bool, Ruling, frozenset[str]] | None:
    """The closest relation of a clue to a board word: whether it is sure, and what they share."""
    forms, itself = clue.forms | (clue.lookalikes & clue.stems), frozenset([clue.word])
    ties = (
        (True, Ruling.SAME, itself & {word.word}),
        (True, Ruling.FORM, forms & word.forms),
        (True, Ruling.PART, itself & word.parts),
        (True, Ruling.FORM_OF_PART, forms & word.parts),
        (not wordplay, Ruling.LIKE_A_FORM, clue.lookalikes & word.forms),
        (not wordplay, Ruling.LIKE_A_PART, clue.lookalikes & word.parts),
        (False, Ruling.SAME_ROOT, clue.stems & word.stems or clue.forms & word.lookalikes),
        (False, Ruling.BUILT_ON, clue.roots & word.forms),
        (False, Ruling.MAY_BE_PART, clue.forms & word.roots),
        (False, Ruling.SHARES, clue.roots & word.roots),
    )
    return next((tie for tie in ties if tie[2]), None)
