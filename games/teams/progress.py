"""How far a team has come on a map, derived from its games."""

from typing import NamedTuple

from django.db.models import Count, Max, Q

from games.models import Game, Map
from missions.atlas import Status
from missions.catalogue import CITIES
from missions.city import City
from missions.progress import open_cities


class Standing(NamedTuple):
    city: City
    status: Status
    attempts: int
    best: int | None


def standings(on: Map) -> list[Standing]:
    """Every city, in one query. Games played for fun are left out."""
    totals = on.games.values("city").annotate(
        attempts=Count("id"), best=Max("score"), running=Count("id", Q(state__in=Game.RUNNING))
    )
    played = {row["city"]: row for row in totals}
    won = {name for name, row in played.items() if row["best"] is not None}
    unlocked = open_cities(won)

    def standing(city: City) -> Standing:
        row = played.get(city.name)
        status: Status = "open" if city.name in unlocked else "locked"
        if row is None:
            return Standing(city, status, 0, None)
        status = "won" if city.name in won else "playing" if row["running"] else status
        return Standing(city, status, row["attempts"], row["best"])

    return [standing(city) for city in CITIES.values()]
