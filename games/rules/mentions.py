"""Whether talk names a word that is still uncovered, and so may not cross the table."""

import re
from collections import defaultdict
from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA

from games.languages import ENGLISH
from games.rules.referee import foreign, is_english, judge, relatives
from games.rules.spelling import fold

_BREAK = re.compile(r"['’]s\b|[\s!-/:-@–—…]|(?<=\w)’(?=\w{3})")
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u3040-\u9fff]")  # scripts with no spaces between words


def mentions(sentence: str, visible: Iterable[str], language: str = ENGLISH) -> bool:
    """Whether it has an uncovered word, or a form, a part or a misspelling of one."""
    return bool(WordFinder(visible, language).named_in(sentence))


class WordFinder:
    """Indexes the words of any number of boards, so that talk is read once for all of them."""

    def __init__(self, entries: Iterable[str], language: str) -> None:
        self._language = language
        self._by_spelling: dict[str, set[str]] = defaultdict(set)
        self._by_relative: dict[str, set[str]] = defaultdict(set)
        self._known: dict[str, set[str]] = {}
        for entry in set(entries):
            self._by_spelling[fold(entry)].add(entry)
            for relative in relatives(entry, language):
                self._by_relative[relative].add(entry)
        self._spellings = list(self._by_spelling)
        self._unspaced = [one for one in self._spellings if _UNSPACED.search(one)]

    def named_in(self, sentence: str) -> set[str]:
        typed = [word for word in _BREAK.split(sentence) if fold(word)]
        words, whole = list(map(fold, typed)), fold(sentence)
        runs = {"".join(words[at : at + n]) for at in range(len(words)) for n in range(2, 5)}
        named = self._spelt([*words, *(one for one in self._unspaced if one in whole)])
        named |= {entry for entry in self._spelt(runs) if not entry.isalpha()}
        for word in words if self._language == ENGLISH else typed:
            if word not in self._known and 2 < len(word) < 40:
                self._known[word] = self._forms(word) | self._misspellings(word)
            named |= self._known.get(word, set())
        return named

    def _spelt(self, spellings: Iterable[str]) -> set[str]:
        return {entry for one in spellings for entry in self._by_spelling.get(one, ())}

    def _forms(self, word: str) -> set[str]:
        language, index = self._language, self._by_relative
        related = {entry for key in relatives(word, language) for entry in index.get(key, ())}
        if language != ENGLISH:
            return {entry for entry in related if foreign.is_plain_form(word, [entry], language)}
        return {entry for entry in related if (found := judge(word, [entry])) and found.sure}

    def _misspellings(self, word: str) -> set[str]:
        """Talk need not be in the game's language, so an English word is never a misspelling."""
        language = self._language
        if is_english(word) or (language != ENGLISH and foreign.is_word(word, language)):
            return set()
        near = process.extract(
            fold(word), self._spellings, scorer=OSA.distance, score_cutoff=1, limit=None
        )
        return self._spelt(spelling for spelling, _, _ in near)
