from datetime import timedelta

import pytest

from tests.support.clock import Clock, log
from tests.support.deals import ALICE, BOB, SALAD

GUESS = "Your guess: SALAD 3"


@pytest.fixture
def clock(office, time_machine):
    return Clock(office, time_machine, "2027-01-01 12:00")


def times(mails):
    return [line[:11] for line in log(mails)]


def test_the_mover_is_reminded_three_times_and_then_the_game_sleeps(office, clock):
    game = office.game(SALAD)
    clock.run_until("2028-01-01")
    assert log(office.inbox[BOB]) == [
        f"01-01 12:00 {GUESS}",
        f"01-02 12:00 Reminder – {GUESS}",
        f"01-04 12:00 Reminder – {GUESS}",
        f"01-08 12:00 Last reminder – {GUESS}",
    ]
    assert len(office.inbox[ALICE]) == 1
    assert office.latest(BOB)["List-Unsubscribe"].startswith("<https://duet.test/unsubscribe/")
    office.reply(BOB, "ranch")
    assert office.played(game, 1) == "RANCH"


def test_any_reply_wakes_a_sleeping_game(office, clock):
    office.game(SALAD)
    clock.run_until("2028-01-01")
    office.reply(ALICE, "board")
    clock.run_until("2028-01-03")
    assert times(office.inbox[BOB])[4:] == ["01-02 00:00"]


def test_a_move_restarts_the_count(office, clock):
    office.game(SALAD)
    clock.run_until("2027-01-02 11:00")
    office.reply(BOB, "ranch")
    clock.run_until("2027-01-04")
    assert times(office.inbox[BOB]) == ["01-01 12:00", "01-02 11:00", "01-03 11:00"]


def test_reminders_do_not_pile_up_in_a_week_of_downtime(office, clock):
    office.game(SALAD)
    clock.jump("2027-01-09")
    clock.run_until("2027-03-01")
    assert log(office.inbox[BOB])[1:] == [
        f"01-09 00:00 Reminder – {GUESS}",
        f"01-11 00:00 Reminder – {GUESS}",
        f"01-15 00:00 Last reminder – {GUESS}",
    ]


@pytest.mark.parametrize(
    ("typed", "reminded"),
    [("reminders 2 days, 12h", ["01-02 00:00", "01-03 12:00"]), ("reminders off", [])],
)
def test_each_player_can_set_their_own_reminders(office, clock, typed, reminded):
    office.game(SALAD)
    office.reply(BOB, typed)
    clock.run_until("2027-03-01")
    assert times(office.inbox[BOB])[2:] == reminded


def test_news_waits_and_is_merged(office, clock):
    office.game(SALAD)
    office.reply(BOB, "ranch")
    clock.run_until(timedelta(minutes=5))
    office.reply(BOB, "doll, stop")
    clock.run_until(timedelta(hours=1))
    assert log(office.inbox[ALICE])[1:] == ["01-01 12:15 Waiting for Bob to give a clue"]
    assert "RANCH (agent) and DOLL (agent)" in office.latest(ALICE).prose


def test_news_is_dropped_when_a_newer_mail_carries_it(office, clock):
    office.game(SALAD)
    office.reply(BOB, "ranch")
    office.reply(ALICE, "board")
    clock.run_until(timedelta(hours=1))
    assert len(office.inbox[ALICE]) == 2


def test_a_hand_over_is_one_mail(office, clock):
    office.game(SALAD)
    office.reply(office.reply(BOB, "ranch, stop"), "waterloo 2")
    clock.run_until(timedelta(hours=1))
    assert log(office.inbox[ALICE])[1:] == ["01-01 12:00 Your guess: WATERLOO 2"]
    assert "+ RANCH / 1 of 15 / 8 turns left Bob found an agent" in office.latest(ALICE).prose


@pytest.mark.parametrize(
    ("sent", "arrives"),
    [
        ("2027-01-05 22:00", "01-06 06:00"),
        ("2027-03-27 22:00", "03-28 05:00"),  # the clocks go forward that night
        ("2027-10-30 22:00", "10-31 06:00"),  # and here back
        ("2027-01-05 20:59", "01-05 20:59"),
    ],
)
def test_quiet_hours_hold_mail_until_the_local_morning(office, clock, sent, arrives):
    clock.jump(sent)
    office.game()
    office.reply(BOB, "timezone Oslo\nquiet 22-7")
    assert len(office.inbox[BOB]) == 2
    office.reply(ALICE, "salad 3")
    clock.run_until(timedelta(hours=12))
    assert log(office.inbox[BOB])[2:] == [f"{arrives} {GUESS}"]


def test_ending_quiet_hours_releases_held_mail(office, clock):
    office.game()
    other = office.latest(BOB)
    office.game()
    office.reply(other, "quiet 9-17")
    office.reply(ALICE, "salad 3")
    office.reply(other, "quiet off")
    assert log(office.inbox[BOB])[-1] == f"01-01 12:00 {GUESS}"


def test_absence_pauses_reminders_and_the_partner_sees_until_when(office, clock):
    office.game(SALAD)
    office.reply(BOB, "away until 20 Jan")
    assert "Bob is away until 20 January 2027." in office.reply(ALICE, "nudge").prose
    clock.run_until("2027-01-22")
    assert times(office.inbox[BOB])[2:] == ["01-21 09:00"]
    assert "is away" not in office.reply(ALICE, "board").prose


def test_back_ends_an_absence_early(office, clock):
    office.game(SALAD)
    office.reply(BOB, "away 10 days")
    clock.run_until("2027-01-03 12:00")
    office.reply(BOB, "I'm back!")
    clock.run_until("2027-01-05")
    assert times(office.inbox[BOB])[3:] == ["01-04 12:00"]


def test_an_ambiguous_date_is_asked_about(office, clock):
    office.game(SALAD)
    question = office.reply(BOB, "away until 3/4")
    assert "4 March 2027" in question.prose and "3 April 2027" in question.prose
    assert "is away" not in office.reply(ALICE, "board").prose
    assert "You are away until 4 March 2027" in office.reply(question, "yes").prose


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("away until 31 Feb", "February"),
        ("timezone Narnia", '"Narnia"'),
        ("quiet 25-7", "22-7"),
        ("reminders 3 parsecs", "not a length of time"),
    ],
)
def test_a_bad_setting_is_refused_with_its_cause(office, clock, typed, cause):
    office.game(SALAD)
    assert cause in office.reply(BOB, typed).prose
    assert office.outcome() == "refused"


def test_a_nudge_is_a_turn_email_and_goes_at_most_once_a_day(office, clock):
    office.game(SALAD)
    office.reply(BOB, "reminders off")
    office.reply(ALICE, "nudge")
    assert "one a day" in office.reply(ALICE, "nudge").prose
    assert "your own move" in office.reply(BOB, "nudge").prose
    clock.run_until(timedelta(hours=25))
    office.reply(ALICE, "nudge")
    nudges = [line for line in log(office.inbox[BOB]) if "nudge" in line]
    assert nudges == [f"{at} A nudge from Alice – {GUESS}" for at in ("01-01 12:00", "01-02 13:00")]
