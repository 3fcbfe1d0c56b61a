"""The poller's loop against a real Dovecot: on a thread, and inside `duet serve`."""

import signal
import threading
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta

import pytest
from django.db import OperationalError
from imapclient import IMAPClient

from games.models import Inbound, MailboxCursor
from games.transports.mailbox import collecting, poller
from tests.support import whole_game
from tests.support.daemons import eventually
from tests.support.deals import CAROL
from tests.support.dovecot import Dovecot
from tests.support.mail import PUBLIC, letter
from tests.support.server import Server
from tests.support.sink import PATIENCE, free_port

pytestmark = pytest.mark.slow


@contextmanager
def watching(server):
    stopping = threading.Event()
    thread = threading.Thread(target=poller.watch, args=[server, stopping], daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join(PATIENCE)
    assert not thread.is_alive()


class Pauses(threading.Event):
    """Notes each pause instead of sitting through it, and says stop after a few."""

    def __init__(self, most):
        super().__init__()
        self.most, self.taken = most, []

    def wait(self, seconds):
        self.taken.append(seconds)
        if len(self.taken) == self.most:
            self.set()


def request():
    return letter(CAROL, "play dave@example.org")


def test_idle_brings_mail_without_waiting_for_a_sweep(
    transactional_db, mailbox, settings, monkeypatch
):
    settings.DUET_SWEEP = timedelta(hours=1)
    idling, idle = threading.Event(), IMAPClient.idle
    monkeypatch.setattr(IMAPClient, "idle", lambda client: (idle(client), idling.set()))
    with watching(mailbox.server):
        assert idling.wait(PATIENCE)
        mailbox.deliver(request())
        assert eventually(Inbound.objects.exists)


def test_a_server_without_idle_is_polled_and_found_again_after_a_restart(
    transactional_db, settings, monkeypatch
):
    settings.DUET_SWEEP = timedelta(seconds=0.1)
    monkeypatch.setattr(IMAPClient, "idle", lambda _: pytest.fail("IDLE was not offered"))
    with Dovecot("imap_capability = IMAP4rev1 SASL-IR\n") as dovecot:
        monkeypatch.setenv("SSL_CERT_FILE", str(dovecot.certificate.path))
        mailbox = dovecot.mailbox()
        with watching(mailbox.server):
            eventually(MailboxCursor.objects.exists)
            mailbox.deliver(request())
            eventually(Inbound.objects.exists)
            dovecot.stop()
            dovecot.start()
            mailbox.deliver(request())
            assert eventually(lambda: Inbound.objects.count() == 2)


def test_a_server_that_offers_idle_but_refuses_it_is_polled(
    transactional_db, mailbox, settings, monkeypatch
):
    def refuse(client):
        refusals.append(client)
        raise IMAPClient.Error("Unexpected IDLE response: BAD")

    settings.DUET_SWEEP, refusals = timedelta(seconds=0.1), []
    monkeypatch.setattr(IMAPClient, "idle", refuse)
    with watching(mailbox.server):
        eventually(lambda: refusals)
        for count in (1, 2):
            mailbox.deliver(request())
            eventually(lambda count=count: Inbound.objects.count() == count)
    assert len(refusals) == 1


def test_a_database_outage_only_delays_mail(transactional_db, mailbox, settings, monkeypatch):
    settings.DUET_SWEEP = timedelta(seconds=0.1)
    outages, store = [OperationalError("the database is restarting")] * 2, collecting.store

    def flaky(raw, **facts):
        if outages:
            raise outages.pop()
        return store(raw, **facts)

    monkeypatch.setattr(collecting, "store", flaky)
    with watching(mailbox.server):
        eventually(MailboxCursor.objects.exists)
        mailbox.deliver(request())
        assert eventually(Inbound.objects.exists)
    assert outages == []


def test_a_refused_login_is_a_logged_pause_that_grows(transactional_db, mailbox, settings, caplog):
    settings.DUET_SWEEP, pauses = timedelta(minutes=4), Pauses(3)
    poller.watch(replace(mailbox.server, password="not-the-password"), pauses)
    assert pauses.taken == [960, 1920, 3600]
    assert "refused the login in IMAP_URL" in caplog.text
    assert "not-the-password" not in caplog.text


def test_a_server_that_is_down_is_tried_ever_less_often(transactional_db, mailbox):
    pauses = Pauses(10)
    poller.watch(replace(mailbox.server, port=free_port()), pauses)
    assert pauses.taken == [1, 2, 4, 8, 16, 32, 64, 128, 256, 300]


def test_a_whole_game_is_played_through_the_inbox_and_the_spam_folder(tmp_path, sink, dovecot):
    mailbox = dovecot.mailbox()
    folders = iter(["INBOX", "Unwanted", "INBOX", "INBOX"])
    with Server(tmp_path, sink, **mailbox.settings) as server:
        last = whole_game.play(server, lambda message: mailbox.deliver(message, next(folders)))
        assert last.return_path == PUBLIC
        assert server.status("/healthz/mail") == 200
        assert "DUET_STARTERS is empty" in server.log()


def test_a_whole_game_is_played_without_plus_addresses_and_across_a_restart(
    tmp_path, sink, dovecot
):
    def deliver(message):
        assert message["To"] == PUBLIC
        if not message.get_content().startswith("weather"):
            mailbox.deliver(message)
            return
        (serve,) = server.processes
        serve.send_signal(signal.SIGTERM)
        assert serve.wait(PATIENCE) == 0
        mailbox.deliver(message)
        server.start()

    mailbox = dovecot.mailbox()
    with Server(tmp_path, sink, DUET_PLUS_ADDRESSES="no", **mailbox.settings) as server:
        whole_game.play(server, deliver)
        assert len(server.processes) == 2
