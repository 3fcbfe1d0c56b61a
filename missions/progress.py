"""What a team's wins open on the map."""

from collections.abc import Iterable

from missions.catalogue import CITIES, START


def open_cities(won: Iterable[str]) -> frozenset[str]:
    """The start, every won city and its neighbours. Unknown names are ignored."""
    cities = [CITIES[name] for name in won if name in CITIES]
    reached = (name for city in cities for name in (city.name, *city.neighbours))
    return frozenset((START.name, *reached))


def opened_by(city: str, won_before: Iterable[str]) -> tuple[str, ...]:
    """The neighbours of `city` that were locked until it was won."""
    if city not in CITIES:
        return ()
    already = open_cities(won_before)
    return tuple(name for name in CITIES[city].neighbours if name not in already)
