from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Outbound, Outcome, Player
from games.outbound.carriers.failures import Suppressed
from games.teams import delivery
from tests.support import deals
from tests.support.deals import ALICE, BOB, SALAD
from tests.support.mail import PUBLIC, reply
from tests.support.notices import complaint, dsn, from_daemon, plain_notice

NEW = "robert@new.example"


def bob():
    return Player.objects.get(email=BOB)


def two_mails_to_bob(office):
    game = office.game(SALAD)
    return game, [office.latest(BOB), office.reply(BOB, "board")]


@pytest.mark.parametrize("notice", [dsn, plain_notice])
@pytest.mark.parametrize("to_return_path", [True, False])
def test_two_hard_bounces_stop_mail_and_the_partner_is_told(office, notice, to_return_path):
    _, mails = two_mails_to_bob(office)
    first, second = (notice(m, m.return_path if to_return_path else PUBLIC) for m in mails)
    assert (office.send(first), office.outcome(), bob().silence) == ([], Outcome.BOUNCE, "")
    (told,) = office.send(second)
    assert (told.to, bob().silence) == (ALICE, "bounced")
    assert "Our mail to Bob is bouncing" in told.prose
    assert "is bouncing" in office.reply(ALICE, "nudge").prose
    assert len(office.inbox[BOB]) == 2


def test_refusals_by_the_mail_server_count_too(office, sink):
    sink.refusals[BOB] = "550 5.1.1 No such user"
    office.game()
    office.reply(ALICE, "salad 3")
    assert (bob().silence, "is bouncing" in office.latest(ALICE).prose) == ("bounced", True)


def test_one_complaint_stops_mail(office):
    _, mails = two_mails_to_bob(office)
    (told,) = office.send(complaint(mails[0]))
    assert (told.to, bob().silence) == (ALICE, "complained")


@pytest.mark.parametrize(
    "notice",
    [
        lambda mail: dsn(mail, PUBLIC, action="delayed", status="4.4.1"),
        lambda mail: dsn(mail, PUBLIC, status="5.2.2"),
        lambda mail: plain_notice(mail, PUBLIC, "Delivery is delayed; we will keep trying."),
    ],
)
def test_a_delay_or_a_full_mailbox_is_no_hard_bounce(office, notice):
    for mail in two_mails_to_bob(office)[1]:
        assert office.send(notice(mail)) == []
    assert bob().bounces == 0


def test_forged_bounces_silence_nobody(office):
    _, mails = two_mails_to_bob(office)
    alices = [office.latest(ALICE), office.reply(ALICE, "board")]
    for number, mail in enumerate(alices * 2):
        office.send(dsn(mail, mail.return_path, failed=BOB))
        office.send(dsn(mails[0], PUBLIC).replace(mails[0].reply_to[5:31].encode(), b"a" * 26))
        office.send(dsn(mails[0], PUBLIC) + b"%d" % number)  # the same mail counts only once
    assert not Player.objects.exclude(silence="").exists()


def test_a_reply_shows_that_the_address_works_again(office):
    game, mails = two_mails_to_bob(office)
    for mail in mails:
        office.send(dsn(mail, PUBLIC))
    office.reply(mails[0], "ranch")
    assert (office.played(game, 1), bob().silence, bob().bounces) == ("RANCH", "", 0)


def test_a_bounced_player_carries_on_from_a_new_address_once_it_confirms(office):
    game, mails = two_mails_to_bob(office)
    for mail in mails:
        office.send(dsn(mail, PUBLIC))
    (question,) = office.send(reply(mails[0], "ranch", sender=NEW))
    assert (question.to, question.expect, office.played(game, 1)) == (NEW, "yes", "")
    assert "LEMONADE" not in question.text
    mails = {mail.to: mail for mail in office.send(reply(question, "yes"))}
    assert (mails[NEW].expect, office.played(game, 1)) == ("guess", "RANCH")
    assert set(mails) == {NEW, BOB} and mails[BOB].expect == "yes"


def test_the_partner_cannot_become_a_bounced_players_address(office):
    _, mails = two_mails_to_bob(office)
    for mail in mails:
        office.send(dsn(mail, PUBLIC))
    assert office.send(reply(mails[0], "ranch", sender=ALICE)) == []


def test_unsubscribing_stops_mail_tells_the_partner_and_is_undone_by_any_reply(office):
    office.game()
    goodbye = office.reply(BOB, "Unsubscribe")
    assert "Bob has turned off mail" in office.latest(ALICE).prose
    office.reply(ALICE, "salad 3")
    assert office.latest(BOB) is goodbye
    assert (office.reply(goodbye, "Hello again!").expect, bob().silence) == ("guess", "")


def wrapped(mail):
    inner = dsn(mail, PUBLIC).decode()
    return from_daemon(mail.return_path, f"Content-Type: message/rfc822\n\n{inner}")


@pytest.mark.parametrize(
    ("notice", "counts"),
    [
        (wrapped, True),
        (
            lambda m: dsn(m, PUBLIC, "error", "5.0.0\nDiagnostic-Code: smtp; 550 No such\n user"),
            True,
        ),
        (lambda m: plain_notice(m, PUBLIC, "is not listed in our directory."), True),
        (lambda m: plain_notice(m, PUBLIC, "550 User unknown\n\nOr try again later."), True),
        (lambda m: dsn(m, PUBLIC, status="5.7.26"), False),
        (lambda m: dsn(m, PUBLIC, status="5.0.0"), False),
        (lambda m: dsn(m, PUBLIC, status="5.0.0\nDiagnostic-Code: smtp; 552 Box is full"), False),
        (lambda m: plain_notice(m, PUBLIC, "This is a permanent error."), False),
        (lambda m: reply(m, "This mailbox is closed.", **{"Return-Path": "<>"}), False),
    ],
)
def test_only_word_that_the_mailbox_is_gone_counts(office, notice, counts):
    for mail in two_mails_to_bob(office)[1]:
        office.send(notice(mail))
    assert bob().silence == ("bounced" if counts else "")


def test_a_notice_of_our_sending_limit_pauses_mail_and_then_sends_it_again(
    office, settings, time_machine
):
    time_machine.move_to(timezone.now(), tick=False)
    office.game(SALAD)
    turn = office.latest(BOB)
    words = "You have reached a limit for sending mail. Your message was not sent."
    for _ in range(2):
        office.send(from_daemon(PUBLIC, f"In-Reply-To: {turn['Message-ID']}\n\n{words}"))
    assert office.send(reply(office.latest(ALICE), "board")) == []
    time_machine.shift(settings.DUET_SWEEP)
    office.work()
    assert [mail["Message-ID"] for mail in office.inbox[BOB]] == [turn["Message-ID"]] * 2
    assert (len(office.inbox[ALICE]), bob().bounces) == (2, 0)


@pytest.mark.parametrize(
    "words", ["550 Slow down", "Sie haben das Sendelimit erreicht. Die Nachricht ging nicht raus."]
)
def test_a_mail_that_our_provider_sends_back_goes_again_for_five_days(office, time_machine, words):
    time_machine.move_to(timezone.now())
    office.game(SALAD)
    began = timezone.now()
    office.send(plain_notice(office.latest(BOB), PUBLIC, words))
    mail = Outbound.objects.filter(to=BOB).earliest("id")
    Outbound.objects.filter(kind="reminder").delete()
    while mail.wake_at:
        time_machine.move_to(mail.wake_at)
        office.work()
        office.send(plain_notice(office.latest(BOB), PUBLIC, words))
        mail.refresh_from_db()
    assert ((timezone.now() - began).days, len(office.inbox[BOB]), bob().bounces) == (5, 15, 0)


@pytest.mark.parametrize(
    ("refusal", "status", "told"),
    [
        ("550 5.1.1 No such user", None, "no such address"),
        (None, "5.1.1", "no such address"),
        (None, "5.7.1", "turned away"),
    ],
)
def test_whoever_invited_hears_once_that_the_invitation_came_back(
    office, sink, time_machine, refusal, status, told
):
    time_machine.move_to(timezone.now())
    office.game(deals.WON)
    sink.refusals = {NEW: refusal} if refusal else {}
    office.reply(ALICE, f"play {NEW}")
    for _ in range(2 if status else 0):
        office.send(dsn(office.latest(NEW), PUBLIC, status=status))
    time_machine.shift(timedelta(days=3))
    office.work()
    _, _, news = office.inbox[ALICE]
    assert told in news.prose
    assert NEW in news.subject


def test_a_suppression_lasts_until_a_later_mail_is_answered(office):
    game, mails = two_mails_to_bob(office)
    for _ in range(3):
        delivery.note_report(Outbound.objects.filter(to=BOB).latest("written_at"), Suppressed())
        answer = office.reply(mails[0], "board")
        assert bob().silence == "suppressed"
    assert ["will not write to Bob" in mail.prose for mail in office.inbox[ALICE]] == [False, True]
    office.reply(answer, "ranch")
    assert (bob().silence, office.played(game, 1)) == ("", "RANCH")


def test_an_out_of_office_reply_from_another_address_is_no_failure(office):
    office.game(deals.WON)
    office.reply(ALICE, f"play {NEW}")
    away = reply(office.latest(NEW), "I am temporarily away.", sender="robert.b@new.example")
    assert office.send(away, null_sender=True) == []
    assert Outbound.objects.get(to=NEW).state == "sent"
    assert office.reply(NEW, "yes").expect == "clue"


def test_a_notice_of_blank_lines_is_read_to_its_end(office):
    _, mails = two_mails_to_bob(office)
    office.send(plain_notice(mails[0], mails[0].return_path, "User unknown" + "\n" * 90_000))
    assert bob().bounces == 1


def test_the_headers_of_our_copy_are_no_part_of_a_notice(office):
    _, mails = two_mails_to_bob(office)
    words = f"Your mail did not reach {BOB}: no such user.\n\nReceived: by mx\nX-Spam-Flag: no\n"
    office.send(from_daemon(mails[0].return_path, f"\n{words}"))
    assert bob().bounces == 1
