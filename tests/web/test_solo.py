"""Playing with the computer on the site."""

from datetime import timedelta

from django.utils import timezone

from games.models import Game
from tests.support.deals import ALICE, BOB, SALAD
from tests.support.post_office import catch_up
from tests.web import pages
from tests.web.pages import do, prose


def test_the_home_page_starts_a_game_at_once_and_the_front_page_after_a_yes(office, visit, client):
    page = do(visit(ALICE), "/", "start", solo="yes", mission="easy")
    assert "Easy game with Computer" in prose(page) and "Write to" not in prose(page)
    do(client, "/", "start", solo="yes", email=BOB)
    office.work()
    assert office.reply(BOB, "yes").expect == "clue"


def test_it_answers_a_clue_from_the_site(office, visit):
    game, alice = office.game(b=["computer"]), visit(ALICE)
    refused = do(alice, pages.url_of(game), "clue", clue="qwfpgj", number=2, seen=0)
    assert "does not know QWFPGJ" in prose(refused)
    do(alice, pages.url_of(game), "clue", clue="emperor", number=2, seen=0)
    office.work()
    assert "from Computer" in prose(alice.get(f"{pages.url_of(game)}live/?since=1"))


def test_a_page_says_that_it_needs_an_english_board(office, visit, monkeypatch):
    monkeypatch.setattr("games.partner.plays", lambda language: language == "en")
    alice = visit(ALICE)
    refused = do(alice, "/", "start", solo="yes", language="de")
    assert "choose English as the language of the words" in prose(refused)


def test_the_practice_lobby_deals_a_game_with_it(practice, client):
    do(client, "/practice/", "solo")
    catch_up()
    assert "Easy game with Computer" in prose(client.get("/practice/inbox/", {"of": ALICE}))


def test_a_game_whose_partner_has_gone_is_rescued_after_a_question(office, visit, time_machine):
    game = office.game(SALAD)
    url = pages.url_of(game)
    assert "We have asked Bob" in prose(do(visit(ALICE), url, "computer", whose="theirs"))
    time_machine.move_to(timezone.now() + timedelta(days=8))
    alice = visit(ALICE)
    asked = do(alice, url, "computer", whose="theirs")
    assert "It now plays in place of Bob" in prose(pages.confirm(alice, asked))
    office.work()
    assert Game.objects.get().move_count > 1
