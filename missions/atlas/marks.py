"""How a team stands in one city."""

from dataclasses import dataclass
from typing import Literal

Status = Literal["locked", "open", "playing", "won"]


@dataclass(frozen=True)
class Mark:
    status: Status
    attempts: int
    best: int | None
    href: str
