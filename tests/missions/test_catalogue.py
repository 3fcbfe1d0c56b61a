import json
from dataclasses import asdict

import pytest

from missions.catalogue import CITIES, START, find, suggest
from missions.loading import BadCatalogue, load


def test_the_map_has_26_cities_and_starts_at_prague():
    assert len(CITIES) == 26
    assert (START.name, START.bank) == ("Prague", "9-9")
    assert CITIES["Cairo"].bank == "9-5"
    assert CITIES["Washington, D.C."].slug == "washington-dc"


def test_every_city_is_found_by_its_name_and_its_slug():
    for city in CITIES.values():
        assert find(city.name.upper()) is find(city.slug) is city


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("rio", "Rio de Janeiro"),
        ("Bogotá!", "Bogota"),
        ("washington", "Washington, D.C."),
        ("D.C.", "Washington, D.C."),
        ("vatican", "Vatican City"),
        ("capetown", "Cape Town"),
        ("monaco", "Monte Carlo"),
        ("bombay", "Mumbai"),
        (" “Praha” ", "Prague"),
    ],
)
def test_names_are_forgiving(text, name):
    assert find(text) is CITIES[name]


@pytest.mark.parametrize(
    ("text", "name"), [("ciaro", "Cairo"), ("Moskow", "Moscow"), ("singapur", "Singapore")]
)
def test_a_typo_is_suggested_but_never_found(text, name):
    assert find(text) is None
    assert suggest(text) is CITIES[name]


@pytest.mark.parametrize("text", ["", "?", "easy", "phrases", "double", "Atlantis"])
def test_other_words_suggest_nothing(text):
    assert suggest(text) is None


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"neighbours": ["Atlantis"]}, "Prague has an unknown neighbour, Atlantis"),
        ({"neighbours": ["Tokyo"]}, "from Prague to Tokyo is one-way"),
        ({"neighbours": ["Prague"]}, "its own neighbour"),
        ({"neighbours": "Berlin"}, "a list of names"),
        ({"mistakes": 10}, r"more mistakes \(10\) than turns \(9\)"),
        ({"turns": "9"}, "whole numbers"),
        ({"lat": 91}, "lat from -90 to 90"),
        ({"aliases": ["Rio"]}, "names two cities"),
        ({"name": "Brno"}, "Prague, where every team starts, is missing"),
        ({"name": ""}, "has no name"),
    ],
)
def test_a_bad_correction_is_explained(change, message):
    entries = [asdict(city) | (change if city is START else {}) for city in CITIES.values()]
    with pytest.raises(BadCatalogue, match=message):
        load(json.dumps(entries))


@pytest.mark.parametrize(
    ("text", "message"),
    [("[", "not valid JSON"), ("{}", "expected a list"), ('[{"name": "Oslo"}]', "has no turns")],
)
def test_a_broken_file_is_explained(text, message):
    with pytest.raises(BadCatalogue, match=message):
        load(text)
