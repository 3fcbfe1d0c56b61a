"""How a mail says that it can be stopped."""

import re

import pytest

from games.models import Player, Silence
from tests.support.deals import ALICE, BOB, CAROL, SALAD
from tests.support.mail import letter


def nudge(office):
    office.game(SALAD)
    office.reply(ALICE, "nudge")
    return office.latest(BOB)


@pytest.mark.parametrize(
    ("url", "is_local", "schemes"),
    [
        ("https://duet.test", False, ["https", "mailto"]),
        ("http://duet.test", False, ["http", "mailto"]),
        ("http://127.0.0.1:8000", True, ["mailto"]),
        ("https://localhost", True, ["mailto"]),
    ],
)
def test_the_header_offers_only_what_can_work(office, settings, url, is_local, schemes):
    settings.DUET_URL, settings.DUET_URL_IS_LOCAL = url, is_local
    mail = nudge(office)
    assert re.findall(r"<(\w+):", mail["List-Unsubscribe"]) == schemes
    assert bool(mail["List-Unsubscribe-Post"]) == ("https" in schemes)


def test_the_mail_that_the_header_asks_for_unsubscribes(office):
    header = nudge(office)["List-Unsubscribe"]
    to, body = re.search(r"<mailto:([^?]+).*&body=(\w+)>", header).groups()
    office.send(letter(BOB, body, to=to))
    assert Player.objects.get(email=BOB).silence == Silence.UNSUBSCRIBED


def test_every_mail_says_how_to_stop_and_quoting_that_stops_nothing(office):
    office.game(SALAD)
    office.reply(BOB, "")
    office.reply(BOB, "ranch")
    office.reply(ALICE, f"play {CAROL}")
    assert office.inbox[CAROL]
    for mail in (mail for mails in office.inbox.values() for mail in mails):
        assert '\nReply "unsubscribe" if you want no more mail from us.\n' in mail.text
        assert "<b>unsubscribe</b>" in mail.html
    assert not Player.objects.exclude(silence="").exists()


@pytest.mark.parametrize(("who", "answer"), [(BOB, "Unsubscribed"), (CAROL, "No more invitations")])
def test_doing_what_it_says_works_for_a_player_and_for_someone_invited(office, who, answer):
    office.game(SALAD)
    office.reply(ALICE, f"play {CAROL}")
    assert office.reply(who, '"unsubscribe"').subject.startswith(answer)
