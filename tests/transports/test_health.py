"""What a monitor sees of stuck mail."""

from datetime import timedelta

import pytest
import time_machine
from django.db import OperationalError, connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.models import Kind, MailboxCursor, Player
from games.outbound import outbox
from games.text.servers import read_imap_url
from games.workers import health
from tests.support.deals import ALICE, BOB
from tests.support.mail import PUBLIC, letter
from tests.support.notices import dsn


def get(path):
    return Client(headers={"host": "localhost"}).get(path)


def alarms(**later):
    with time_machine.travel(timezone.now() + timedelta(**later)):
        response = get("/healthz/mail")
    report = response.json()
    assert response.status_code == (200 if report.pop("ok") else 503)
    assert "@" not in response.text
    return [name for name, gauge in report.items() if not gauge["ok"]]


def retry_after(office, **later):
    with time_machine.travel(timezone.now() + timedelta(**later)):
        office.work()


def test_timers_that_are_not_due_raise_no_alarm(office):
    office.game()
    assert alarms(hours=20) == []


def test_mail_that_nobody_reads_raises_one_but_the_site_stays_ready(office):
    office.receive(letter(ALICE, "help"))
    assert (alarms(minutes=9), alarms(minutes=11)) == ([], ["unread"])
    assert get("/healthz").status_code == 200


def test_mail_that_nobody_sends_raises_one_although_answers_jump_the_queue(office):
    outbox.queue_all([outbox.draft(Kind.ANSWER, Player.objects.create(email=ALICE))])
    assert (alarms(minutes=9), alarms(minutes=11)) == ([], ["unsent"])


def test_quiet_hours_raise_none(office):
    with time_machine.travel("2026-01-05 23:00Z"):
        Player.objects.create(email=ALICE, quiet="22:00-07:00")
        office.game()
        assert not office.inbox[ALICE]
        assert alarms(hours=7) == []


def test_one_deferred_recipient_raises_none(office, sink):
    sink.refusals[ALICE] = "452 4.2.2 Mailbox full"
    office.game()
    retry_after(office, minutes=30)
    assert alarms(minutes=30) == []


def test_a_route_that_defers_everybody_raises_one(office, sink):
    sink.refusals = dict.fromkeys([ALICE, BOB], "554 5.7.1 Relay access denied")
    office.game()
    retry_after(office, minutes=30)
    assert alarms(minutes=30) == ["failing"]


def test_a_route_that_is_down_raises_one_until_the_mail_has_gone(office, sink):
    sink.stop()
    office.game()
    retry_after(office, minutes=30)
    assert (alarms(minutes=1), alarms(minutes=30)) == ([], ["failing"])
    sink.start()
    retry_after(office, minutes=40)
    assert alarms(minutes=40) == []


def test_a_block_raises_one_at_once_and_for_a_day(office):
    office.game()
    office.send(dsn(office.latest(BOB), PUBLIC, status="5.7.26"))
    assert (alarms(), alarms(hours=23)) == (["blocked"], ["blocked"])
    assert "blocked" not in alarms(hours=25)


def test_a_block_is_forgotten_once_the_mail_has_gone(office, sink):
    sink.refusals[BOB] = "554 5.7.1 Looks like spam"
    office.game()
    assert alarms() == ["blocked"]
    sink.refusals = {}
    retry_after(office, minutes=1)
    assert alarms() == []


def test_a_mailbox_that_has_not_been_looked_in_raises_one(db, settings):
    settings.IMAP_URL = read_imap_url("imaps://play:password@127.0.0.1")
    assert alarms() == ["mailbox"]
    MailboxCursor.objects.create(account=settings.IMAP_URL.account, folder="INBOX", uid_validity=1)
    assert (alarms(minutes=9), alarms(minutes=11)) == ([], ["mailbox"])


@pytest.mark.parametrize("path", ["/healthz", "/healthz/mail"])
def test_both_checks_fail_without_a_database(transactional_db, path):
    def outage(*_):
        raise OperationalError("connection refused")

    with connection.execute_wrapper(outage):
        assert get(path).status_code == 503
    assert get(path).status_code == 200


@pytest.mark.skipif(connection.vendor != "sqlite", reason="it reads SQLite's query plans")
def test_every_query_uses_an_index(office, sink):
    sink.refusals = dict.fromkeys([ALICE, BOB], "451 Later")
    office.game()
    later = time_machine.travel(timezone.now() + timedelta(hours=1))
    with later, CaptureQueriesContext(connection) as queries:
        health.gauges()
    with connection.cursor() as cursor:
        plans = [cursor.execute(f"EXPLAIN QUERY PLAN {q['sql']}").fetchone()[-1] for q in queries]
    assert [plan.split()[-1] for plan in plans if " INDEX " not in plan] == [
        "games_pause"
    ]  # one row
    assert len(plans) == 6
