from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.clock.quiet import BadHours, QuietHours, after_quiet, read_quiet, start_of


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("22-7", "22:00-07:00"),
        ("22:30 to 06:45", "22:30-06:45"),
        ("10pm-7am", "22:00-07:00"),
        ("10 pm until 7 am", "22:00-07:00"),
        ("From 10 P.M. – 6.30 a.m.", "22:00-06:30"),
        ("2200-0700", "22:00-07:00"),
        ("2200-700", "22:00-07:00"),
        ("midnight to noon", "00:00-12:00"),
        ("24-6", "00:00-06:00"),
    ],
)
def test_quiet_hours_are_read_as_people_write_them(text, written):
    assert str(read_quiet(text)) == written
    assert read_quiet(written) == read_quiet(text)


@pytest.mark.parametrize("text", ["", "off", "None", "never."])
def test_quiet_hours_can_be_switched_off(text):
    assert read_quiet(text) is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("at night", "could not read"),
        ("22", "could not read"),
        ("25-7", "25:00 is not"),
        ("22:75-7", "22:75 is not"),
        ("0-24", "same time"),
    ],
)
def test_bad_hours_are_refused_with_their_cause(text, cause):
    with pytest.raises(BadHours, match=cause):
        read_quiet(text)


@pytest.mark.parametrize(
    ("hours", "moment", "sent"),
    [
        ("off", "2027-01-05 02:00", "2027-01-05 02:00"),
        ("22-7", "2027-01-05 20:59", "2027-01-05 20:59"),
        ("22-7", "2027-01-05 21:00", "2027-01-06 06:00"),
        ("9-17", "2027-01-05 12:00", "2027-01-05 16:00"),
        # The clocks skip from 02:00 to 03:00.
        ("22-7", "2027-03-27 22:00", "2027-03-28 05:00"),
        ("22-2:30", "2027-03-27 22:00", "2027-03-28 01:00"),
        # The clocks show 02:00 to 03:00 twice.
        ("22-7", "2027-10-30 22:00", "2027-10-31 06:00"),
        ("22-2:30", "2027-10-31 00:15", "2027-10-31 00:30"),
        ("22-2:30", "2027-10-31 01:15", "2027-10-31 01:30"),
    ],
)
def test_mail_to_oslo_waits_for_the_end_of_quiet_hours(hours, moment, sent):
    assert after_quiet(utc(moment), "Europe/Oslo", read_quiet(hours)) == utc(sent)


CLOCK_CHANGES = [
    ("Europe/Oslo", "2027-03-28 01:00"),
    ("Europe/Oslo", "2027-10-31 01:00"),
    ("America/Havana", "2024-03-10 05:00"),
    ("America/Santiago", "2024-04-07 03:00"),
    ("Australia/Lord_Howe", "2024-04-06 15:00"),
    ("Pacific/Apia", "2011-12-30 10:00"),
]
TIMES = st.builds(time, st.integers(0, 3) | st.integers(0, 23), st.sampled_from([0, 15, 30, 45]))


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.sampled_from(CLOCK_CHANGES), st.integers(-1500, 200), TIMES, TIMES)
def test_the_wait_ends_at_the_first_instant_that_is_not_quiet(change, minutes, start, end):
    zone, hours = change[0], QuietHours(start, end)
    moment = utc(change[1]) + timedelta(minutes=minutes)
    expected = moment
    while expected.astimezone(ZoneInfo(zone)).time() in hours:
        expected += timedelta(minutes=15 - expected.minute % 15)
    assert after_quiet(moment, zone, hours) == expected
    assert after_quiet(expected, zone, hours) == expected


@pytest.mark.parametrize(
    ("day", "zone", "start"),
    [
        (date(2027, 1, 5), "Europe/Oslo", "2027-01-04 23:00"),
        (date(2024, 3, 10), "America/Havana", "2024-03-10 05:00"),  # no midnight
        (date(2024, 11, 3), "America/Havana", "2024-11-03 04:00"),  # two midnights
    ],
)
def test_a_day_starts_at_its_first_local_instant(day, zone, start):
    assert start_of(day, zone) == utc(start)


@pytest.mark.parametrize(
    ("text", "language", "hours"),
    [
        ("22 h 30 - 7 h", "fr", "22:30-07:00"),
        ("10-7am", "en", "22:00-07:00"),
        ("1-7am", "en", "01:00-07:00"),
    ],
)
def test_hours_are_read_as_people_shorten_them(text, language, hours):
    assert str(read_quiet(text, language)) == hours
