"""Practice games are never mailed, and the practice mailbox never has a real player."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.models import Outbound, Player
from games.workers import jobs
from tests.support.deals import ALICE, BOB
from tests.support.mail import reply
from tests.web import pages
from tests.web.pages import do, prose

ANN, BEN = "ann@example.net", "ben@example.net"


@pytest.fixture
def practising(office, settings):
    """Starts the server again, with or without its way out."""
    way_out = settings.EMAIL_URL

    def restart(practice):
        jobs.close_sender()
        settings.DUET_PRACTICE, settings.EMAIL_URL = practice, None if practice else way_out

    return restart


def test_a_practice_game_is_never_mailed(office, practising, client, time_machine):
    practising(True)
    do(client, "/practice/", "start")
    office.work()
    do(client, "/practice/", "solo")
    practising(False)
    time_machine.move_to(timezone.now() + timedelta(days=2))
    office.work()
    assert not office.inbox and not Outbound.objects.filter(state="waiting").exists()


def test_an_address_that_has_practised_starts_afresh_for_real(office, practising, client):
    practising(True)
    do(client, "/practice/", "start")
    office.work()
    practising(False)
    office.reply(office.write(ALICE, f"play {BOB}"), "yes")
    assert office.reply(BOB, "yes").expect == "clue"
    assert Player.objects.get(email=ALICE).seats.count() == 1


def test_games_imported_before_the_setup_are_real(office, practising, settings):
    practising(True)
    pages.game(a=[ANN], b=[BEN])
    practising(False)
    office.work()
    assert sorted(office.inbox) == [ANN, BEN]


def test_a_real_server_without_its_way_out_shows_no_real_player_and_loses_no_mail(
    office, practising, client, settings, time_machine
):
    office.game(a=[ANN], b=[BEN])
    turn, mail = office.latest(ANN), Outbound.objects.earliest("id")
    practising(True)
    office.send(reply(turn, "salad 3"))
    do(client, "/sign-in/", "link", email=ANN)
    office.work()
    inbox = f"/practice/inbox/?of={ANN}"
    assert ANN not in client.get("/practice/").text
    assert "Nothing here yet" in prose(client.get(inbox))
    assert client.get(f"/practice/mail/{mail.pk}/").status_code == 404
    assert do(client, inbox, "sign-in").status_code == 422
    assert do(client, "/practice/", "write", sender=ANN, body="login").status_code == 422
    assert "_auth_user_id" not in client.session

    practising(False)
    time_machine.move_to(timezone.now() + settings.DUET_SWEEP)
    office.work()
    assert office.latest(BEN).expect == "guess"


def test_a_practice_player_reaches_no_real_one_and_no_admin(office, practising):
    office.game(a=[ANN], b=[BEN])
    practising(True)
    browser = Client()
    do(browser, "/practice/", "sample")
    Player.objects.filter(practice=True).update(is_staff=True)
    assert "not taking invitations" in prose(do(browser, "/", "start", partners=ANN))
    assert browser.get("/admin/").status_code == 404
