"""The two sides, and the key that each sees one face of."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from random import Random


class Side(StrEnum):
    A = "a"
    B = "b"

    @property
    def other(self) -> "Side":
        return Side.B if self is Side.A else Side.A


class Mark(StrEnum):
    AGENT = "G"
    BYSTANDER = "."
    ASSASSIN = "X"


GRID = 25
AGENTS = 15
# How many words carry each pair of marks: side a's, then side b's.
PAIRS = {"GG": 3, "G.": 5, "GX": 1, ".G": 5, "..": 7, ".X": 1, "XG": 1, "X.": 1, "XX": 1}


@dataclass(frozen=True, slots=True)
class Key:
    """One mark a word for each side, in grid order."""

    a: str
    b: str

    def __post_init__(self) -> None:
        for side in Side:
            if len(self.face(side)) != GRID or set(self.face(side)) - set("G.X"):
                raise ValueError(f"side {side} of the key must be {GRID} marks, each G, X or .")
        found = Counter(a + b for a, b in zip(self.a, self.b, strict=True))
        for pair, count in PAIRS.items():
            if found[pair] != count:
                raise ValueError(
                    f"the key must have {count} words marked {pair[0]} for a and {pair[1]} for b,"
                    f" not {found[pair]}"
                )

    @classmethod
    def shuffled(cls, random: Random) -> "Key":
        pairs = list(Counter(PAIRS).elements())
        random.shuffle(pairs)
        return cls("".join(pair[0] for pair in pairs), "".join(pair[1] for pair in pairs))

    def face(self, side: Side) -> str:
        return self.a if side is Side.A else self.b
