"""How a team stands in a city, what its label says of that, and the room that it takes."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

from missions.city import City

Status = Literal["locked", "open", "playing", "won"]
TITLE_SIZE = 13
DETAIL_SIZE = 12
LINE_HEIGHT = 14
LABEL_HEIGHT = 2 * LINE_HEIGHT + 2

# Generous widths, in ems, for the sans-serif fonts that map.css asks for.
_WIDTHS = {
    **dict.fromkeys(" .,'·ijlI", 0.29),
    **dict.fromkeys("-frt", 0.37),
    **dict.fromkeys("mwMW", 0.92),
}
_CAPITAL, _OTHER, _BOLD = 0.72, 0.56, 1.08
_MOST_SHOWN = 99
_UNTRIED = {"locked": "", "open": "ready to play", "playing": "in play", "won": "won"}
_STATUS: dict[Status, str] = {
    "won": "won",
    "playing": "in play",
    "open": "open",
    "locked": "locked",
}
STATUSES = tuple(_STATUS)


@dataclass(frozen=True)
class Mark:
    """Without an `href`, as on an old map, the city cannot be played."""

    status: Status
    attempts: int
    best: int | None
    href: str


LONGEST = Mark("won", attempts=_MOST_SHOWN + 1, best=99, href="")


def status_name(status: Status, playable: bool) -> str:
    return "not won" if status == "open" and not playable else _STATUS[status]


def detail(mark: Mark) -> str:
    """The second line, such as "2 tries · best 12". An untried locked city has none."""
    count = f"{_MOST_SHOWN}+" if mark.attempts > _MOST_SHOWN else mark.attempts
    facts = [f"{count} {'try' if mark.attempts == 1 else 'tries'}"] if mark.attempts else []
    if mark.best is not None:
        facts.append(f"best {mark.best}")
    elif facts and mark.status == "playing":
        facts.append("in play")
    elif not facts and mark.status == "open" and not mark.href:
        facts.append("not played")
    return " · ".join(facts) or _UNTRIED[mark.status]


def description(city: City, mark: Mark) -> str:
    """The name of a city's link: all that its marker, label and routes show."""
    facts = [_counted(city.turns, "turn"), _counted(city.mistakes, "mistake")]
    if mark.attempts:
        facts.append(_counted(mark.attempts, "attempt"))
    if mark.best is not None:
        facts.append(f"best score {mark.best}")
    routes = f" Routes: {'; '.join(city.neighbours)}." if city.neighbours else ""
    status = status_name(mark.status, playable=bool(mark.href))
    return f"{city.name} {city.bank}, {status}: {', '.join(facts)}.{routes}"


def label_width(city: City) -> float:
    """Room for the longest label that the city can have."""
    return label_size(city, detail(LONGEST))[0]


def label_size(city: City, detail: str | None) -> tuple[float, float]:
    """Of the name, the time bank and `detail`; or, with None, of the name alone."""
    title = city.name if detail is None else f"{city.name} {city.bank}"
    width = max(_ems(title) * TITLE_SIZE * _BOLD, _ems(detail or "") * DETAIL_SIZE)
    return width, LABEL_HEIGHT if detail else LABEL_HEIGHT - LINE_HEIGHT


@cache
def _ems(text: str) -> float:
    return sum(_WIDTHS.get(c, _CAPITAL if c.isupper() else _OTHER) for c in text)


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
