"""Replies that are read together: what they cost, and that each sees the ones before it."""

import logging
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.accounts import players
from games.models import Game, Inbound, Kind, Outbound, Outcome, Player, Silence
from games.outbound.leasing import lease_due_mail, release
from games.play.moves import submit
from games.replies import reply_queue
from games.rules import Clue
from games.workers import tasks
from tests.support.deals import ALICE, BOB, CAROL, DAVE, SALAD
from tests.support.mail import letter, reply


def statements(work):
    with CaptureQueriesContext(connection) as queries:
        work()
    return sum(q["sql"].startswith(("SELECT", "INSERT", "UPDATE", "DELETE")) for q in queries)


@pytest.mark.parametrize(("moves", "reading", "writing"), [(1, 10, 6), (8, 52, 6)])
def test_a_batch_shares_its_reads_and_a_move_adds_only_its_writes(office, moves, reading, writing):
    pairs = [(f"a{n}@example.org", f"b{n}@example.org") for n in range(moves)]
    games = [office.game(a=[a], b=[b]) for a, b in pairs]
    Player.objects.update(has_clued=True)
    if connection.vendor != "sqlite":
        reading = 2 + 8 * moves  # a transaction each, which locks and loads its game
    for giver, _ in pairs:
        mail = reply(office.latest(giver), "salad 3")
        assert statements(lambda mail=mail: office.receive(mail)) == 2
    assert (statements(reply_queue.process_batch), statements(lease_due_mail)) == (reading, writing)
    release(list(Outbound.objects.exclude(written_at=None)))
    office.work()
    assert [office.played(game) for game in games] == ["salad 3"] * moves
    assert [len(office.inbox[address]) for pair in pairs for address in pair] == [2] * 2 * moves


def test_a_long_game_takes_no_more_statements_than_a_short_one(office):
    counts = []
    for script in (SALAD, f"{SALAD}; b RANCH, stop; b war 1; a RIFLE, stop; a toy 1"):
        office.game(script)
        office.receive(reply(office.latest(BOB), "doll, stop"))
        Player.objects.update(has_guessed=True)
        counts.append((statements(reply_queue.process_batch), statements(lease_due_mail)))
        Outbound.objects.filter(wake_at__isnull=False).finish(Outbound.State.SENT)
    assert counts[0] == counts[1]


def test_a_first_clue_forgets_no_first_guess_that_was_saved_meanwhile(office):
    game = Game.load(office.game().pk)
    alice = Player.objects.get(email=ALICE)
    Player.objects.update(has_guessed=True)
    submit(game, alice, [Clue("salad", 3)], seen=0)
    assert Player.objects.get(has_clued=True, has_guessed=True) == alice


def test_two_moves_in_one_game_are_taken_in_order(office):
    game = office.game(SALAD, b=[BOB, CAROL])
    first, second = reply(office.latest(BOB), "ranch"), reply(office.latest(CAROL), "doll")
    office.receive(first)
    office.send(second)
    assert office.played(game, 1) == "RANCH"
    assert list(Inbound.objects.order_by("id").values_list("outcome", flat=True)) == [
        "played",
        "asked",
    ]


@pytest.mark.parametrize("typed", ["away 9 days", "ranch\naway 9 days"])
def test_a_move_sees_what_an_earlier_reply_changed_about_a_partner(office, typed):
    office.game(SALAD)
    office.receive(reply(office.latest(BOB), typed))
    Inbound.objects.update(wake_at=timezone.now() + timedelta(days=1))  # until the batch is ready
    other = office.game(a=[CAROL], b=[BOB])
    office.receive(reply(office.latest(CAROL), "salad 3"))
    Inbound.objects.update(wake_at=timezone.now())
    office.work()
    reminder = Outbound.objects.get(game=other, kind=Kind.REMINDER)
    assert reminder.due_at > timezone.now() + timedelta(days=8)


def test_a_player_who_writes_twice_has_their_mail_turned_on_once(office):
    office.game(SALAD), office.game(SALAD), office.game(SALAD)
    Player.objects.filter(email=BOB).update(silence=Silence.UNSUBSCRIBED)
    for mail in office.inbox[BOB][:2]:
        office.receive(reply(mail, "ranch"))
    office.work()
    assert Outbound.objects.filter(player__email=BOB, kind=Kind.NOTICE).count() == 2


def test_a_mail_that_crashes_its_batch_undoes_and_doubles_no_other(office, monkeypatch, caplog):
    games = [office.game(SALAD, b=[guesser]) for guesser in (BOB, CAROL, DAVE)]
    answer = reply_queue.handle_reply
    monkeypatch.setattr(
        reply_queue, "handle_reply", lambda r: 1 / 0 if r.player.email == CAROL else answer(r)
    )
    for guesser in (BOB, CAROL, DAVE):
        office.receive(reply(office.latest(guesser), "ranch"))
    office.work()
    assert [office.played(game, 1) for game in games] == ["RANCH", "", "RANCH"]
    assert [len(office.inbox[guesser]) for guesser in (BOB, CAROL, DAVE)] == [2, 1, 2]
    assert list(Inbound.objects.order_by("id").values_list("tries", flat=True)) == [0, 1, 0]
    assert [record.levelno for record in caplog.records] == [logging.ERROR]


def test_a_mail_that_another_worker_finishes_meanwhile_is_not_played_again(office, monkeypatch):
    games = [office.game(SALAD, b=[guesser]) for guesser in (BOB, CAROL)]
    taken, _ = (office.receive(reply(office.latest(who), "ranch")) for who in (BOB, CAROL))
    parse = reply_queue.parse_reply

    def parse_while_another_works(inbound):
        Inbound.objects.filter(pk=taken).update(wake_at=None, outcome=Outcome.DONE)
        return parse(inbound)

    monkeypatch.setattr(reply_queue, "parse_reply", parse_while_another_works)
    office.work()
    assert [office.played(game, 1) for game in games] == ["", "RANCH"]


def test_large_mails_are_not_held_in_memory_together(office):
    office.game(SALAD)
    for player in (ALICE, BOB):
        mail = reply(office.latest(player), "board")
        mail.add_attachment(bytes(reply_queue.BATCH_BYTES), "image", "png", filename="a.png")
        office.receive(mail)
    reply_queue.process_batch()
    assert Inbound.objects.waiting().count() == 1


def test_a_large_mail_that_crashes_the_reader_holds_up_no_other_game(office, monkeypatch):
    _, game = office.game(SALAD), office.game(SALAD, b=[CAROL])
    answer = reply_queue.handle_reply
    monkeypatch.setattr(
        reply_queue, "handle_reply", lambda r: 1 / 0 if r.player.email == BOB else answer(r)
    )
    large = reply(office.latest(BOB), "ranch")
    large.add_attachment(bytes(reply_queue.BATCH_BYTES), "image", "png", filename="a.png")
    tasks.read_mail([office.receive(large), office.receive(reply(office.latest(CAROL), "ranch"))])
    assert office.played(game, 1) == "RANCH"


def test_a_sweep_leaves_new_mail_to_its_own_task(office):
    game = office.game(SALAD)
    stored = Inbound.objects.get(pk=office.receive(reply(office.latest(BOB), "ranch")))
    tasks.sweep(stored.received_at.timestamp())
    assert office.played(game, 1) == ""
    tasks.sweep(stored.received_at.timestamp() + 2 * tasks.HEAD_START)
    assert office.played(game, 1) == "RANCH"


def test_a_burst_of_mail_is_shared_out_in_batches(settings, monkeypatch):
    settings.REDIS_URL, sent = "redis://127.0.0.1", []
    monkeypatch.setattr(tasks, "_send_task", lambda task, ids: sent.append(ids) or True)
    tasks.publish([None, *range(20)])
    assert sent == [list(range(16)), list(range(16, 20))]


def test_a_reply_is_parsed_with_the_name_that_the_one_before_it_set(office):
    game = office.game(SALAD)
    for typed in ("name Doll", "ranch\n\nCheers,\nDoll"):
        mail = reply(office.latest(BOB), typed)
        mail.replace_header("From", BOB)
        office.receive(mail)
    office.work()
    assert office.played(game, 1) == "RANCH"


@pytest.mark.django_db(transaction=True)
def test_two_workers_share_one_limit(office, settings):
    settings.DUET_MAX_UNASKED_TOTAL = 3
    strangers = [players.find_or_add(f"s{n}@example.org").email for n in range(32)]
    ids = [office.receive(letter(stranger, "help")) for stranger in strangers]

    def work(share):
        while reply_queue.process_batch(share):
            pass
        connection.close()

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(work, (ids[:16], ids[16:])))
    assert 3 <= Outbound.objects.count() <= 4  # in this race, both may take the last one
