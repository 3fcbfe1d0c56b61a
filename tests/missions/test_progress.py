from missions.catalogue import CITIES
from missions.progress import open_cities, opened_by


def test_only_prague_is_open_at_first():
    assert open_cities([]) == {"Prague"}


def test_a_win_opens_the_neighbours():
    assert open_cities(iter(["Prague"])) == {"Prague", "Berlin", "Cairo", "Moscow"}
    assert opened_by("Prague", []) == ("Berlin", "Cairo", "Moscow")


def test_only_newly_opened_cities_are_announced():
    assert opened_by("Berlin", ["Prague"]) == ("London", "Paris")
    assert opened_by("Prague", ["Prague"]) == ()


def test_unknown_names_are_ignored():
    assert open_cities(["Atlantis"]) == {"Prague"}
    assert opened_by("Atlantis", []) == ()


def test_every_city_can_be_reached():
    won = frozenset()
    while (opened := open_cities(won)) != won:
        won = opened
    assert won == set(CITIES)
