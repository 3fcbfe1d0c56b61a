from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.clock.dates import BadDate, read_return

TODAY = date(2026, 12, 16)  # a Wednesday

SURE = {
    "2027-01-05": [
        "until 5 Jan",
        "till January 5th",
        "til the 5th of jan 2027",
        "until 2027-01-05",
        "5.1.2027",
        "5. 1. 2027",
        "UNTIL 5 JAN!",
        "until Jan. 5, 2027.",
        "’til Tuesday, the fifth of January",
        "5jan",
        "5-Jan-27",
        "until Tuesday 5/1",
        "until 5 Jan at 10am",
        "back on 5 Jan",
        "twenty days",
    ],
    "2026-12-25": ["until 25/12", "12/25", "25/12/26", "until Christmas", "the twenty-fifth"],
    "2026-12-26": ["10 days", "10d", "for the next ten days", "a week and 3 days"],
    "2026-12-30": ["for two weeks", "a fortnight", "a couple of weeks", "2 weeks from now"],
    "2026-12-23": ["a week", "until next week", "until Wednesday"],
    "2027-01-16": ["a month", "until the 16th"],
    "2026-12-21": ["until Monday", "until monday morning"],
    "2026-12-18": ["until next friday", "the day after tomorrow"],
    "2026-12-17": ["tomorrow", "until tomorrow."],
    "2026-12-16": ["until 16 Dec", "today"],
    "2027-12-15": ["until 15 Dec"],
    "2027-01-14": ["until the 14th", "until 14"],
    "2027-03-01": ["until March", "until March 2027"],
    "2026-12-31": ["until the end of the month", "until the end of December"],
    "2027-01-09": [
        "from 3 Jan to 9 Jan",
        "3-9 Jan",
        "Jan 3–9",
        "3 Jan - 9 Jan",
        "from 10 Dec until 9 Jan",
        "between the 3rd and the 9th of January",
        "2027-01-03 - 2027-01-09",
    ],
    "2027-04-04": ["4/4"],
    "2028-02-29": ["until 29 Feb"],
    "2099-12-31": ["until 31 Dec 2099"],
}


@pytest.mark.parametrize(("text", "day"), [(t, day) for day, ts in SURE.items() for t in ts])
def test_a_date_is_read_as_people_write_it(text, day):
    assert read_return(text, TODAY) == (date.fromisoformat(day),)


@pytest.mark.parametrize("text", ["3/4", "until 4/3", "03-04-2027"])
def test_an_ambiguous_date_gives_both_readings_soonest_first(text):
    assert read_return(text, TODAY) == (date(2027, 3, 4), date(2027, 4, 3))


def test_a_reading_in_the_past_is_not_offered():
    assert read_return("3/4/2027", date(2027, 3, 20)) == (date(2027, 4, 3),)


def test_a_range_of_weekdays_ends_after_it_starts():
    assert read_return("Monday to Friday", TODAY) == (date(2026, 12, 25),)


def test_short_months_are_allowed_for():
    assert read_return("a month", date(2027, 1, 31)) == (date(2027, 2, 28),)
    assert read_return("until the 30th", date(2027, 1, 31)) == (date(2027, 3, 30),)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "could not read"),
        ("until further notice", "could not read"),
        ("for weeks", "could not read"),
        ("-3 days", "could not read"),
        ("2", "number alone"),
        ("until 31 Feb", "no 31 February"),
        ("29 Feb 2027", "no 29 February 2027"),
        ("13/13", "no month 13"),
        ("until the 32nd", "day 32"),
        ("until 5 Jan 2020", "5 January 2020 is in the past"),
        ("99999999999999 days", "too far"),
        ("100000 years", "too far"),
        ("31 Dec 9999", "too far"),
        ("1 Jan 20270", "too far"),
    ],
)
def test_a_bad_date_is_refused_with_its_cause(text, cause):
    with pytest.raises(BadDate, match=cause):
        read_return(text, TODAY)


PIECES = ["until ", "0", "3", "31", "0000", "9999", "/", "-", ".", " ", "feb", "mon", "days", "²"]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.text(max_size=20) | st.lists(st.sampled_from(PIECES), max_size=7).map("".join))
def test_any_text_gives_coming_days_or_a_refusal(text):
    with suppress(BadDate):
        days = read_return(text, TODAY)
        assert len(days) in (1, 2)
        assert TODAY <= days[0] <= days[-1]
