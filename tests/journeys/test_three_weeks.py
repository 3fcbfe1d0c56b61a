"""Four people in three time zones, across both sides of the Atlantic's change of clocks."""

from tests.support.clock import Clock, log
from tests.support.deals import ALICE, BOB, CAROL, DAVE
from tests.support.notices import dsn

ERIN = "erin@example.org"
EXPECTED = {
    ALICE: [
        "03-10 12:00 Your turn to give a clue",
        "03-10 12:01 Time zone set – Your turn to give a clue",
        "03-11 06:10 Waiting for Bob and Dave to guess your clue SALAD 9",
        "03-12 06:05 Dave is not getting our mail –"
        " Waiting for Bob and Dave to guess your clue SALAD 9",
        "03-16 15:00 Erin takes over from Dave –"
        " Waiting for Bob and Erin to guess your clue SALAD 9",
        "03-16 16:00 Away – Waiting for Bob and Erin to guess your clue SALAD 9",
        "03-16 17:05 Your guess: WEATHER 6",
        "03-28 08:00 Reminder – Your guess: WEATHER 6",
        "03-30 08:00 Reminder – Your guess: WEATHER 6",
        "04-01 05:00 You won! Score 23",
    ],
    CAROL: [
        "03-10 12:00 Your turn to give a clue",
        "03-10 12:03 Time zone set – Your turn to give a clue",
        "03-11 06:00 Waiting for Bob and Dave to guess your clue SALAD 9",
        "03-12 06:05 Dave is not getting our mail –"
        " Waiting for Bob and Dave to guess your clue SALAD 9",
        "03-16 15:00 Erin takes over from Dave –"
        " Waiting for Bob and Erin to guess your clue SALAD 9",
        "03-16 17:05 Your guess: WEATHER 6",
        "03-20 18:00 A nudge from Bob – Your guess: WEATHER 6",
        "03-31 21:00 You won! Score 23",
    ],
    BOB: [
        "03-10 12:00 Your turn to give a clue",
        "03-10 12:02 Time zone set – Your turn to give a clue",
        "03-11 13:00 Your guess: SALAD 9",
        "03-12 13:00 Reminder – Your guess: SALAD 9",
        "03-12 13:00 Dave is not getting our mail – Your guess: SALAD 9",
        "03-14 12:00 Reminder – Your guess: SALAD 9",
        "03-15 23:00 Substitute invited – Your guess: SALAD 9",
        "03-16 15:00 Erin takes over from Dave – Your guess: SALAD 9",
        "03-16 17:04 4 right! Your move: guess on, or stop",
        "03-16 17:05 Waiting for Alice and Carol to guess your clue WEATHER 6",
        "03-20 18:00 Nudge sent – Waiting for Alice and Carol to guess your clue WEATHER 6",
        "03-31 21:00 You won! Score 23",
    ],
    DAVE: [
        "03-10 12:00 Your turn to give a clue",
        "03-10 12:04 Time zone set – Your turn to give a clue",
        "03-11 06:00 Your guess: SALAD 9",
        "03-12 06:00 Reminder – Your guess: SALAD 9",
    ],
    ERIN: [
        f"03-15 23:00 {BOB} invites you to take over a seat in a game of Codenames Duet",
        "03-16 15:00 Welcome to the game – Your guess: SALAD 9",
        "03-16 17:00 4 right! Your move: guess on, or stop",
        "03-16 17:15 Waiting for Alice and Carol to guess your clue WEATHER 6",
        "03-31 21:00 You won! Score 23",
    ],
}


def test_a_three_week_game_sends_exactly_these_mails(office, time_machine):
    clock = Clock(office, time_machine, "2027-03-10 12:00")
    game = office.game(a=[ALICE, CAROL], b=[BOB, DAVE])

    def at(moment, who, typed):
        clock.run_until(f"2027-{moment}")
        return office.reply(who, typed)

    at("03-10 12:01", ALICE, "timezone Europe/Oslo\nquiet 22-7")
    at("03-10 12:02", BOB, "timezone New York\nquiet 11pm to 8am")
    at("03-10 12:03", CAROL, "timezone Tokyo\nreminders off")
    at("03-10 12:04", DAVE, "timezone America/New_York")

    # Bob is asleep when Carol gives the clue. Dave's mailbox has gone.
    at("03-11 06:00", CAROL, "salad for 9 (ranch, doll)")
    for moment in ("03-11 06:05", "03-12 06:05"):
        clock.run_until(f"2027-{moment}")
        office.send(dsn(office.latest(DAVE), office.latest(DAVE).return_path))

    # New York's clocks change on the 14th, so Bob's reminder comes an hour earlier in UTC.
    at("03-15 23:00", BOB, f"substitute {ERIN} for {DAVE}")
    at("03-16 15:00", ERIN, "yes")
    at("03-16 16:00", ALICE, "away until 27 March")
    at("03-16 17:00", ERIN, "ranch, doll, napoleon, lunch")
    at("03-16 17:04", BOB, "board")
    at("03-16 17:05", BOB, "ice cream, moon, ant, bridge, caesar, stop\nclue weather 6")

    # Alice is away and Carol has no reminders. Oslo's clocks change on the 28th.
    at("03-20 18:00", BOB, "nudge")
    at("03-31 21:00", CAROL, "russia, whale, storm, rifle, rainbow, castle")
    clock.run_until("2028-01-01")

    game.refresh_from_db()
    assert (game.state, game.score) == ("won", 23)
    assert {who: log(mails) for who, mails in office.inbox.items()} == EXPECTED
