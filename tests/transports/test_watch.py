"""The host hears of stuck mail, and a monitor hears while all is well."""

import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from django.utils import timezone

from games.models import Player
from games.workers import health, housekeeping, watch
from tests.support import deals
from tests.support.daemons import eventually
from tests.support.deals import ALICE, BOB, CAROL, SALAD
from tests.support.mail import letter, reply
from tests.support.server import Server
from tests.support.shifted_clock import ShiftedClock


@pytest.fixture
def monitor():
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.pings.append(self.path)
            self.send_response(200)
            self.end_headers()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.pings, server.url = [], f"http://127.0.0.1:{server.server_port}/ping/secret"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_a_monitor_is_told_once_for_each_sweep_while_all_is_well(
    office, settings, monitor, time_machine
):
    settings.DUET_PING_URL = monitor.url
    housekeeping.sweep()
    pinged_for = watch.ping_if_well(watch.ping_if_well(None))
    assert monitor.pings == ["/ping/secret"]
    office.receive(letter(ALICE, "help"))
    time_machine.move_to(timezone.now() + timedelta(minutes=11))
    housekeeping.sweep()
    watch.ping_if_well(pinged_for)
    assert len(monitor.pings) == 1


def test_after_an_hour_every_page_has_a_banner(office, client, banner, time_machine):
    office.game()
    office.receive(letter(ALICE, "help"))
    for minutes, shown in ((50, False), (11, True)):
        time_machine.move_to(timezone.now() + timedelta(minutes=minutes))
        assert ("Our mail is held up" in client.get("/rules/").text) == shown
    assert "waiting to be read" not in client.get("/").text
    Player.objects.filter(email=BOB).update(is_staff=True)
    client.force_login(Player.objects.get(email=BOB))
    assert all("waiting to be read" in client.get(path).text for path in ("/", "/admin/"))


@pytest.mark.parametrize("operator", [True, False])
def test_the_host_is_mailed_once_a_day(office, settings, time_machine, operator):
    settings.DUET_STARTERS = {ALICE, "@example.net"}
    Player.objects.create(email=CAROL, is_staff=operator)
    office.receive(letter(BOB, "help"))
    for hours in (2, 2, 23):
        time_machine.move_to(timezone.now() + timedelta(hours=hours))
        watch.tell_hosts(health.stuck())
    (host,) = office.inbox
    assert (host, len(office.inbox[host])) == (CAROL if operator else ALICE, 2)
    assert "Replies have been waiting to be read." in office.latest(host).prose


@pytest.mark.slow
def test_a_real_server_outlives_a_sleep_an_outage_and_a_fast_clock(tmp_path, sink, monitor):
    clock = ShiftedClock(tmp_path)
    with Server(tmp_path, sink, DUET_PING_URL=monitor.url, **clock.settings) as server:
        server.load(deals.record(deals.ALL_BUT_CASTLE), deals.record(SALAD, b=[CAROL]))
        last_turn, carols_turn = sink.wait(ALICE, "guess"), sink.wait(CAROL, "guess")
        sink.wait(BOB)
        eventually(lambda: monitor.pings)

        sink.stop()
        server.send(reply(last_turn, "castle"))
        eventually(lambda: "was not sent" in server.log())
        failures = server.log().count("was not sent")
        clock.set(timedelta(days=7))
        eventually(lambda: server.log().count("was not sent") >= failures + 3)
        assert server.status("/healthz/mail") == 503
        pings = len(monitor.pings)
        asked = server.send(reply(carols_turn, "ranch"))

        clock.set(timedelta())
        sink.start()
        for who in (ALICE, BOB):
            eventually(lambda: any("You won" in one.subject for one in sink.inbox[who]))  # noqa: B023
        assert sink.wait(CAROL, answering=asked).expect == "guess"
        eventually(lambda: len(monitor.pings) > pings)
