"""A map's standings, as a chart and as a list."""

from typing import NamedTuple

from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from games.models import Game, Map
from games.teams import progress
from games.teams.terms import Terms
from games.text import Term
from games.web.start_forms import MISSIONS
from missions.atlas import CityRecord, Status, draw
from missions.atlas.marks import status_label, status_name
from missions.catalogue import CITIES
from missions.city import City
from missions.progress import open_cities

_LIST_ORDER = ("playing", "open", "won", "locked")


class CityRow(NamedTuple):
    city: City
    status: Status
    attempts: int
    best: int | None
    href: str

    @property
    def name(self) -> str:
        return Term(self.city.name)

    @property
    def label(self) -> str:
        return status_label(self.status, bool(self.href), translation)

    @property
    def status_name(self) -> str:
        return status_name(self.status, bool(self.href), translation)


def describe(on: Map, team: str = "") -> dict[str, object]:
    """With a `team`'s code, each city links to its mission."""
    stops = [
        CityRow(*standing, reverse("mission", args=[team, standing.city.slug]) if team else "")
        for standing in progress.standings(on)
    ]
    marks = {s.city.name: CityRecord(s.status, s.attempts, s.best, s.href) for s in stops}
    return {
        "chart": draw(marks, translation),
        "stops": sorted(stops, key=lambda stop: _LIST_ORDER.index(stop.status)),
        "open_stops": [stop for stop in stops if stop.status == "open"],
    }


def next_missions(after: Game) -> list[tuple[str, str]]:
    won = after.require_team().current_map().won()
    near = CITIES[after.city].neighbours if after.city in CITIES else ()
    waiting = sorted(open_cities(won) - won - {after.mission}, key=lambda c: (c not in near, c))
    on_to = _("On to %(city)s")
    onward = [(on_to % {"city": Term(name)}, CITIES[name].slug) for name in waiting[:3]]
    like = Terms.like(after)._replace(house_rules=())
    again = [(_("Play it again"), slug) for slug, terms in MISSIONS.items() if terms == like]
    return again + onward if after.score is None else onward + again
