"""How a team stands in a city, what its label says of that, and the room that it takes."""

from dataclasses import dataclass
from functools import cache
from gettext import NullTranslations
from typing import Literal, Protocol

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
STATUSES: tuple[Status, ...] = ("won", "playing", "open", "locked")


class Catalogue(Protocol):
    """Where the map's words come from: anything with the functions of `gettext`."""

    def gettext(self, message: str, /) -> str: ...
    def pgettext(self, context: str, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...


ENGLISH: Catalogue = NullTranslations()


@dataclass(frozen=True)
class CityRecord:
    """Without an `href`, as on an old map, the city cannot be played."""

    status: Status
    attempts: int
    best: int | None
    href: str


LONGEST = CityRecord("won", attempts=_MOST_SHOWN + 1, best=99, href="")


def status_name(status: Status, playable: bool, words: Catalogue = ENGLISH) -> str:
    """Within a line."""
    not_won = words.pgettext("a city", "not won")
    return {
        "won": words.pgettext("a city", "won"),
        "playing": words.pgettext("a city", "in play"),
        "open": words.pgettext("a city", "open") if playable else not_won,
        "locked": words.pgettext("a city", "locked"),
    }[status]


def status_label(status: Status, playable: bool, words: Catalogue = ENGLISH) -> str:
    """On its own, as in a legend."""
    not_won = words.pgettext("a city", "Not won")
    return {
        "won": words.pgettext("a city", "Won"),
        "playing": words.pgettext("a city", "In play"),
        "open": words.pgettext("a city", "Open") if playable else not_won,
        "locked": words.pgettext("a city", "Locked"),
    }[status]


def detail(mark: CityRecord, words: Catalogue = ENGLISH) -> str:
    """The second line, such as "2 tries · best 12". An untried locked city has none."""
    count = f"{_MOST_SHOWN}+" if mark.attempts > _MOST_SHOWN else mark.attempts
    tries = words.ngettext("%(count)s try", "%(count)s tries", mark.attempts) % {"count": count}
    facts = [tries] if mark.attempts else []
    if mark.best is not None:
        facts.append(words.pgettext("score", "best %(score)s") % {"score": mark.best})
    elif mark.status == "playing" or (mark.status == "won" and not facts):
        facts.append(status_name(mark.status, True, words))
    elif not facts and mark.status == "open":
        ready = words.pgettext("a city", "ready to play")
        facts.append(ready if mark.href else words.pgettext("a city", "not played"))
    return " · ".join(facts)


def description(city: City, mark: CityRecord, words: Catalogue = ENGLISH) -> str:
    """The name of a city's link: all that its marker, label and routes show."""
    turns, mistakes, attempts = city.turns, city.mistakes, mark.attempts
    counts = [
        (turns, words.ngettext("%(count)s turn", "%(count)s turns", turns)),
        (mistakes, words.ngettext("%(count)s mistake", "%(count)s mistakes", mistakes)),
        (attempts, words.ngettext("%(count)s attempt", "%(count)s attempts", attempts)),
    ]
    facts = [wording % {"count": count} for count, wording in counts[: 3 if attempts else 2]]
    if mark.best is not None:
        facts.append(words.gettext("best score %(score)s") % {"score": mark.best})
    status = status_name(mark.status, bool(mark.href), words)
    text = f"{words.gettext(city.name)} {city.bank}, {status}: {', '.join(facts)}."
    if neighbours := "; ".join(map(words.gettext, city.neighbours)):
        text += " " + words.gettext("Routes: %(cities)s.") % {"cities": neighbours}
    return text


def label_width(city: City) -> float:
    """Room for the longest label that the city can have in English."""
    return label_size(city, detail(LONGEST))[0]


def label_size(city: City, detail: str | None, title: str = "") -> tuple[float, float]:
    """Of the name, the time bank and `detail`; or, with None, of the name alone."""
    title = title or city.name
    title = title if detail is None else f"{title} {city.bank}"
    width = max(_ems(title) * TITLE_SIZE * _BOLD, _ems(detail or "") * DETAIL_SIZE)
    return width, LABEL_HEIGHT if detail else LABEL_HEIGHT - LINE_HEIGHT


@cache
def _ems(text: str) -> float:
    return sum(_WIDTHS.get(c, _CAPITAL if c.isupper() else _OTHER) for c in text)
