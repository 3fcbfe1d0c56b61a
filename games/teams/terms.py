"""What is chosen when a game starts."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from games.languages import own_name
from games.models import Game
from games.rules import Bank
from games.text import BadInput, Phrase, Term
from games.wording import Refusal, Refused, Wish, typed
from missions.catalogue import CITIES, START
from missions.city import City


class Terms(NamedTuple):
    mission: str = START.name  # blank: a custom game
    turns: int = START.turns
    mistakes: int = START.mistakes
    house_rules: tuple[str, ...] = ()
    pack: str = ""  # blank: the team's
    language: str = ""  # of the words. Blank: see `starting.language_for`

    @classmethod
    def of_city(cls, city: City) -> "Terms":
        return cls(city.name, city.turns, city.mistakes)

    @classmethod
    def custom(cls, turns: int, mistakes: int | None = None) -> "Terms":
        terms = cls("", turns, turns if mistakes is None else mistakes)
        try:
            Bank.of(terms.turns, terms.mistakes)
        except BadInput as problem:
            raise Refused(Refusal.BAD_LENGTH(problem=problem.phrase)) from None
        return terms

    @classmethod
    def like(cls, game: Game) -> "Terms":
        return cls(game.mission, game.turns, game.mistakes, tuple(game.house_rules))

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Terms":
        return cls(**{**stored, "house_rules": tuple(stored.get("house_rules", ()))})

    @property
    def city(self) -> str:
        """The city that a win would take. A standard game is Prague; extra time takes none."""
        city = CITIES.get(self.mission) if self.mission else START
        if city is None or self.turns > city.turns or self.mistakes > city.mistakes:
            return ""
        standard = (self.turns, self.mistakes) == (START.turns, START.mistakes)
        return city.name if self.mission or standard else ""

    @property
    def phrase(self) -> Phrase:
        extras = [Wish.TURNS(count=self.turns)]
        extras += [Wish.MISTAKES(count=self.mistakes)] if self.mistakes < self.turns else []
        extras += [Wish.PACK(pack=typed(self.pack))] if self.pack not in ("", "own") else []
        extras += [Wish.HOUSE_RULE(rule=typed(rule)) for rule in self.house_rules]
        extras += [Wish.IN_LANGUAGE(language=own_name(self.language))] if self.language else []
        return Wish.TERMS(game=Term(self.mission) or Wish.A_GAME(), extras=extras)

    def __str__(self) -> str:
        return str(self.phrase)


EASY = Terms.custom(11)
