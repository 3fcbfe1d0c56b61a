"""A view, with the names needed to talk about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from games.rules import Position, Side, Turn, View
from games.text import Phrase
from games.wording.notices import Report


@dataclass(frozen=True, slots=True)
class Scene:
    view: View
    title: str  # "Prague"
    partner: str  # everyone on the other side
    has_teammates: bool = False
    # Who played a side's part in a turn, by the turn's index, where one of them has left since.
    leavers: Mapping[tuple[int, Side], str] = field(default_factory=dict)

    def __str__(self) -> str:
        return str(self.name)

    @property
    def name(self) -> Phrase:
        return Report.GAME(title=self.title, partner=self.partner)

    @property
    def position(self) -> Position:
        return self.view.position

    def who(self, side: Side, *, opening: bool = False) -> str:
        """The subject of a sentence; capitalised if it is the `opening` word."""
        if side is not self.view.side:
            return self.partner
        reader = Report.YOUR_SIDE() if self.has_teammates else Report.YOU()
        return reader.capitalize() if opening else reader

    def who_in(self, turn: Turn, side: Side, *, opening: bool = False) -> str:
        """As `who`, but a substitute is not named for what was played before they came."""
        for (index, part), names in self.leavers.items():
            if part is side and self.position.turns[index : index + 1] == (turn,):
                return names
        return self.who(side, opening=opening)
