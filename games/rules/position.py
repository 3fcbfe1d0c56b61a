"""All that both sides know. A position holds no key and no sealed word."""

from enum import StrEnum
from typing import NamedTuple

from games.languages import ENGLISH
from games.rules.bank import Bank
from games.rules.key import Mark, Side


class HouseRule(StrEnum):
    PHRASES = "phrases"
    WORDPLAY = "wordplay"
    DOUBLE = "double"
    SILENT = "silent"


class Phase(StrEnum):
    CLUE = "clue"
    GUESS = "guess"
    SUDDEN_DEATH = "sudden-death"
    WON = "won"
    LOST = "lost"


class Loss(StrEnum):
    ASSASSIN = "assassin"
    TIME = "time"  # a miss that the bank could not pay for
    SUDDEN_DEATH = "sudden-death"
    RESIGNED = "resigned"


class Guessed(NamedTuple):
    side: Side
    word: str
    result: Mark


class Turn(NamedTuple):
    giver: Side
    word: str
    number: int
    guesses: tuple[Guessed, ...] = ()
    fouled: bool = False
    stopped: bool = False  # by choice, or because nothing was left to find

    @property
    def clue(self) -> str:
        return f"{self.word.upper()} {self.number}"


class Position(NamedTuple):
    words: tuple[str, ...]
    bank: Bank
    house_rules: frozenset[HouseRule] = frozenset()
    phase: Phase = Phase.CLUE
    turns: tuple[Turn, ...] = ()
    last_chances: tuple[Guessed, ...] = ()  # the guesses of sudden death
    found: frozenset[str] = frozenset()
    missed: frozenset[tuple[Side, str]] = frozenset()  # bystanders, by who guessed them
    finished: frozenset[Side] = frozenset()  # sides whose nine agents are all covered
    loss: Loss | None = None
    withdrawn: Turn | None = None  # a clue that was taken back, until the next is given
    resigned_by: Side | None = None
    language: str = ENGLISH  # of the words

    @property
    def over(self) -> bool:
        return self.phase in (Phase.WON, Phase.LOST)

    @property
    def silent(self) -> bool:
        return HouseRule.SILENT in self.house_rules and not self.over

    @property
    def visible(self) -> tuple[str, ...]:
        twice = {word for side, word in self.missed if (side.other, word) in self.missed}
        return tuple(word for word in self.words if word not in self.found and word not in twice)

    def open_to(self, side: Side) -> tuple[str, ...]:
        return tuple(w for w in self.words if w not in self.found and (side, w) not in self.missed)

    @property
    def givers(self) -> tuple[Side, ...]:
        if self.withdrawn:
            return (self.withdrawn.giver,)
        if self.finished:
            return tuple(side for side in Side if side not in self.finished)
        most_in_a_row = 2 if HouseRule.DOUBLE in self.house_rules else 1
        latest = [turn.giver for turn in self.turns[-most_in_a_row:]]
        return tuple(side for side in (Side.A, Side.B) if latest.count(side) < most_in_a_row)

    @property
    def to_move(self) -> tuple[Side, ...]:
        match self.phase:
            case Phase.CLUE:
                return self.givers
            case Phase.GUESS:
                return (self.turns[-1].giver.other,)
            case Phase.SUDDEN_DEATH:
                return tuple(side for side in Side if side.other not in self.finished)
            case _:
                return ()

    @property
    def points(self) -> tuple[int, int, int]:
        """What a win scores for turns left, for turns without a mistake, and for sudden death."""
        stops = sum(turn.stopped for turn in self.turns)
        return 3 * self.bank.turns, stops, -bool(self.last_chances)

    @property
    def score(self) -> int | None:
        return sum(self.points) if self.phase is Phase.WON else None
