"""Whether talk names a word that is still uncovered, and so may not cross the table."""

import re
from collections.abc import Sequence

from rapidfuzz.distance import OSA

from games.languages import ENGLISH
from games.rules.referee import foreign, is_english, judge
from games.rules.spelling import fold

_BREAK = re.compile(r"['’]s\b|[\s!-/:-@–—…]|(?<=\w)’(?=\w{3})")
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u3040-\u9fff]")  # scripts with no spaces between words


def mentions(sentence: str, visible: Sequence[str], language: str = ENGLISH) -> bool:
    """Whether it has an uncovered word, or a form, a part or a misspelling of one."""
    typed = [word for word in _BREAK.split(sentence) if fold(word)]
    words = list(map(fold, typed))
    spellings = [fold(word) for word in visible]
    runs = {"".join(words[at : at + n]) for at in range(len(words)) for n in range(2, 5)}
    if any(
        fold(entry) in words
        or (not entry.isalpha() and fold(entry) in runs)
        or (_UNSPACED.search(entry) and fold(entry) in fold(sentence))
        for entry in visible
    ):
        return True
    if language != ENGLISH:
        return any(_names(word, visible, language) for word in set(typed) if 2 < len(word) < 40)
    for word in {word for word in words if 2 < len(word) < 40}:
        if (objection := judge(word, visible)) and objection.sure:
            return True
        if not is_english(word) and any(OSA.distance(word, s) == 1 for s in spellings):
            return True
    return False


def _names(word: str, visible: Sequence[str], language: str) -> bool:
    """Talk need not be in the game's language, so an English word is no misspelling either."""
    if foreign.is_plain_form(word, visible, language):
        return True
    near = any(OSA.distance(fold(word), fold(entry)) == 1 for entry in visible)
    return near and not (foreign.is_word(word, language) or is_english(word))
