"""Which language a page comes in, and the choices of language on the site."""

import re

import pytest
from django.utils import translation

from games.models import Game, Outbound, Player
from games.outbound import links
from games.words.packs import shipped
from missions.atlas import CityRecord, draw
from tests.support import deals, pseudo
from tests.support.deals import ALICE, BOB, CAROL, DAVE
from tests.support.post_office import catch_up
from tests.web import pages
from tests.web.pages import do, prose, team_url

pytestmark = pytest.mark.django_db


def language_of(response):
    (declared,) = re.findall(r'<html lang="([^"]*)"', response.text)
    assert response["Content-Language"] == declared
    return declared


def reads(address, code):
    Player.objects.filter(email=address).update(language=code)


@pytest.mark.parametrize(
    ("accepted", "code"),
    [
        ("de-AT,de;q=0.9,en;q=0.8", "de"),
        ("it, es-419;q=0.5", "es"),
        ("en-GB,de;q=0.9", "en"),
        ("de;q=0", "fr"),
        ("ja, *", "fr"),
        ("", "fr"),
        ("../;;q=x", "fr"),
    ],
)
def test_a_visitor_reads_their_browsers_language_or_the_servers(client, settings, accepted, code):
    settings.DUET_LANGUAGE = "fr"
    for url in ("/", "/nowhere/"):
        assert language_of(client.get(url, headers={"Accept-Language": accepted})) == code


def test_a_visitors_choice_outlasts_the_page_and_keeps_where_they_were_going(client):
    german = {"Accept-Language": "de"}
    page = client.get("/sign-in/?next=/settings/", headers=german)
    (link,) = re.findall(r'href="([^"]*)"[^>]*>Español<', page.text)
    assert link == "?next=%2Fsettings%2F&amp;language=es"
    assert language_of(client.get("/sign-in/?language=es", headers=german)) == "es"
    assert language_of(client.get("/rules/?language=zz", headers=german)) == "es"


def test_a_player_reads_their_own_language_and_the_operator_english(visit, settings):
    settings.DUET_LANGUAGE = "fr"
    alice = visit(ALICE, operator=True, headers={"Accept-Language": "de"})
    assert language_of(alice.get("/")) == "fr"
    reads(ALICE, "es")
    assert language_of(alice.get("/?language=de")) == "es"
    assert translation.get_language() == "en"
    with translation.override("de"):
        assert '<html lang="en"' in alice.get("/admin/").text


def test_the_unsubscribe_page_is_in_the_language_of_its_mail(office, client):
    office.game()
    reads(ALICE, "fr")
    mail = Outbound.objects.get(to=ALICE)
    url = f"/unsubscribe/{mail.pk}/{links.unsubscribe_proof(mail)}/"
    assert language_of(client.get(url, headers={"Accept-Language": "de"})) == "fr"
    assert translation.get_language() == "en"


def test_a_new_language_is_saved_with_the_name_and_confirmed_in_itself(
    pseudo_language, visit, settings
):
    settings.DUET_LANGUAGE = "en"
    page = do(visit(ALICE), "/settings/", "timing", name="Ali", zone="UTC", language=pseudo.CODE)
    (said,) = map(str, page.context["messages"])
    assert pseudo.leaks(said) == {"Ali", "Deutsch"}
    assert language_of(page) == pages.player(ALICE).language == pseudo.CODE


def test_settings_without_a_known_language_leave_it_as_it_is(visit):
    alice = visit(ALICE)
    refused = do(alice, "/settings/", "timing", name="Ali", zone="UTC", language="zz")
    assert "Deutsch (de)" in prose(refused) and pages.player(ALICE).name == ""
    reads(ALICE, "fr")
    do(alice, "/settings/", "timing", name="Ali", zone="UTC")
    assert (pages.player(ALICE).name, pages.player(ALICE).language) == ("Ali", "fr")


def test_reminders_are_turned_off_with_the_word_that_the_page_uses(pseudo_language, visit):
    off = pseudo.disguised("off")
    page = do(visit(ALICE), "/settings/", "timing", zone="UTC", reminders=off)
    assert pages.player(ALICE).reminders == ""
    assert f'name="reminders" value="{off}"' in page.text


def test_a_farewell_is_in_the_language_of_the_page_that_shows_it(pseudo_language, visit):
    alice = visit(ALICE, headers={"Accept-Language": "en"})
    assert "You are signed out" in prose(alice.post("/sign-out/", follow=True))


def test_a_visitor_who_starts_a_game_is_written_to_in_the_pages_language(office, client):
    client.get("/?language=es")
    do(client, "/", "start", email=CAROL, partners=DAVE, language="fr")
    office.work()
    assert office.latest(CAROL)["Content-Language"] == "es"
    office.reply(CAROL, "yes")
    office.reply(DAVE, "yes")
    assert Game.objects.get().language == "fr"


@pytest.mark.parametrize(("chosen", "dealt"), [("", "es"), ("fr", "fr")])
def test_a_mission_is_dealt_in_the_language_that_its_page_shows(visit, chosen, dealt):
    url, bob = team_url(pages.game(deals.WON), "play/cairo/"), visit(BOB)
    reads(BOB, "es")
    assert re.search(r'<option value="" selected>[^<]*Español', bob.get(url).text)
    page, game = do(bob, url, "start", language=chosen), Game.objects.latest("id")
    assert game.language == dealt and set(game.words) <= set(shipped("standard", dealt))
    assert re.findall(r'lang="(\w+)" class="word"', page.text) == [dealt] * 25


def test_the_practice_mailbox_plays_in_the_pages_language(practice, client):
    client.get("/?language=fr")
    do(client, "/practice/", "start")
    do(client, "/practice/", "write", sender=CAROL, body=DAVE)
    catch_up()
    assert Game.objects.get().language == "fr"
    assert [pages.player(address).language for address in (ALICE, BOB, CAROL)] == ["fr"] * 3


def test_the_download_stays_english(pseudo_language, visit):
    pages.game(f"{deals.SALAD}; b RANCH", mission="Prague")
    (game,) = visit(ALICE).get("/settings/download/").json()["games"]
    assert (game["title"], game["clues"][0]["guesses"][0]["result"]) == ("Prague", "agent")


def test_the_map_has_no_decimal_commas(visit):
    url, alice = team_url(pages.game(deals.WON)), visit(ALICE)
    reads(ALICE, "fr")
    numbers = re.findall(r' (?:x|y|transform)="([^"]*)"', alice.get(url).text)
    assert any("." in text for text in numbers)
    assert [text for text in numbers if re.search(r"\d,\d", text)] == []


def test_the_map_is_laid_out_for_the_names_that_it_shows(pseudo_language):
    marks = {"Prague": CityRecord("open", 0, None, "/prague")}
    english = draw(marks, translation)
    with translation.override(pseudo.CODE):
        foreign = draw(marks, translation)
    assert pseudo.disguised("Prague") in [pin.title for pin in foreign.pins]
    assert foreign.views != english.views == draw(marks).views
