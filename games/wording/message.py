"""What a mail says besides the position. It is stored as codes, and worded when it is sent."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from games.text import BLANK, Code, Phrase
from games.text.phrases import to_json

Tone = Literal["plain", "news", "task", "alert", "result", "quote", "small"]


class Section(NamedTuple):
    title: str
    lines: tuple[str, ...]
    tone: Tone = "plain"
    kind: str = "section"  # or one of those that `games.wording.frame` makes
    data: Sequence[str] = ()  # what such a kind needs besides its wording


class Link(NamedTuple):
    label: str
    url: str
    kind: str = "link"


class Message(NamedTuple):
    title: Phrase = BLANK  # leads the subject too
    lines: tuple[Phrase, ...] = ()
    sections: tuple[Section, ...] = ()
    link: Link | None = None
    alert: bool = False
    aside: bool = False  # not about the position, so a finished game's debrief is not repeated
    brief: bool = False  # it goes without the position in any case
    offers_languages: bool = False  # its reader may not know the one that it is in

    @classmethod
    def of(cls, code: Code, /, **parameters: object) -> "Message":
        """The code's first wording is the title."""
        title, *lines = code.phrases(**parameters)
        return cls(title, tuple(lines))

    @classmethod
    def saying(cls, *lines: Phrase | None) -> "Message":
        return cls().plus(*lines)

    @classmethod
    def from_json(cls, stored: Mapping[str, Any] | None) -> "Message":
        if stored is None:
            return cls()
        word, link = Phrase.from_json, stored["link"]
        return cls(
            word(stored["title"]),
            tuple(map(word, stored["lines"])),
            tuple(Section(word(a), tuple(map(word, b)), *c) for a, b, *c in stored["sections"]),
            Link(word(link[0]), link[1]) if link else None,
            stored["alert"],
            stored["aside"],
            stored["brief"],
            stored["offers_languages"],
        )

    def to_json(self) -> dict[str, Any] | None:
        return dict(zip(self._fields, to_json(self), strict=True)) if any(self) else None

    def shows_position(self, game_over: bool) -> bool:
        return not (self.brief or (self.aside and game_over))

    def plus(self, *lines: Phrase | None) -> "Message":
        return self._replace(lines=(*self.lines, *filter(None, lines)))
