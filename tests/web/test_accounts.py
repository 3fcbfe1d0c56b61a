import re
from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from games.accounts import players, signin
from games.models import Alias, Kind, Outbound, Player
from games.outbound import links
from tests.support import deals
from tests.support.deals import ALICE, BOB, CAROL, DAVE
from tests.web import pages
from tests.web.pages import do, prose


def link_for(address):
    return re.search("/sign-in/.*", signin.new_link(players.vouch_for([address])[address]))[0]


def signed_in(browser):
    return browser.get("/settings/").status_code == 200


def test_a_mailed_link_signs_in_once_and_returns_to_the_page_that_was_wanted(office, client):
    wanted = pages.url_of(office.game())
    do(client, client.get(wanted)["Location"], "link", email=ALICE.upper())
    office.work()
    link = re.search(r"/sign-in/\w+/", office.latest(ALICE).text)[0]
    assert client.get(link).status_code == 200
    assert not signed_in(client)
    assert client.post(link)["Location"] == wanted
    assert signed_in(client)
    assert Client().post(link).status_code == 410
    client.post("/sign-out/")
    assert not signed_in(client)


def test_a_link_expires_after_an_hour(db, client):
    link = link_for(ALICE)
    with time_machine.travel(timezone.now() + timedelta(minutes=61)):
        assert (client.get(link).status_code, client.post(link).status_code) == (410, 410)


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("/admin/", "/admin/"),
        ("https://example.org/", "/"),
        ("//example.org/", "/"),
        ("/\\example.org", "/"),
        ("/a\nb", "/"),
    ],
)
def test_a_link_leads_only_to_this_site(db, client, wanted, reached):
    assert client.post(link_for(ALICE), query_params={"next": wanted})["Location"] == reached


def test_the_sign_in_form_reveals_nothing_about_who_has_an_account(db, settings):
    settings.DUET_MAX_SIGN_INS = 1
    players.vouch_for([ALICE])
    players.find_or_add(BOB)
    for wanted in ("Check your mail", "at most 1 sign-in links an hour"):
        (said,) = {prose(do(Client(), "/sign-in/", "link", email=a)) for a in (ALICE, BOB, CAROL)}
        assert wanted in said
    assert [mail.player.email for mail in Outbound.objects.all()] == [ALICE]
    assert not Player.objects.filter(email=CAROL).exists()


@pytest.mark.parametrize(
    ("kind", "effect"), [(Kind.REMINDER, ("unsubscribed", False)), (Kind.INVITATION, ("", True))]
)
def test_one_click_unsubscribes_with_no_login_token_or_redirect(db, kind, effect):
    mail = Outbound.objects.create(kind=kind, player=players.find_or_add(BOB))
    url, scanner = links.unsubscribe_url(mail), Client(enforce_csrf_checks=True)
    state = Player.objects.values_list("silence", "refuses_invitations")
    assert scanner.get(url).status_code == 200
    assert scanner.post(f"/unsubscribe/{mail.pk}/{'0' * 32}/").status_code == 404
    assert state.get() == ("", False)
    assert scanner.post(url, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert state.get() == effect


def test_settings_are_saved_together_or_not_at_all(visit):
    alice = visit(ALICE)
    state = Player.objects.values_list("name", "zone", "quiet", "reminders")
    do(alice, "/settings/", "name", name="Ali")
    refused = do(alice, "/settings/", "timing", zone="Europe/Oslo", quiet="whenever")
    assert 'value="whenever"' in refused.text
    assert state.get() == ("Ali", "UTC", "", None)
    page = do(alice, "/settings/", "timing", zone="Etc/GMT-2", quiet="22-7", reminders="off")
    assert state.get() == ("Ali", "Etc/GMT-2", "22:00-07:00", "")
    assert "selected>UTC+2<" in page.text
    assert 'name="reminders" value="off"' in page.text


def test_an_absence_shows_on_the_partners_page_until_the_player_is_back(visit):
    game, alice, bob = pages.game(), visit(ALICE), visit(BOB)
    for bad in ("soon", "2001-01-01", "9999-12-31", "2099111"):
        assert do(alice, "/settings/", "away", until=bad).status_code == 422
    do(alice, "/settings/", "away", until=timezone.localdate() + timedelta(days=9))
    assert "Alice is away until" in bob.get(pages.url_of(game)).text
    do(alice, "/settings/", "back")
    assert "is away" not in bob.get(pages.url_of(game)).text


def test_mail_and_invitations_are_turned_off_and_on(visit):
    alice = visit(ALICE)
    Player.objects.update(refuses_invitations=True)
    assert "Resume mail" in do(alice, "/settings/", "unsubscribe").text
    do(alice, "/settings/", "resume")
    do(alice, "/settings/", "invitations")
    assert Player.objects.values_list("silence", "refuses_invitations").get() == ("", False)


def test_a_new_address_has_to_confirm_and_only_ones_own_alias_is_removed(office, visit):
    alice = visit(ALICE)
    for owner in players.vouch_for([ALICE, BOB]).values():
        Alias.objects.create(player=owner, email=DAVE)
    do(alice, "/settings/", "remove-alias", alias=DAVE)
    do(alice, "/settings/", "address", address=CAROL)
    office.work()
    assert Alias.objects.get().player.email == BOB
    assert office.latest(CAROL).expect == "yes"
    assert pages.player(ALICE)


def test_the_download_has_ones_own_side_of_running_games_and_no_tokens(office, visit):
    office.game(deals.WON)
    game, alice = office.game(), visit(ALICE)
    do(alice, pages.url_of(game), "clue", clue="salad", number=1, meant="RANCH", seen=0)
    response = alice.get("/settings/download/")
    data = response.json()
    assert [g["key"] for g in data["games"]] == [
        {"a": deals.KEY.a, "b": deals.KEY.b},
        {"a": deals.KEY.a},
    ]
    assert data["your_moves"][0]["move"]["for"] == ["RANCH"]
    assert not any(mail.token in response.text for mail in Outbound.objects.all())
    assert BOB not in response.text


def test_deleting_an_account_asks_first_and_leaves_the_partners_history(visit):
    game, alice, elsewhere = pages.game(deals.WON), visit(ALICE), visit(ALICE)
    asked = do(alice, "/settings/", "delete")
    assert signed_in(alice)
    pages.confirm(alice, asked)
    assert not Player.objects.filter(email=ALICE).exists()
    assert not signed_in(alice)
    assert not signed_in(elsewhere)
    assert "SALAD 9 from A former player" in prose(visit(BOB).get(pages.url_of(game)))


def test_large_print_is_turned_on_and_off_in_the_settings(visit):
    alice = visit(ALICE)
    for large in ("on", ""):
        do(alice, "/settings/", "large-print", large=large)
        assert Player.objects.get(email=ALICE).large_print == bool(large)
