"""`duet doctor`, as the operator runs it."""

import os
import subprocess
from contextlib import contextmanager
from datetime import timedelta
from email.utils import format_datetime, parseaddr

import pytest
import time_machine
from django.db import OperationalError, connection
from django.utils import timezone

from games.management.doctor import configuration, mail, services
from games.management.doctor.findings import Level
from games.models import Inbound, Player
from games.text.servers import read_imap_url, read_smtp_url
from tests.support.daemons import eventually, listening, program
from tests.support.deals import ALICE
from tests.support.dovecot import Dovecot
from tests.support.mail import PUBLIC, letter
from tests.support.providers import Postmark
from tests.support.server import Server
from tests.support.sink import free_port

MAILBOX = read_imap_url("imaps://other@duet.test:password@127.0.0.1")


def doctor(server, *arguments):
    """The topics that have a fault, and everything that was said."""
    done = server.attempt("doctor", *arguments)
    assert "Traceback" not in done.stderr
    lines = done.stdout.splitlines()
    faults = [line[7:].partition(":")[0] for line in lines if line.startswith("FAULT")]
    assert done.returncode == (1 if faults else 0), done.stderr
    return faults, " ".join(done.stdout.split())


@contextmanager
def redis(folder):
    port = free_port()
    command = [program("redis-server", "redis-server"), "--bind", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen(
        [*command, "--save", ""], cwd=folder, stdout=subprocess.DEVNULL
    ) as server:
        try:
            eventually(lambda: listening(port))
            yield f"redis://127.0.0.1:{port}/0"
        finally:
            server.kill()


@pytest.mark.slow
def test_a_practice_server_has_no_faults_and_a_misspelt_setting_is_named(tmp_path):
    with Server(tmp_path, DUET_REMINDRES="1d") as server:
        faults, said = doctor(server)
    assert faults == []
    assert "Did you mean DUET_REMINDERS?" in said
    assert "The listener took a test mail" in said


@pytest.mark.slow
def test_a_server_that_is_not_running_is_a_fault_only_once_it_has_run(tmp_path):
    server = Server(tmp_path)
    for _ in range(2):
        faults, said = doctor(server)
        assert faults == []
        assert "It has not been started yet. Start `duet serve`" in said
    with server:
        other = {"DUET_HTTP": server.env["DUET_HTTP"], "DUET_DATA": str(tmp_path / "other")}
        faults, said = doctor(Server(tmp_path, **other))
    assert faults == ["Site"]
    assert "it has another database" in said
    assert doctor(server)[0] == ["Site"]


def test_before_the_first_start_a_broken_way_out_is_still_a_fault(tmp_path):
    faults, _ = doctor(Server(tmp_path, EMAIL_URL=f"smtp://127.0.0.1:{free_port()}"))
    assert faults == ["Way out"]


def test_with_everything_down_each_fault_has_its_remedy_and_no_password_shows(tmp_path):
    nowhere = f"play:hunter2@127.0.0.1:{free_port()}"
    urls = {"DATABASE": "postgres", "REDIS": "redis", "IMAP": "imaps", "EMAIL": "smtps"}
    server = Server(tmp_path, **{f"{name}_URL": f"{s}://{nowhere}/0" for name, s in urls.items()})
    faults, said = doctor(server)
    assert faults == ["Database", "Site", "Broker", "Mailbox", "Way out"]
    assert all(f"{name}_URL" in said for name in urls)
    assert "hunter2" not in said


@pytest.mark.slow
def test_the_round_trip_goes_through_the_mailbox_and_notices_missing_plus_addresses(tmp_path, sink):
    with Dovecot() as dovecot:
        mailbox = dovecot.mailbox()
        sink.keep = lambda mail: mail.to == PUBLIC and mailbox.deliver(mail.raw)
        with Server(tmp_path, sink, **mailbox.settings) as server:
            faults, said = doctor(server, "--wait", "0.5")
            assert "Round trip" in faults
            assert "set DUET_PLUS_ADDRESSES=no" in said
            assert "DUET_STARTERS is empty" in said
            server.env["DUET_PLUS_ADDRESSES"] = "no"
            assert doctor(server)[0] == []


@pytest.mark.slow
def test_the_round_trip_goes_through_a_provider(tmp_path, sink):
    def hand_back(mail):
        provider.inbound(mail.raw, parseaddr(mail["To"])[1]).to_server(server)

    with Postmark(sink) as provider, Server(tmp_path, sink, **provider.environment) as server:
        provider.on_accept = hand_back
        assert doctor(server)[0] == []
        server.env["ANYMAIL_POSTMARK_SERVER_TOKEN"] = "wrong"
        faults, said = doctor(server)
    assert faults == ["Round trip"]
    assert "Check ANYMAIL_POSTMARK_SERVER_TOKEN" in said


@pytest.mark.slow
def test_a_clock_that_differs_from_the_mail_servers_is_a_fault(tmp_path, sink):
    def hand_back(mail):
        received = f"Received: by mx.duet.test; {format_datetime(timezone.now() - gap)}\r\n"
        provider.inbound(received.encode() + mail.raw, parseaddr(mail["To"])[1]).to_server(server)

    with Postmark(sink) as provider, Server(tmp_path, sink, **provider.environment) as server:
        provider.on_accept, gap = hand_back, timedelta(hours=2)
        assert "This machine's clock is 2 hours fast" in doctor(server)[1]
        gap = timedelta(minutes=1)
        assert doctor(server)[0] == []


@pytest.mark.slow
def test_with_a_broker_it_finds_the_worker_and_the_schedule(tmp_path):
    with redis(tmp_path) as url, Server(tmp_path, REDIS_URL=url) as server:
        faults, said = doctor(server)
    assert faults == []
    assert "Redis answers" in said
    assert "A sweep ran" in said


def test_a_missing_worker_or_schedule_is_a_fault_and_leaves_no_test_mail(db, settings):
    settings.DUET_SWEEP = timedelta(seconds=0.1)
    (worker,), (schedule,) = services.worker(0.2), services.schedule(0.2)
    assert worker.level is schedule.level is Level.FAULT
    assert "Restart `duet serve`" in worker.remedy
    assert "Restart the workers" in schedule.remedy
    assert not Inbound.objects.exists()


@pytest.mark.slow
def test_a_wrong_mailbox_password_and_an_untrusted_certificate_are_told_apart(monkeypatch):
    with Dovecot() as dovecot:
        server = read_imap_url(f"imaps://play:wrong@127.0.0.1:{dovecot.port}")
        (untrusted,) = mail.mailbox(server)
        monkeypatch.setenv("SSL_CERT_FILE", os.fspath(dovecot.certificate.path))
        (refused,) = mail.mailbox(server)
    assert "SSL_CERT_FILE" in untrusted.remedy
    assert "app password" in refused.remedy


def test_a_database_that_takes_no_writes_is_a_fault(db):
    def read_only(execute, sql, *rest):
        if sql.startswith("INSERT"):
            raise OperationalError("attempt to write a readonly database")
        return execute(sql, *rest)

    with connection.execute_wrapper(read_only):
        (finding,) = services.check()
    assert finding.level is Level.FAULT
    assert "takes no writes" in finding.text


def test_stuck_mail_is_a_fault_with_its_cause(office, sink):
    sink.stop()
    office.game()
    office.receive(letter(ALICE, "help"))
    with time_machine.travel(timezone.now() + timedelta(minutes=30)):
        unread, _, failing = mail.backlog()
    assert unread.level is failing.level is Level.FAULT
    assert "1 mail, for up to 30 minutes" in unread.text
    assert "Connection refused" in failing.text


def test_a_block_is_a_fault_and_a_suppressed_player_is_named(office, sink):
    sink.refusals[ALICE] = "550 5.7.26 Fails DMARC"
    office.game()
    Player.objects.create(email="carol@example.org", silence="suppressed")
    blocked, suppressed = mail.backlog()
    assert (blocked.level, "Fails DMARC" in blocked.text) == (Level.FAULT, True)
    assert "carol@example.org" in suppressed.text


@pytest.mark.parametrize(
    ("changes", "level", "remedy"),
    [
        ({"EMAIL_URL": None}, Level.FAULT, "set EMAIL_URL or DUET_PROVIDER"),
        ({"DUET_ADDRESS": "play@localhost"}, Level.FAULT, "Set DUET_ADDRESS"),
        ({"DUET_URL": "http://duet.test"}, Level.NOTE, "with TLS"),
        ({"DUET_URL_IS_LOCAL": True}, Level.NOTE, "set DUET_URL"),
        ({"IMAP_URL": MAILBOX, "DUET_STARTERS": {ALICE}}, Level.NOTE, "DUET_ADDRESS=other@"),
        ({"ANYMAIL": {"WEBHOOK_SECRET": "a:b"}}, Level.NOTE, "Set DUET_PROVIDER"),
        ({"DUET_PROVIDER": "mailgun", "EMAIL_URL": None}, Level.FAULT, "SIGNING_KEY"),
        (
            {"DUET_PROVIDER": "postmark", "EMAIL_URL": None, "ANYMAIL": {"WEBHOOK_SECRET": "ab"}},
            Level.FAULT,
            "with a colon",
        ),
    ],
)
def test_settings_that_do_not_work_together_are_named(settings, changes, level, remedy):
    settings.DUET_PRACTICE, settings.EMAIL_URL = False, read_smtp_url("smtps://mail.duet.test")
    settings.DUET_URL, settings.DUET_URL_IS_LOCAL = "https://duet.test", False
    assert list(configuration.review()) == []
    for name, value in changes.items():
        setattr(settings, name, value)
    (finding,) = configuration.review()
    assert finding.level is level
    assert remedy in finding.remedy
