"""The heuristics' patterns: a language's `hints.toml`, and the English one."""

import re
from functools import cache

from games.languages.notation import any_of, caseless, sheets

A_WORD = "§"  # stands for a word of the board, in the text that `rearranging` searches


class Hints:
    def __init__(self, language: str) -> None:
        self._sheets = sheets(language, "hints")
        anywhere, listed = self._anywhere, self._listed

        self.change_of_mind = anywhere("talk.change_of_mind")
        self.legal = anywhere("talk.legal")
        self.first_person = anywhere("talk.first_person")
        self.afterthought = anywhere("talk.afterthought")
        self.eager = anywhere("talk.eager")
        self.two_words = caseless(rf"\w {listed('talk.or')} \w")
        self.two_numbers = caseless(rf"\d(?: {listed('talk.or')} |-)\d\W*$")

        denial = listed("guesses.denial")
        self.warning_heading = caseless(f"{denial}.*:$")
        self.denied_before = caseless(
            f"{denial}(?! {listed('guesses.no_denial')})|{listed('guesses.denied_before')}"
        )
        self.denied_after = anywhere("guesses.denied_after")
        self.clause = caseless(f"[,;:.!()-]|{listed('guesses.new_clause')}")
        self.everyday = self._last("guesses.everyday")
        self.choosing = anywhere("guesses.choosing")
        self.adding = anywhere("guesses.adding")
        self.explaining = caseless(rf"{listed('guesses.explaining')}|\(")
        self.new_thought = caseless(f"[);]|{listed('guesses.new_thought')}")
        self.opening = caseless(rf"(?:\W|\d|{listed('guesses.opening')})*+")
        self.closing = caseless(f"[-,:(]|{listed('guesses.reason')}|$")
        self.between = anywhere("guesses.between")
        self.rearranging = caseless(
            any_of(self._sheets, "guesses.rearranging", {"word": f" ?{A_WORD}"})
        )
        self.aside = anywhere("guesses.aside")
        self.stopping = anywhere("guesses.stopping")

        self.filler, self.two = self._words("clues.filler"), self._words("clues.two")
        self.rejected = caseless(
            f"{listed('clues.rejected')}(?:(?!{listed('clues.turning')})[^,;:])*$"
        )
        self.introduced = caseless(f"{listed('clues.clue')}(?:.*(?:{listed('clues.is')}|[:→=]))?$")
        self.after_is = caseless(f" {listed('clues.is')}$")
        self.is_my_clue = anywhere("clues.is_my_clue")
        self.figure = caseless(rf"\d| {listed('clues.for')} ")
        self.offered = self._last("clues.offered")
        self.joining = anywhere("clues.joining")
        self.counting = self._last("clues.counting")
        self.counted = anywhere("clues.counted")
        self.timed = self._last("clues.timed")
        self.measured = anywhere("clues.measured")
        self.verb_form = anywhere("clues.verb_form")
        self.warning = anywhere("clues.warning")
        self.unlimited = caseless(
            rf"(?<!\w)(\w+)\W+(?:{listed('clues.for')} )?{listed('clues.unlimited')}"
        )

        self.asking = caseless(rf"[?¿]|^\W*(?:\w+,? ){{0,2}}{listed('asking.opening')}")
        self.away = anywhere("asking.away")
        self.after_the_date = caseless(f" (?:{listed('asking.after_the_date')}|-)(?: |$)")
        self.questions, self.wishes = (
            {name: anywhere(f"{table}.{name}") for name in self._sheets[-1].get(table)}
            for table in ("questions", "wishes")
        )

    def _listed(self, key: str) -> str:
        return any_of(self._sheets, key)

    def _anywhere(self, key: str) -> re.Pattern[str]:
        return caseless(self._listed(key))

    def _last(self, key: str) -> re.Pattern[str]:
        return caseless(f"{self._listed(key)}$")

    def _words(self, key: str) -> set[str]:
        return {word for sheet in self._sheets for word in sheet.spellings(key)}


hints_of = cache(Hints)
