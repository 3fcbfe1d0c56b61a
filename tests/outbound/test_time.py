"""Sleep, outages and a wrong clock cost no mail and no player."""

from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from games.management.backups import aftermath
from games.models import Game, Inbound, Note, Outbound, Player
from games.rules import Side
from games.teams import stand_in
from games.workers import health, housekeeping
from tests.support.clock import Clock
from tests.support.deals import ALICE, BOB, CAROL, DAVE, SALAD, WON
from tests.support.mail import letter, reply

GONE = "550 5.1.1 No such user"


@pytest.fixture
def clock(office, time_machine):
    return Clock(office, time_machine, "2027-01-01")


def pass_days(office, clock, days):
    for _ in range(days * 4):
        clock.jump(timedelta(hours=6))
        housekeeping.sweep()
        office.work()


def subjects(office, address):
    return [mail.subject.partition(" (")[0] for mail in office.inbox[address]]


@pytest.mark.parametrize(
    "trouble",
    [
        pytest.param("down", marks=pytest.mark.slow),
        "554 5.7.1 Relay access denied",
        "451 Local error",
    ],
)
@pytest.mark.slow
def test_nothing_is_given_up_while_the_way_out_is_closed(office, sink, clock, trouble):
    if trouble == "down":
        sink.stop()
    sink.refusals = dict.fromkeys([ALICE, BOB], trouble)
    office.game(WON)
    clock.run_until(timedelta(days=6))
    clock.jump(timedelta(days=7))
    office.work()
    sink.refusals = {}
    if trouble == "down":
        sink.start()
    clock.run_until(timedelta(hours=2))
    assert [len(office.inbox[who]) for who in (ALICE, BOB)] == [1, 1]


def test_a_turn_that_went_out_late_is_not_followed_by_a_reminder_at_once(office, sink, clock):
    sink.stop()
    game = office.game(SALAD)
    clock.jump(timedelta(days=8))
    sink.start()
    clock.run_until(timedelta(hours=23))
    assert subjects(office, BOB) == ["Your guess: SALAD 3"]
    assert not stand_in.has_gone(Game.load(game.pk), Side.B)
    clock.run_until(timedelta(days=7))
    assert len(office.inbox[BOB]) == 4
    assert stand_in.has_gone(Game.load(game.pk), Side.B)


def test_a_clock_that_is_put_right_frees_what_it_held(office, sink, clock):
    office.game(SALAD)
    clock.jump("2027-01-20")
    Outbound.objects.filter(kind="reminder").delete()
    sink.stop()
    office.game(SALAD, a=[CAROL], b=[DAVE])
    office.receive(reply(office.latest(BOB), "ranch, stop"))
    sink.start()
    clock.jump("2027-01-02")
    housekeeping.sweep()
    office.work()
    assert subjects(office, BOB)[-1] == "Your turn to give a clue"
    assert subjects(office, DAVE) == ["Your guess: SALAD 3"]
    clock.run_until("2027-01-03T01:00")
    assert subjects(office, DAVE)[1:] == ["Reminder – Your guess: SALAD 3"]


@pytest.mark.parametrize(("minutes", "freed"), [(59, False), (63, True)])
def test_a_retry_that_waits_longer_than_any_does_is_freed(office, sink, clock, minutes, freed):
    sink.refusals[BOB] = "451 Later"
    office.game(SALAD)
    retry = Outbound.objects.filter(tries=1)
    assert retry.update(wake_at=timezone.now() + timedelta(minutes=minutes)) == 1
    housekeeping.sweep()
    assert (retry.get().wake_at <= timezone.now()) == freed


def test_a_sweep_with_a_right_clock_moves_no_timer(office, clock):
    office.game(SALAD)
    office.reply(BOB, "quiet 23-9")
    office.reply(BOB, "ranch")
    office.reply(ALICE, f"play {CAROL}")
    timers = Outbound.objects.exclude(wake_at=None).order_by("id").values_list("due_at", "wake_at")
    before = list(timers)
    housekeeping.sweep()
    assert list(timers.all()) == before and len(before) >= 3


def cut_off_bob(office, sink):
    sink.refusals[BOB] = GONE
    office.game()
    office.reply(ALICE, "salad 3")
    assert Player.objects.get(email=BOB).silence == "bounced"


def test_a_player_who_bounced_is_probed_after_a_week_and_gets_their_game(office, sink, clock):
    cut_off_bob(office, sink)
    sink.refusals = {}
    pass_days(office, clock, 6)
    assert subjects(office, BOB) == []
    pass_days(office, clock, 3)
    assert subjects(office, BOB) == ["Does our mail reach you again?", "Your guess: SALAD 3"]
    assert "Your agents" not in office.inbox[BOB][0].text


@pytest.mark.slow
def test_probes_of_a_dead_address_come_ever_more_seldom(office, sink, clock):
    cut_off_bob(office, sink)
    pass_days(office, clock, 50)
    probes = Outbound.objects.filter(kind="probe").order_by("id")
    assert [f"{mail.written_at:%m-%d}" for mail in probes] == ["01-08", "01-22", "02-19"]
    assert Player.objects.get(email=BOB).silence == "bounced"


def test_somebody_who_unsubscribed_is_not_probed_after_a_bounce(office, sink, clock):
    office.game(SALAD)
    turn = office.latest(BOB)
    sink.refusals[BOB] = GONE
    Player.objects.filter(email=BOB).update(bounces=1)
    office.send(reply(turn, "unsubscribe"))
    office.send(letter(BOB, "help"))
    office.send(letter(BOB, "rules"))
    pass_days(office, clock, 9)
    assert not Outbound.objects.filter(kind="probe").exists()


def test_only_the_first_unsubscribe_of_a_day_says_that_partners_were_told(office):
    office.game(SALAD)
    said = [office.reply(BOB, "unsubscribe").prose for _ in range(2)]
    assert ["have been told" in answer for answer in said] == [True, False]


@pytest.mark.parametrize("typed", ["ranch", "note Twice", "play cairo", "yes"])
def test_after_a_restore_no_waiting_reply_is_acted_on_unasked(office, typed):
    game = office.game(SALAD)
    office.game(WON, a=[CAROL], b=[DAVE])
    office.receive(reply(office.reply(BOB, "ranhc"), typed))
    aftermath.settle(timezone.now())
    office.work()

    def done():
        return game.moves.count() + Game.objects.count() + Note.objects.count()

    question, notice = office.inbox[BOB][-2:]
    assert (done(), question.expect) == (3, "yes")
    assert notice.subject.startswith("This game has been put back – Your guess: SALAD 3")
    assert "put back" in office.latest(ALICE).subject and len(office.inbox[CAROL]) == 1
    office.reply(question, "yes")
    assert done() == 4


def test_replies_to_mail_that_a_restore_has_lost_get_one_answer(office):
    office.game(SALAD)
    for number in range(3):
        office.receive(letter(BOB, f"ranch {number}", to=f"play+{'a' * 26}@duet.test"))
    Inbound.objects.update(before_restore=True)
    office.work()
    assert ["older than the mail" in mail.prose for mail in office.inbox[BOB]] == [False, True]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="it counts SQLite's instructions")
def test_a_sweep_costs_no_more_while_more_games_wait(office):
    def instructions():
        counted = []
        connection.connection.set_progress_handler(lambda: counted.append(1), 1)
        housekeeping.sweep()
        office.work()
        health.gauges()
        connection.connection.set_progress_handler(None, 1)
        return len(counted)

    office.game()
    instructions()  # the first sweep also prepares its statements
    with_one = instructions()
    for number in range(10):
        office.game(a=[f"a{number}@example.org"], b=[f"b{number}@example.org"])
    assert Outbound.objects.unwritten().count() > 20
    assert instructions() < with_one + 20
