"""One whole game, secrets included, and the view that each side has of it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from games.languages import ENGLISH
from games.rules.bank import Bank
from games.rules.effects import advance
from games.rules.key import GRID, Key, Mark, Side
from games.rules.legality import IllegalMove, find_fault
from games.rules.moves import Clue, Move, SideMove
from games.rules.position import HouseRule, Phase, Position
from games.rules.spelling import fold


@dataclass(frozen=True, slots=True)
class Duet:
    key: Key
    position: Position
    meanings: tuple[tuple[str, ...], ...] = ()  # what each clue was meant for

    @classmethod
    def start(
        cls,
        words: Sequence[str],
        key: Key,
        bank: Bank,
        house_rules: Iterable[HouseRule] = (),
        language: str = ENGLISH,
    ) -> "Duet":
        if len(words) != GRID or len({fold(word) for word in words} - {""}) != GRID:
            raise ValueError(f"a board needs {GRID} different words")
        return cls(key, Position(tuple(words), bank, frozenset(house_rules), language=language))

    def play(self, side: Side, move: Move) -> "Duet":
        """The game after `move`. Raises IllegalMove."""
        if fault := find_fault(self.position, side, move):
            raise IllegalMove(fault, move)
        meanings = (*self.meanings, move.meant) if isinstance(move, Clue) else self.meanings
        position = advance(self.position, self.key, side, move)
        return Duet(self.key, position, meanings[: len(position.turns)])

    def replay(self, moves: Iterable[SideMove]) -> "Duet":
        duet = self
        for side, move in moves:
            duet = duet.play(side, move)
        return duet

    def view(self, side: Side) -> "View":
        return View(side, self.position, self.key.face(side), self if self.position.over else None)


@dataclass(frozen=True, slots=True)
class View:
    """All that one side may know. Mail, pages and downloads are made from this alone."""

    side: Side
    position: Position
    face: str
    revealed: Duet | None = None

    def __post_init__(self) -> None:
        if self.revealed is not None and not self.revealed.position.over:
            raise ValueError("a running game cannot be revealed")

    def mark(self, word: str) -> Mark:
        return Mark(self.face[self.position.words.index(word)])

    def own(self, mark: Mark) -> tuple[str, ...]:
        marked = {w for w, own in zip(self.position.words, self.face, strict=True) if own == mark}
        return tuple(word for word in self.position.visible if word in marked)

    @property
    def must_clue(self) -> bool:
        return self.position.phase is Phase.CLUE and self.side in self.position.to_move

    @property
    def must_guess(self) -> bool:
        return self.position.phase is not Phase.CLUE and self.side in self.position.to_move
