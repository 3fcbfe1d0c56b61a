"""What a side can do, and how each move is written in a game record."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from games.rules.key import Side


@dataclass(frozen=True, slots=True)
class Clue:
    word: str
    number: int
    meant: tuple[str, ...] = ()  # sealed until the game ends

    def __str__(self) -> str:
        return f"{self.word.upper()} {self.number}"


@dataclass(frozen=True, slots=True)
class Guess:
    word: str


@dataclass(frozen=True, slots=True)
class Stop:
    pass


@dataclass(frozen=True, slots=True)
class Foul:
    pass


@dataclass(frozen=True, slots=True)
class Resign:
    pass


@dataclass(frozen=True, slots=True)
class Undo:
    """Withdraws one's own clue, before anybody has guessed on it."""


Move = Clue | Guess | Stop | Foul | Resign | Undo
SideMove = tuple[Side, Move]

_FLAGS: dict[str, Move] = {"stop": Stop(), "foul": Foul(), "resign": Resign(), "undo": Undo()}


def write_move(move: Move) -> dict[str, Any]:
    match move:
        case Clue(word, number, meant):
            return {"clue": word, "number": number} | ({"for": list(meant)} if meant else {})
        case Guess(word):
            return {"guess": word}
        case _:
            return {name: True for name, flag in _FLAGS.items() if flag == move}


def read_move(fields: Mapping[str, Any]) -> Move:
    """The reverse of `write_move`. Raises ValueError, naming what is wrong."""
    kinds = [kind for kind in ("clue", "guess", *_FLAGS) if fields.get(kind) not in (None, False)]
    if len(kinds) != 1:
        raise ValueError("a move needs exactly one of clue, guess, stop, foul, resign and undo")
    kind, value = kinds[0], fields[kinds[0]]
    if kind in _FLAGS:
        if value is not True:
            raise ValueError(f'"{kind}" must be true')
        return _FLAGS[kind]
    if not isinstance(value, str):
        raise ValueError(f'"{kind}" must be a word')
    if kind == "guess":
        return Guess(value)
    number, meant = fields.get("number"), fields.get("for") or []
    if type(number) is not int:
        raise ValueError('a clue needs a whole "number"')
    if not isinstance(meant, list) or not all(isinstance(word, str) for word in meant):
        raise ValueError('"for" must be a list of words')
    return Clue(value, number, tuple(meant))
