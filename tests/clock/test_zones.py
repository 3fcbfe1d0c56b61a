from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from games.clock.zones import find_zone, zone_names


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("Europe/Oslo", "Europe/Oslo"),
        ("europe/oslo.", "Europe/Oslo"),
        ("oslo", "Europe/Oslo"),
        ("Norway", "Europe/Oslo"),
        ("new york", "America/New_York"),
        ("São Paulo", "America/Sao_Paulo"),
        ("buenos aires", "America/Argentina/Buenos_Aires"),
        ("utc", "UTC"),
        ("GMT+0", "UTC"),
        ("EST", "America/New_York"),
        ("Eastern", "America/New_York"),
        ("Eastern Standard Time", "America/New_York"),
        ("PST", "America/Los_Angeles"),
        ("CET", "Europe/Berlin"),
        ("UK", "Europe/London"),
        ("Etc/GMT+2", "Etc/GMT+2"),
    ],
)
def test_a_zone_is_found_by_any_usual_name(text, zone):
    assert find_zone(text) == zone


@pytest.mark.parametrize(
    ("text", "hours"), [("GMT+2", 2), ("UTC-5", -5), ("utc − 05:00", -5), ("+0530", 5.5)]
)
def test_an_offset_keeps_its_everyday_sign(text, hours):
    noon = datetime(2027, 1, 5, 12, tzinfo=ZoneInfo(find_zone(text)))
    assert noon.utcoffset() == timedelta(hours=hours)


@pytest.mark.parametrize("text", ["", "time", "Narnia", "Europe", "UTC+15", "zone.tab", "Factory"])
def test_an_unknown_zone_is_not_guessed(text):
    assert find_zone(text) is None


def test_every_listed_zone_loads_and_finds_itself():
    names = zone_names()
    assert {"UTC", "Europe/Oslo", "Etc/GMT-2"} <= set(names)
    assert [ZoneInfo(find_zone(name)).key for name in names] == names
