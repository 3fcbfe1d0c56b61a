"""How a clue is tied to the board in a language other than English."""

from collections.abc import Iterable, Iterator

from games.rules.referee.analysis import Word, analyse, as_listed
from games.rules.referee.family import DOTTED, Shape, pieces_of
from games.rules.referee.morphology import morphology_of
from games.rules.referee.rulings import Ruling, Tie
from games.rules.spelling import fold

_SHORTEST_SHARED = 4


def is_word(text: str, language: str) -> bool:
    return analyse(text, language).is_listed_as_typed


def shape_of(clue: str, language: str) -> Shape:
    """A listed word is one word, hyphens and all. No dictionary has them all, so others may be."""
    if len(pieces_of(clue)) < 2:
        return Shape.WORD
    if DOTTED.fullmatch(clue):
        return Shape.ACRONYM
    word = as_listed(clue)
    if any(len(pieces_of(piece)) > 1 for piece in word.split("-")) or " " in word:
        return Shape.PHRASE
    article, _, rest = word.partition("'")
    word = rest if article in morphology_of(language).elided else word
    listed = any(analyse(each, language).is_listed for each in (word, word.replace("-", "")))
    return Shape.WORD if listed else Shape.HYPHENATED_WORD


def ties(
    clue: str, visible: Iterable[str], wordplay: bool, language: str
) -> Iterator[tuple[str, Tie]]:
    ours = analyse(clue, language)
    for word in visible:
        theirs = analyse(word, language)
        if tie := _plain_tie(ours, theirs, wordplay) or _suspected_tie(ours, theirs):
            yield word, tie


def is_plain_form(text: str, visible: Iterable[str], language: str) -> bool:
    """Whether it is a spelling, a form or a part of one of the words."""
    ours = analyse(text, language)
    found = (_plain_tie(ours, analyse(word, language), wordplay=False) for word in visible)
    return any(found)


def relatives(text: str, language: str) -> frozenset[str]:
    """All that `_plain_tie` compares."""
    word = analyse(text, language)
    kinds = (word.itself, word.forms, word.plurals, word.lookalikes, word.parts)
    return frozenset([fold(text)]).union(*kinds)


def _plain_tie(clue: Word, word: Word, wordplay: bool) -> Tie | None:
    if clue.itself & word.itself:
        return Tie(True, Ruling.SAME)
    if clue.forms & word.forms or (clue.plurals & word.itself and not word.is_plural):
        return Tie(True, Ruling.FORM)
    if clue.itself & word.plurals or clue.lookalikes & word.forms:
        if clue.is_lemma or clue.is_plural:
            return Tie(not wordplay, Ruling.LIKE_A_FORM)
        return Tie(True, Ruling.FORM)
    if fold(clue.text) == fold(word.text):
        own = clue.morphology.own_letters
        if not clue.is_listed or _letters(clue.text, own) == _letters(word.text, own):
            is_another = clue.is_listed_as_typed and not clue.text.isascii()
            return Tie(False, Ruling.ACCENT) if is_another else Tie(True, Ruling.SAME)
    for key, (sure, part) in word.parts.items():
        if sure and key in clue.forms:
            return Tie(True, Ruling.PART if key in clue.itself else Ruling.FORM_OF_PART, part)
    return None


def _suspected_tie(clue: Word, word: Word) -> Tie | None:
    if clue.forms & word.lookalikes or _derives(clue, word) or _derives(word, clue):
        return Tie(False, Ruling.SAME_ROOT)
    if (word.forms | word.plurals) & clue.parts.keys() or _holds(clue, word):
        return Tie(False, Ruling.BUILT_ON)
    if (clue.forms | clue.plurals) & word.parts.keys() or _holds(word, clue):
        return Tie(False, Ruling.MAY_BE_PART)
    for key, (sure, part) in word.parts.items():
        if sure and key in clue.parts and len(part) >= _SHORTEST_SHARED:
            return Tie(False, Ruling.SHARES, part)
    return None


def _derives(derived: Word, base: Word) -> bool:
    return bool(derived.derived_from & base.stems or derived.forms & base.kin)


def _holds(longer: Word, shorter: Word) -> bool:
    """Letters alone decide where the dictionary cannot, or the language has no rules."""
    whole, part = fold(longer.text), fold(shorter.text)
    if len(part) < _SHORTEST_SHARED or not (whole.startswith(part) or whole.endswith(part)):
        return False
    rest, morphology = len(whole) - len(part), longer.morphology
    if not morphology.suffixes:
        return rest > 0
    is_coined = morphology.free_compounds and not longer.is_listed
    is_a_name = len(part) > _SHORTEST_SHARED and not shorter.is_listed
    return rest > 2 and (is_coined or is_a_name)


def _letters(text: str, among: str) -> list[str]:
    return [letter for letter in text if letter in among]
