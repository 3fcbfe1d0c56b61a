"""Read a cities file, and tell whoever edited it exactly what is wrong."""

import json
from collections.abc import Mapping
from typing import Any

from missions.city import City, spelling

START_NAME = "Prague"
REQUIRED = ("name", "turns", "mistakes", "lat", "lon", "neighbours")


class BadCatalogue(ValueError):
    def __init__(self, problem: str) -> None:
        super().__init__(f"cities.json: {problem}")


def load(text: str) -> dict[str, City]:
    try:
        entries = json.loads(text)
    except json.JSONDecodeError as error:
        raise BadCatalogue(f"this is not valid JSON ({error}).") from error
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise BadCatalogue("expected a list with one object for each city.")
    listed = [_city(entry) for entry in entries]
    _check_names(listed)
    cities = {city.name: city for city in listed}
    _check_routes(cities)
    return cities


def _city(entry: dict[str, Any]) -> City:
    name = entry.get("name")
    if not isinstance(name, str) or not spelling(name):
        raise BadCatalogue(f"a city has no name: {entry}.")
    if missing := [field for field in REQUIRED if field not in entry]:
        raise BadCatalogue(f"{name} has no {', '.join(missing)}.")
    turns, mistakes = entry["turns"], entry["mistakes"]
    if type(turns) is not int or type(mistakes) is not int or turns < 1 or mistakes < 0:
        raise BadCatalogue(f"{name} needs whole numbers: 1 or more turns, 0 or more mistakes.")
    if mistakes > turns:
        raise BadCatalogue(f"{name} allows more mistakes ({mistakes}) than turns ({turns}).")
    return City(
        name=name,
        turns=turns,
        mistakes=mistakes,
        lat=_degrees(entry, "lat", 90),
        lon=_degrees(entry, "lon", 180),
        neighbours=_names(entry, "neighbours"),
        aliases=_names(entry, "aliases"),
    )


def _degrees(entry: dict[str, Any], field: str, limit: int) -> float:
    value = entry[field]
    if type(value) not in (int, float) or not -limit <= value <= limit:
        raise BadCatalogue(f"{entry['name']} needs a {field} from -{limit} to {limit}.")
    return float(value)


def _names(entry: dict[str, Any], field: str) -> tuple[str, ...]:
    names = entry.get(field, [])
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise BadCatalogue(f"{entry['name']} needs a list of names as its {field}.")
    return tuple(dict.fromkeys(names))


def _check_names(cities: list[City]) -> None:
    owners: dict[str, City] = {}
    for city in cities:
        for key in city.spellings:
            if (owner := owners.setdefault(key, city)) is not city:
                raise BadCatalogue(f'"{key}" names two cities, {owner.name} and {city.name}.')
    if all(city.name != START_NAME for city in cities):
        raise BadCatalogue(f"{START_NAME}, where every team starts, is missing.")


def _check_routes(cities: Mapping[str, City]) -> None:
    for city in cities.values():
        for name in city.neighbours:
            if name not in cities:
                raise BadCatalogue(f"{city.name} has an unknown neighbour, {name}.")
            if name == city.name:
                raise BadCatalogue(f"{name} is its own neighbour.")
            if city.name not in cities[name].neighbours:
                raise BadCatalogue(
                    f"the route from {city.name} to {name} is one-way; "
                    f"add {city.name} to the neighbours of {name}."
                )
