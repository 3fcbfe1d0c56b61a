"""Mail that answers none of ours: who is answered, and what junk may cost."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.inbound import junk
from games.models import Inbound, Outcome, Player
from games.text import addresses
from games.web import admin
from games.workers import housekeeping
from tests.support.deals import ALICE, BOB, CAROL, SALAD
from tests.support.mail import letter, reply

STRANGER = "offer@junk.example"


def with_photo(mail, size=200_000):
    mail.add_attachment(bytes(size), "image", "png", filename="a.png")
    return mail


@pytest.mark.parametrize(
    ("subject", "body"),
    [
        ("Watches", "Best prices."),
        ("Play now and win", "At www.junk.example\nOne\nTwo\nThree\n\nHelp\nUnsubscribe"),
        ("Dear play@duet.test", "Your mailbox play@duet.test is full. Write to it@junk.example."),
        ("hi", ""),
    ],
)
def test_a_stranger_who_asks_for_nothing_gets_nothing(office, subject, body):
    assert office.send(letter(STRANGER, body, subject=subject)) == []
    assert (office.outcome(), Player.objects.exists()) == (Outcome.JUNK, False)


@pytest.mark.parametrize(
    ("subject", "body"),
    [
        ("Help", ""),
        ("Hello", "Hi there,\n\nrules please"),
        ("", "PLAY"),
        ("play with my wife", ""),
        ("", "play prage"),
        ("", "invite carol@example.org"),
        ("", "Can you set up a game for me and my sister?"),
        ("", "Hello\nGood morning\nand all that\nhelp"),
        ("A question", "How does one play?"),
        ("Codenames", "My grandson told me to write."),
        ("Hello", "carol@example.org"),
        ("Hello", "A game with carol@example.org, please"),
    ],
)
def test_a_stranger_who_asks_is_answered(office, subject, body):
    assert office.write(STRANGER, body, subject=subject).to == STRANGER


def test_strangers_cannot_use_up_the_invitations(office, settings):
    settings.DUET_MAX_UNASKED_TOTAL = 2
    office.game(SALAD)
    for number in range(4):
        office.send(letter(f"s{number}@junk.example", "help"))
    office.reply(ALICE, f"play {CAROL}")
    assert office.latest(CAROL).expect == "yes"


def test_mail_to_invented_reply_addresses_is_never_stored_whole(office):
    raw = with_photo(letter(STRANGER, "Attached.")).as_bytes()
    for number in range(3):
        office.receive(raw, recipient=f"play+{'x' * 16}{number}@duet.test")
    assert [len(mail.raw) for mail in Inbound.objects.all()] == [64 * 1024] * 3
    office.work()
    for mail in Inbound.objects.all():
        assert len(mail.raw) < 500 and b"Attached." in bytes(mail.raw)
    assert not office.inbox


def test_past_the_quota_large_mail_waits_unless_it_answers_ours(office, settings):
    settings.DUET_MAX_JUNK = 100_000
    game = office.game(SALAD)
    office.receive(with_photo(letter(STRANGER, "One")))
    with pytest.raises(junk.NoRoom):
        office.receive(second := with_photo(letter(STRANGER, "Two")))
    office.send(with_photo(reply(office.latest(BOB), "ranch")))
    assert office.played(game, 1) == "RANCH"
    assert office.receive(second)


def test_junk_is_deleted_when_it_is_old_or_over_the_quota(office, settings, time_machine):
    time_machine.move_to(timezone.now())
    settings.DUET_MAX_JUNK = 2 * junk.KEPT
    office.write(CAROL, "help")
    for number in range(5):
        office.send(letter(f"s{number}@junk.example", "Best prices."))
    housekeeping.purge()
    senders = Inbound.objects.order_by("id").values_list("sender", flat=True)
    assert list(senders.all()) == [CAROL, "s3@junk.example", "s4@junk.example"]
    time_machine.shift(timedelta(days=3))
    housekeeping.purge()
    assert list(senders.all()) == [CAROL]


@pytest.mark.parametrize("recipient", ["Postmaster", "postmaster@duet.test"])
def test_the_postmasters_mail_is_sealed_while_a_game_that_it_quotes_runs(office, recipient):
    game = office.game(SALAD)
    for mail in (letter(STRANGER, "help"), reply(office.latest(BOB), "ranch")):
        assert office.send(mail, recipient=recipient) == []
    pasted = letter(STRANGER, "Is this right?\nRANCH DOLL NAPOLEON")
    assert office.send(pasted, recipient=recipient) == []
    mails = [(one, admin.text_of(bytes(one.raw))) for one in Inbound.objects.order_by("id")]
    assert [admin.is_sealed(*mail) for mail in mails] == [False, True, True]
    assert office.played(game, 1) == ""
    office.reply(office.reply(BOB, "resign"), "yes")
    assert [admin.is_sealed(*mail) for mail in mails] == [False, False, False]


@pytest.mark.parametrize("sender", [BOB, "bob@forwarded.example"])
def test_apple_mails_unsubscribe_button_is_obeyed(office, sender):
    office.game(SALAD)
    marks = {"Auto-Submitted": "auto-replied", "X-Apple-Unsubscribe": "true"}
    body = "Sent by the mail app, to unsubscribe from “Your guess: SALAD 3”."
    (told,) = office.send(letter(sender, body, to=office.latest(BOB).reply_to, **marks))
    assert (told.to, Player.objects.get(email=BOB).silence) == (ALICE, "unsubscribed")


def test_login_mails_no_loopback_link_but_to_the_operator(office, settings):
    settings.DUET_URL, settings.DUET_URL_IS_LOCAL = "http://127.0.0.1:8000", True
    office.game(SALAD)
    Player.objects.filter(email=ALICE).update(is_staff=True)
    refusal = office.reply(BOB, "login")
    assert "no website" in refusal.prose
    assert b"127.0.0.1" not in refusal.raw
    assert "http://127.0.0.1:8000/sign-in/" in office.reply(ALICE, "login").text


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("Bob@Straße.de", "bob@xn--strae-oqa.de"),
        ("bob@BÜCHER.example", "bob@xn--bcher-kva.example"),
        ("Jo\u0308rg@example.org", "jörg@example.org"),
        ("用户 <用户@例子.example>", "用户@xn--fsqu00a.example"),
    ],
)
def test_international_addresses_are_kept_as_they_are_meant(typed, stored):
    assert addresses.clean(typed) == stored


@pytest.mark.parametrize("local", ["a\u202eb", "a\u00a0b", "a\u2028b", "“a", "\ud800", "é" * 33])
def test_an_address_holds_nothing_invisible_and_fits_its_limit(local):
    with pytest.raises(ValueError, match="not an email address"):
        addresses.clean(f"{local}@example.org")


@pytest.mark.parametrize("starters", [{"@example.org"}, {ALICE}])
def test_refusals_use_up_nothing_that_a_starter_or_their_guest_needs(office, settings, starters):
    settings.DUET_STARTERS, settings.DUET_MAX_UNASKED_TOTAL = starters, 4
    for number in range(9):
        for refusal in office.send(letter(f"asker{number}@example.net", "play solo")):
            office.send(reply(refusal, "play solo"))
    assert sum(map(len, office.inbox.values())) == 1
    office.reply(office.write(ALICE, f"play {BOB}"), "yes")
    assert office.reply(BOB, "yes").expect == "clue"


def test_the_dotted_forms_of_a_gmail_address_share_one_limit(office):
    for dots in range(1, 8):
        office.send(letter(f"{'someones'[:dots]}.{'someones'[dots:]}@gmail.com", "help"))
    assert sum(map(len, office.inbox.values())) == 3


def test_of_a_players_mail_only_the_text_is_kept_and_only_so_many(office, monkeypatch):
    monkeypatch.setattr(junk, "MOST_FROM_ONE", 3)
    game = office.game(SALAD)
    for typed in ("help", "rules", "board", "games", "ranch"):
        office.send(with_photo(reply(office.latest(BOB), typed)))
    housekeeping.sweep()
    kept = [bytes(raw) for raw in Inbound.objects.exclude(raw=None).values_list("raw", flat=True)]
    assert len(kept) == 3 and max(map(len, kept)) <= junk.KEPT
    assert admin.text_of(kept[-1]).partition("\n\n")[2].startswith("ranch")
    assert office.played(game, 1) == "RANCH"


def test_a_player_with_many_large_mails_waiting_is_told_to_come_back(office, settings):
    office.game(SALAD)
    mails = [with_photo(reply(office.latest(who), "help")) for who in (*[BOB] * 12, ALICE)]
    settings.DUET_MAX_SIZE = len(mails[0].as_bytes()) + 1000
    with pytest.raises(junk.NoRoom):
        for mail in mails[:12]:
            office.receive(mail)
    assert office.receive(mails[-1])


def test_without_plus_addresses_an_app_that_sends_no_threading_can_move(office, settings):
    settings.DUET_PLUS_ADDRESSES = False
    game = office.game(SALAD)
    office.reply(BOB, "ranch", In_Reply_To=None, References=None)
    assert office.played(game, 1) == "RANCH"
