"""What a mail says besides the position. It is fixed when the mail is queued."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from games.models import Game, Question

Tone = Literal["plain", "task", "alert", "result", "quote", "small"]


class Section(NamedTuple):
    title: str
    lines: tuple[str, ...]
    tone: Tone = "plain"
    kind: str = "section"


class Link(NamedTuple):
    label: str
    url: str
    kind: str = "link"


class Message(NamedTuple):
    title: str = ""  # leads the subject too
    lines: tuple[str, ...] = ()
    sections: tuple[Section, ...] = ()
    link: Link | None = None
    alert: bool = False
    aside: bool = False  # not about the position, so a finished game's debrief is not repeated

    @classmethod
    def of(cls, title: str, *lines: str) -> "Message":
        return cls(title, tuple(filter(None, lines)))

    @classmethod
    def from_json(cls, stored: Mapping[str, Any] | None) -> "Message":
        if stored is None:
            return cls()
        sections = tuple(
            Section(title, tuple(lines), *_) for title, lines, *_ in stored["sections"]
        )
        link = Link(*stored["link"]) if stored["link"] else None
        return cls(
            **{**stored, "lines": tuple(stored["lines"]), "sections": sections, "link": link}
        )

    def to_json(self) -> dict[str, Any] | None:
        return self._asdict() if any(self) else None

    def shows(self, game: Game) -> bool:
        """Whether the position goes below it."""
        return not (self.aside and game.over)

    def plus(self, *lines: str) -> "Message":
        return self._replace(lines=(*self.lines, *filter(None, lines)))


class Answer(NamedTuple):
    """What to tell the player who has just done something."""

    message: Message = Message()
    question: Question | None = None
    game: Game | None = None  # set when it shows another game than the one they wrote about
