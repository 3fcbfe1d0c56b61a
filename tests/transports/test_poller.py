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
from tests.support import deals, whole_game
from tests.support.daemons import eventually
from tests.support.deals import ALICE, CAROL
from tests.support.dovecot import Dovecot
from tests.support.mail import PUBLIC, letter, reply
from tests.support.server import Server
from tests.support.sink import PATIENCE, free_port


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


def test_a_database_outage_only_delays_mail(transactional_db, mailbox, settings, monkeypatch):
    settings.DUET_SWEEP = timedelta(seconds=0.1)
    outages, store = [OperationalError("the database is restarting")] * 2, collecting.store

    def flaky(raw, **facts):
        if outages:
            raise outages.pop()
        return store(raw, **facts)

    monkeypatch.setattr(collecting, "store", flaky)
    mailbox.deliver(request())
    with watching(mailbox.server):
        assert eventually(Inbound.objects.exists)


def test_a_refused_login_is_a_logged_pause_that_grows(transactional_db, mailbox, caplog):
    pauses = Pauses(7)
    poller.watch(replace(mailbox.server, password="not-the-password"), pauses)
    assert pauses.taken == [120, 240, 480, 960, 1920, 3600, 3600]
    assert "refused the login in IMAP_URL" in caplog.text
    assert "not-the-password" not in caplog.text


def test_a_server_that_is_down_is_tried_ever_less_often(transactional_db, mailbox):
    pauses = Pauses(10)
    poller.watch(replace(mailbox.server, port=free_port()), pauses)
    assert pauses.taken == [1, 2, 4, 8, 16, 32, 64, 128, 256, 300]


@pytest.mark.parametrize("plus_addresses", ["yes", "no"])
def test_a_whole_game_is_played_through_a_mailbox(tmp_path, sink, dovecot, plus_addresses):
    mailbox = dovecot.mailbox()
    folders = iter(["INBOX", "Unwanted", "INBOX", "INBOX"])
    with Server(tmp_path, sink, DUET_PLUS_ADDRESSES=plus_addresses, **mailbox.settings) as server:
        last = whole_game.play(server, lambda message: mailbox.deliver(message, next(folders)))
        assert (last.reply_to == PUBLIC) == (plus_addresses == "no")
        assert last.return_path == PUBLIC
        assert server.status("/healthz/mail") == 200
        assert "DUET_STARTERS is empty" in server.log()


def test_a_reply_that_came_while_serve_was_stopped_is_played(tmp_path, sink, dovecot):
    mailbox = dovecot.mailbox()
    with Server(tmp_path, sink, **mailbox.settings) as server:
        server.load(deals.record())
        message = reply(sink.wait(ALICE), "salad 3")
        (serve,) = server.processes
        serve.send_signal(signal.SIGTERM)
        assert serve.wait(PATIENCE) == 0
        mailbox.deliver(message)
        server.start()
        assert "SALAD" in sink.wait(ALICE, answering=message["Message-ID"]).text
