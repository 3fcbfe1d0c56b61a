from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Game
from tests.support import deals
from tests.support.deals import ALICE, BOB
from tests.web import pages
from tests.web.pages import do, prose, team_url


def cities(page, status):
    return {stop.city.name for stop in page.context["stops"] if stop.status == status}


def test_a_win_opens_its_neighbours_on_the_map_and_in_the_list(visit):
    game = pages.game(deals.WON)
    page = visit(ALICE).get(team_url(game))
    assert (cities(page, "won"), cities(page, "open")) == (
        {"Prague"},
        {"Berlin", "Cairo", "Moscow"},
    )
    assert page.text.partition("map-live")[2].count("map-city--open") == 3
    assert "Prague 9 turns, 9 mistakes · 1 try · best 23 Won" in prose(page)


def test_games_that_wait_for_the_reader_come_first(visit):
    for script in ("b weather 2", deals.SALAD, "", deals.SALAD):
        game = pages.game(script)
    for url in ("/", team_url(game)):
        listed = [entry.status for entry in visit(ALICE).get(url).context["running"].items]
        assert listed == ["Your clue", "Your guess", "Waiting for Bob", "Waiting for Bob"]


def test_the_history_is_paged(visit):
    game, alice = pages.load(*[deals.record(deals.WON)] * 15), visit(ALICE)
    shown = [alice.get(team_url(game), {"history": n}).context["history"] for n in (1, 2, "x")]
    assert [len(listing.items) for listing in shown] == [12, 3, 12]


def test_statistics_count_finished_games_only(visit):
    pages.game("a salad 3; b RANCH, DOLL, stop; b weather 1; a STORM, TIGER")
    game = pages.game(deals.ALL_OF_A)
    figures = visit(BOB).get(team_url(game)).context["figures"]
    assert (figures.played, figures.wins, figures.words_per_clue) == (1, 0, 1.5)
    assert figures.best_clue[:3] == ("SALAD 3", "Alice", ["RANCH", "DOLL"])


@pytest.mark.parametrize(
    ("slug", "button", "city", "bank"),
    [
        ("cairo", "Start Cairo", "Cairo", (9, 5)),
        ("prague", "Play Prague again", "Prague", (9, 9)),
        ("tokyo", "Play Tokyo for fun", "", (8, 1)),
        ("easy", "Start an easy game", "", (11, 11)),
    ],
)
def test_a_missions_page_starts_it_and_mails_the_partner(office, visit, slug, button, city, bank):
    url, alice = team_url(office.game(deals.WON), f"play/{slug}/"), visit(ALICE)
    assert button in alice.get(url).text
    page = do(alice, url, "start", rules=["double"])
    game = Game.objects.latest("id")
    assert page.request["PATH_INFO"] == pages.url_of(game)
    assert (game.city, (game.turns, game.mistakes), game.house_rules) == (city, bank, ["double"])
    office.work()
    assert office.latest(BOB)["X-Duet-Game"] == game.code


def test_it_asks_first_when_the_partner_has_just_started_a_game(visit):
    won, alice = pages.game(deals.WON), visit(ALICE)
    opened = alice.get(team_url(won, "play/cairo/"))
    do(visit(BOB), team_url(won, "play/berlin/"), "start")
    asked = pages.confirm(alice, opened)
    assert "just started a game: Berlin" in prose(asked)
    assert Game.objects.count() == 2
    pages.confirm(alice, asked)
    pages.confirm(alice, asked)  # a double click
    assert Game.objects.count() == 3


def test_an_older_running_game_is_no_reason_to_ask(visit):
    game = pages.game()
    Game.objects.update(created_at=timezone.now() - timedelta(hours=1))
    do(visit(ALICE), team_url(game, "play/easy/"), "start")
    assert Game.objects.count() == 2


def test_unknown_cities_and_maps_are_not_found(visit):
    game, alice = pages.game(), visit(ALICE)
    for rest in ("play/atlantis/", "maps/2/", f"maps/{'9' * 30}/"):
        assert alice.get(team_url(game, rest)).status_code == 404


def test_a_note_is_sealed_from_the_other_side_until_the_game_ends(visit):
    game, bob = pages.game(), visit(BOB)
    assert "Mind the whale" in do(visit(ALICE), team_url(game), "note", note="Mind the whale").text
    assert "Mind the whale" not in bob.get(team_url(game)).text
    do(bob, pages.url_of(game), "resign", seen=0, confirmed="yes")
    assert "Mind the whale" in bob.get(team_url(game)).text


def test_a_fresh_map_keeps_the_old_one(visit):
    game, alice = pages.game(deals.WON), visit(ALICE)
    do(alice, team_url(game, "settings/"), "rename", name="Owls")
    assert "Owls 1 of 26 cities" in prose(alice.get("/"))
    fresh = pages.confirm(alice, do(alice, team_url(game, "settings/"), "fresh-map"))
    assert (cities(fresh, "won"), cities(fresh, "open")) == (set(), {"Prague"})
    assert cities(alice.get(team_url(game, "maps/1/")), "won") == {"Prague"}
    assert "Owls 0 of 26 cities" in prose(alice.get("/"))
