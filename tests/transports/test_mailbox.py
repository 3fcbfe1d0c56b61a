"""One look at a time into a real Dovecot's mailbox."""

import threading
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone
from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError

from games.management.backups import aftermath
from games.management.doctor import mail as doctor
from games.models import Game, Inbound, MailboxCursor, Outbound
from games.text.servers import Security
from games.transports.mailbox import collecting
from games.transports.mailbox.session import LoginRefused, logged_in
from games.workers import health
from tests.support.deals import ALICE, BOB, CAROL
from tests.support.dovecot import Dovecot
from tests.support.mail import letter, reply

pytestmark = pytest.mark.slow


def look(mailbox):
    with logged_in(mailbox.server) as client:
        collecting.collect(client, mailbox.server.account, threading.Event())
    return list(Inbound.objects.order_by("id").values_list("sender", flat=True))


@pytest.fixture
def move(office):
    office.game()
    return reply(office.latest(ALICE), "salad 3")


def test_only_mail_for_the_game_is_taken(mailbox, move):
    look(mailbox)
    mailbox.deliver(letter("aunt@example.org", "Are you coming on Sunday?"))
    mailbox.deliver(move)
    mailbox.deliver(letter(CAROL, "play dave@example.org"))
    assert look(mailbox) == [ALICE, CAROL]


def test_a_players_fresh_mail_is_answered_and_so_is_a_starters(mailbox, move, office, settings):
    settings.DUET_STARTERS = {CAROL}
    look(mailbox)
    for sender, body in ((ALICE, "salad 3"), (BOB, "help"), (CAROL, "help"), ("x@y.org", "help")):
        mailbox.deliver(letter(sender, body))
    assert look(mailbox) == [ALICE, BOB, CAROL]
    office.work()
    assert [len(office.inbox[who]) for who in (ALICE, BOB, CAROL)] == [2, 2, 1]
    assert office.latest(ALICE).expect == "yes"


def test_the_owners_mail_is_not_marked_moved_or_deleted(mailbox, move):
    mailbox.deliver(move)
    mailbox.deliver(letter("aunt@example.org", "Hello"))
    look(mailbox)
    with mailbox.opened() as client:
        client.select_folder("INBOX", readonly=True)
        assert client.search("UNSEEN") == [1, 2]


@pytest.mark.parametrize("folder", ["Unwanted", "Spam", "Junk E-mail", "INBOX.spam"])
def test_the_spam_folder_is_read_whether_it_is_marked_or_only_named(mailbox, move, folder):
    look(mailbox)
    mailbox.deliver(move, folder)
    assert look(mailbox) == [ALICE]


def test_other_folders_are_left_alone(mailbox, move):
    mailbox.deliver(move, "Archive")
    assert look(mailbox) == []


def test_a_mail_is_downloaded_once(mailbox, move, monkeypatch):
    mailbox.deliver(move)
    look(mailbox)
    monkeypatch.setattr(IMAPClient, "fetch", lambda *_: pytest.fail("fetched again"))
    assert look(mailbox) == [ALICE]


def test_the_first_look_takes_old_replies_but_not_old_personal_mail(mailbox, move):
    now = timezone.now()
    Outbound.objects.update(written_at=now - timedelta(days=30))
    mailbox.deliver(letter(CAROL, "play dave@example.org"), at=now - timedelta(days=3))
    stray = letter(BOB, "Thanks!", to="play+a-long-tag-of-the-owners@duet.test")
    mailbox.deliver(stray, at=now - timedelta(days=3))
    mailbox.deliver(move, at=now - timedelta(days=20))
    assert look(mailbox) == [ALICE]


def test_a_request_that_came_while_the_server_was_down_is_taken(mailbox, db):
    look(mailbox)
    MailboxCursor.objects.update(checked_at=timezone.now() - timedelta(days=7))
    mailbox.deliver(letter(CAROL, "play dave@example.org"), at=timezone.now() - timedelta(days=6))
    assert look(mailbox) == [CAROL]


def test_a_renumbered_inbox_loses_and_repeats_nothing(mailbox, move, office):
    for _ in range(3):
        mailbox.deliver(letter("aunt@example.org", "Hello"))
    mailbox.deliver(move)
    look(mailbox)
    with mailbox.opened() as client:
        client.select_folder("INBOX")
        client.delete_messages([1, 2, 3])
        client.expunge()
    before = MailboxCursor.objects.get()
    mailbox.renumber()
    mailbox.deliver(reply(office.latest(BOB), "board"))
    assert look(mailbox) == [ALICE, BOB]
    after = MailboxCursor.objects.get()
    assert after.uid_validity != before.uid_validity
    assert (before.last_uid, after.last_uid) == (4, 2)


def test_a_mail_that_could_not_be_stored_is_taken_next_time(mailbox, move, monkeypatch):
    def full_disk(*_, **__):
        raise OperationalError("database or disk is full")

    mailbox.deliver(move)
    with monkeypatch.context() as patch, pytest.raises(OperationalError):
        patch.setattr(collecting, "store", full_disk)
        look(mailbox)
    assert MailboxCursor.objects.get().last_uid == 0
    assert look(mailbox) == [ALICE]


@pytest.mark.parametrize("refusal", [IMAPClientError, IMAPClientAbortError])
def test_a_mail_that_the_server_withholds_blocks_no_other(
    mailbox, move, office, monkeypatch, refusal
):
    def fetch(client, uids, what):
        if uids == [1]:
            raise refusal("no")
        return real_fetch(client, uids, what)

    mailbox.deliver(move)
    mailbox.deliver(reply(office.latest(BOB), "board"))
    real_fetch = IMAPClient.fetch
    with monkeypatch.context() as patch:
        patch.setattr(IMAPClient, "fetch", fetch)
        for _ in range(3):
            with suppress(IMAPClientAbortError):
                look(mailbox)
        assert look(mailbox) == [BOB]
    assert look(mailbox) == [BOB, ALICE]
    assert MailboxCursor.objects.get().skipped == {}


@pytest.mark.parametrize("hours", [-48, 2, 48])
@pytest.mark.parametrize("before_the_first_look", [False, True])
def test_a_starters_wish_is_read_whatever_our_clock_says(
    mailbox, db, settings, time_machine, hours, before_the_first_look
):
    settings.DUET_STARTERS = {CAROL}
    time_machine.move_to(timezone.now() + timedelta(hours=hours))
    if not before_the_first_look:
        look(mailbox)
    mailbox.deliver(letter(CAROL, "play dave@example.org"))
    assert look(mailbox) == [CAROL]


def test_no_reminder_goes_before_the_mailbox_has_been_read(mailbox, move, office, time_machine):
    look(mailbox)
    mailbox.deliver(move)
    time_machine.move_to(timezone.now() + timedelta(days=8))
    office.work()
    assert [len(office.inbox[who]) for who in (ALICE, BOB)] == [1, 1]
    look(mailbox)
    time_machine.shift(timedelta(minutes=1))
    office.work()
    assert [mail.subject.partition(" (")[0] for mail in office.inbox[BOB][1:]] == [
        "Your guess: SALAD 3"
    ]


def test_after_a_restore_old_mail_is_asked_about_and_new_mail_is_played(mailbox, move, office):
    look(mailbox)
    turn = office.latest(BOB)
    mailbox.deliver(move)
    aftermath.settle(timezone.now())
    look(mailbox)
    office.work()
    assert "restored from a backup since you wrote" in office.inbox[ALICE][-2].prose
    assert office.played(Game.objects.get()) == ""
    mailbox.deliver(reply(turn, "weather 2"))
    look(mailbox)
    office.work()
    assert office.played(Game.objects.get()) == "weather 2"


def test_a_folder_that_fails_after_a_restore_is_still_asked_about(mailbox, move, monkeypatch):
    mailbox.deliver(letter("aunt@example.org", "Hello"), "Spam")
    look(mailbox)
    mailbox.deliver(move, "Spam")
    aftermath.settle(timezone.now())
    with monkeypatch.context() as patch:
        patch.setattr(collecting, "spam_folders", lambda client: ["Missing"])
        assert look(mailbox) == []
    assert look(mailbox) == [ALICE] and Inbound.objects.get().before_restore


def test_a_full_mailbox_fails_the_health_check_and_the_doctor_names_it(db, settings, monkeypatch):
    quota = """
        mail_plugins = quota
        protocol imap {
          mail_plugins = quota imap_quota
        }
        plugin {
          quota = maildir
          quota_rule = *:storage=100K
        }
    """
    with Dovecot(quota) as dovecot:
        monkeypatch.setenv("SSL_CERT_FILE", str(dovecot.certificate.path))
        mailbox = dovecot.mailbox()
        settings.IMAP_URL = mailbox.server
        look(mailbox)
        assert health.stuck() == []
        mailbox.deliver(letter("aunt@example.org", "A long letter.\n" * 6200))
        look(mailbox)
        assert health.stuck() == ["room"]
        assert "The mailbox is full" in " ".join(one.text for one in doctor.mailbox(mailbox.server))


def test_a_mail_that_crashes_the_screen_blocks_no_other(mailbox, move, monkeypatch):
    monkeypatch.setattr(collecting, "concerns_the_game", lambda raw: 1 / 0)
    mailbox.deliver(letter("aunt@example.org", "Hello"))
    mailbox.deliver(move)
    assert look(mailbox) == [ALICE]


def test_only_the_start_of_an_oversize_mail_is_downloaded(mailbox, move, settings, monkeypatch):
    settings.DUET_MAX_SIZE = 100_000
    move.add_attachment(bytes(300_000), maintype="image", subtype="png")
    mailbox.deliver(move)
    sizes, store = [], collecting.store
    monkeypatch.setattr(
        collecting, "store", lambda raw, **facts: sizes.append(len(raw)) or store(raw, **facts)
    )
    look(mailbox)
    assert sizes == [64 * 1024]
    assert Inbound.objects.get().oversize


def test_a_bounce_keeps_its_null_sender(mailbox, move):
    mailbox.deliver(b"Return-Path: <>\r\n" + move.as_bytes())
    look(mailbox)
    assert Inbound.objects.get().null_sender


def test_starttls_works_too(mailbox, dovecot, move):
    mailbox.server = replace(mailbox.server, port=dovecot.plain_port, security=Security.STARTTLS)
    mailbox.deliver(move)
    assert look(mailbox) == [ALICE]


@pytest.mark.parametrize("security", [Security.TLS, Security.STARTTLS])
def test_an_untrusted_certificate_is_refused(mailbox, dovecot, monkeypatch, security):
    monkeypatch.delenv("SSL_CERT_FILE")
    port = dovecot.port if security is Security.TLS else dovecot.plain_port
    server = replace(mailbox.server, port=port, security=security)
    with pytest.raises(OSError, match="CERTIFICATE_VERIFY_FAILED"), logged_in(server):
        pass


@pytest.mark.parametrize("password", ["wrong", "wröng"])
def test_a_wrong_password_is_told_from_an_outage(mailbox, password):
    server = replace(mailbox.server, password=password)
    with pytest.raises(LoginRefused, match="Authentication failed"), logged_in(server):
        pass
