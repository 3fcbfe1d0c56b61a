"""A view, with the names needed to talk about it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from games.rules import Position, Side, Turn, View
from games.text import Code, Joint, Phrase, Plural
from games.wording.notices import Report


@dataclass(frozen=True, slots=True)
class Scene:
    view: View
    title: str  # "Prague"
    partner: str  # everyone on the other side
    has_teammates: bool = False
    # Who played a side's part in a turn, by the turn's index, where one of them has left since.
    leavers: Mapping[tuple[int, Side], Sequence[str]] = field(default_factory=dict)
    with_computer: bool = False  # it is the partner

    def __str__(self) -> str:
        return str(self.name)

    @property
    def name(self) -> Phrase:
        return Report.GAME(title=self.title, partner=self.partner)

    @property
    def position(self) -> Position:
        return self.view.position

    def who(self, side: Side) -> str:
        """The subject of a sentence."""
        if side is not self.view.side:
            return self.partner
        return Report.YOUR_SIDE() if self.has_teammates else Report.YOU()

    def who_in(self, turn: Turn, side: Side) -> str:
        """As `who`, but a substitute is not named for what was played before they came."""
        for (index, part), names in self.leavers.items():
            if part is side and self.position.turns[index : index + 1] == (turn,):
                return Joint.LIST(items=names)
        return self.who(side)

    def giver(self, turn: Turn) -> Phrase:
        """What follows a clue: "from Bob"."""
        who = self.who_in(turn, turn.giver)
        match getattr(who, "code", None):
            case Report.YOU:
                return Report.FROM_YOU()
            case Report.YOUR_SIDE:
                return Report.FROM_YOUR_SIDE()
        return Report.FROM(who=who)


def by_subject(others: str, reader: str) -> tuple[Plural, str]:
    """A code's wordings for `about`. A translation's verb agrees with one name or with several."""
    return Plural(others, others), reader


def about(who: str, code: Code, **parameters: object) -> str:
    """A sentence whose subject is `who`: names, "your side", or the reader alone."""
    subject = getattr(who, "code", None)
    count = len(who.parameters["items"]) if isinstance(who, Phrase) and subject is Joint.LIST else 1
    text = code.phrase(int(subject is Report.YOU), {"who": who, "count": count, **parameters})
    return text[:1].upper() + text[1:] if subject is Report.YOUR_SIDE else text
