"""Sending side by side, through a real SMTP server that holds each mail until it is told."""

import asyncio
import signal
import threading
import time
from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Kind, Outbound, Pause, Player
from games.outbound import outbox
from games.outbound.carriers import smtp
from games.replies import reply_queue
from games.workers import jobs
from tests.support import deals
from tests.support.deals import ALICE, BOB, SALAD
from tests.support.mail import reply
from tests.support.server import Server
from tests.support.sink import PATIENCE, Sink


class Relay(Sink):
    def __init__(self):
        super().__init__()
        self.open, self.delay, self.most_sessions = threading.Event(), 0, 99
        self.open.set()
        self.holding = self.most_held = self.turned_away = 0

    async def handle_MAIL(self, server, session, envelope, address, options):
        if len(self.sessions | {session.peer}) > self.most_sessions:
            self.turned_away += 1
            return "421 4.7.0 Too many connections"
        self.sessions.add(session.peer)
        envelope.mail_from = address
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.holding += 1
        self.most_held = max(self.most_held, self.holding)
        await super().handle_DATA(server, session, envelope)
        await asyncio.sleep(self.delay)
        while not self.open.is_set():
            await asyncio.sleep(0.01)
        self.holding -= 1
        return "250 OK"


@pytest.fixture
def sink():
    with Relay() as relay:
        yield relay
        relay.open.set()


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def queue(players, each=1):
    people = [Player.objects.create(email=f"p{n}@example.org") for n in range(players)]
    outbox.queue_all(
        outbox.draft(Kind.NOTICE, player, in_reply_to=f"<{number}@example.org>")
        for player in people
        for number in range(each)
    )


def test_mail_goes_side_by_side_and_each_players_in_order(office, sink, settings):
    settings.DUET_CONNECTIONS, sink.delay = 4, 0.05
    queue(players=8, each=4)
    office.work()
    assert 1 < sink.most_held <= len(sink.sessions) <= 4
    orders = {tuple(mail["In-Reply-To"][1] for mail in mails) for mails in office.inbox.values()}
    assert (orders, len(office.inbox)) == ({tuple("0123")}, 8)


def test_a_server_that_takes_few_connections_gets_few_and_no_mail_waits(office, sink, settings):
    settings.DUET_CONNECTIONS, sink.delay, sink.most_sessions = 16, 0.05, 2
    queue(players=20)
    office.work()
    assert set(Outbound.objects.values_list("state", "tries")) == {("sent", 0)}
    assert 0 < sink.turned_away < 6


def test_later_mail_waits_for_a_deferred_one_but_not_for_long(office, sink, settings, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    sink.refusals["p0@example.org"] = "451 4.3.0 Later"
    queue(players=1, each=2)
    tries = []
    for sweeps in (0, 1, 2):
        time_machine.shift(sweeps * settings.DUET_SWEEP)
        office.work()
        tries.append(list(Outbound.objects.order_by("id").values_list("tries", flat=True)))
    assert tries == [[1, 0], [2, 0], [3, 1]]


@pytest.mark.parametrize("throttled", [1, 6])
def test_a_throttle_pauses_all_mail_only_if_it_meets_two_recipients(
    office, sink, settings, time_machine, throttled
):
    time_machine.move_to(timezone.now(), tick=False)
    refusal = "550-Requested action not taken: mailbox unavailable\r\n550 Try again later"
    sink.refusals = {f"p{n}@example.org": refusal for n in range(throttled)}
    queue(players=6)
    office.work()
    tried = Outbound.objects.filter(tries=1).count()
    assert (tried, Pause.objects.exists()) == (min(throttled, 2), throttled > 1)
    sink.refusals = {}
    time_machine.shift(settings.DUET_SWEEP)
    office.work()
    assert [len(mails) for mails in office.inbox.values()] == [1] * 6
    assert not Pause.objects.exists()
    assert not Player.objects.filter(bounces__gt=0).exists()


def test_a_mail_that_seems_to_close_the_way_out_holds_up_others_only_once(
    office, sink, settings, time_machine
):
    time_machine.move_to(timezone.now(), tick=False)
    sink.refusals["p0@example.org"] = "421 4.3.0 Closing"
    queue(players=3)
    office.work()
    assert Pause.objects.exists()
    for _ in range(3):
        time_machine.shift(settings.DUET_SWEEP)
        office.work()
        assert (len(office.inbox), Pause.objects.exists()) == (2, False)


def test_two_recipients_who_are_always_refused_pause_the_rest_only_once(office, sink, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    sink.refusals = {f"p{n}@example.org": "550 Rejected" for n in range(2)}
    queue(players=2)
    for _ in range(6):
        time_machine.shift(timedelta(minutes=10))
        office.work()
    office.game()
    assert office.inbox[ALICE]


def test_the_final_answer_is_waited_for_longer_than_others(office, sink, monkeypatch):
    monkeypatch.setattr(smtp, "TIMEOUT", 1)
    sink.delay = 1.5
    queue(players=1)
    office.work()
    assert Outbound.objects.values_list("state", "tries").get() == ("sent", 0)
    assert smtp.DATA_TIMEOUT >= 600


def test_a_stalled_server_holds_up_no_move_and_the_mail_stays_leased(office, sink, time_machine):
    time_machine.move_to(timezone.now())
    game = office.game(SALAD)
    turn = office.latest(BOB)
    sink.open.clear()
    office.receive(reply(office.latest(ALICE), "board"))
    reply_queue.process_batch(), jobs.sender().step()
    until(lambda: sink.holding)
    office.receive(reply(turn, "ranch"))
    for _ in range(5):
        time_machine.shift(timedelta(minutes=3))
        reply_queue.process_batch(), jobs.sender().step()
        assert not Outbound.objects.filter(written_at__isnull=False, wake_at__lt=timezone.now())
    assert office.played(game, 1) == "RANCH"


def test_each_send_is_recorded_while_the_rest_of_its_batch_waits(office, sink):
    sink.delay = 0.3
    queue(players=3)
    sent = Outbound.objects.filter(state="sent")
    until(lambda: (jobs.sender().step(), sent.exists())[1])
    assert sent.count() < 3
    office.work()


@pytest.mark.slow
def test_a_clean_stop_repeats_no_mail_and_strands_none(tmp_path, sink):
    server = Server(tmp_path, sink, DUET_SWEEP="1h")  # so that no lease runs out
    server.load(*(deals.record(a=[f"a{n}@example.org"], b=[f"b{n}@example.org"]) for n in range(9)))
    sink.open.clear()
    with server:
        until(lambda: sink.holding)
        process = server.processes.pop()
        process.send_signal(signal.SIGTERM)
        time.sleep(0.5)  # so that the stop finds a mail on its way
        sink.open.set()
        assert process.wait(PATIENCE) == 0
        server.start()
        for n in range(9):
            sink.wait(f"a{n}@example.org"), sink.wait(f"b{n}@example.org")
    assert set(Counter(m["Message-ID"] for ms in sink.inbox.values() for m in ms).values()) == {1}
