"""A page acts on what it showed, and says only what happened."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.accounts import players, timing
from games.models import Game, Outbound, Receipt, Team, WordList
from games.play import talk
from games.teams import leaving, proposals, roster
from games.words import lists
from tests.support.deals import ALICE, BOB, CAROL, DAVE, SALAD, WON, WORDS
from tests.support.post_office import catch_up
from tests.web import pages
from tests.web.pages import do, player, prose, team_url

OTHERS = [f"ZZ{word}" for word in WORDS]


def hidden(response):
    return dict(re.findall(r'type="hidden" name="([\w-]+)"(?: value="([^"]*)")?', response.text))


def test_the_settings_page_writes_back_no_field_that_was_left_alone(visit):
    alice = visit(ALICE)
    shown = hidden(alice.get("/settings/")) | {"do": "timing", "language": "en", "zone": "UTC"}
    timing.set_zone(player(ALICE), "Europe/Oslo")
    players.rename(player(ALICE), "Al")
    alice.post("/settings/", shown | {"name": "Alice", "quiet": "22-7", "reminders": ""})
    now = player(ALICE)
    assert (now.zone, now.name, now.quiet) == ("Europe/Oslo", "Al", "22:00-07:00")


def test_a_pending_move_is_shown_and_can_be_cancelled(visit):
    alice = visit(ALICE)
    assert f"waiting for {CAROL} to confirm" in prose(
        do(alice, "/settings/", "address", address=CAROL)
    )
    assert "waiting for" not in prose(do(alice, "/settings/", "cancel-move"))


def test_a_mission_is_not_started_on_a_map_that_has_changed(visit):
    game, alice = pages.game(WON), visit(ALICE)
    shown = alice.get(team_url(game, "play/cairo/"))
    roster.start_fresh_map(game.team, player(BOB))
    assert "The map has changed" in prose(pages.confirm(alice, shown))
    assert Game.objects.count() == 1
    assert "on an old map" in prose(alice.get(pages.url_of(game)))
    assert "on an old map" in prose(alice.get(team_url(game)))


def test_a_map_that_has_changed_since_the_question_is_not_put_aside(visit):
    game, alice = pages.game(WON), visit(ALICE)
    question = do(alice, team_url(game, "settings/"), "fresh-map")
    pages.game(WON, mission="Moscow", turns=8, mistakes=8)
    assert "The map has changed" in prose(pages.confirm(alice, question))
    assert game.team.maps.count() == 1


def test_a_second_game_with_the_computer_is_asked_about(visit):
    alice = visit(ALICE)
    do(alice, "/", "start", solo="yes")
    question = do(alice, "/", "start", solo="yes")
    assert ("Start another game?" in prose(question), Game.objects.count()) == (True, 1)
    pages.confirm(alice, question)
    assert Game.objects.count() == 2


def test_open_invitations_are_on_the_teams_pages_and_in_the_download(visit):
    game, bob = pages.game(SALAD), visit(BOB)
    proposals.invite_to_team(game.team, player(ALICE), CAROL, across=True)
    for url in (team_url(game), team_url(game, "settings/")):
        assert f"Alice has invited {CAROL} to the other side" in prose(bob.get(url))
    assert f"your key, with {BOB}" in prose(visit(CAROL).get("/"))
    data = visit(ALICE).get("/settings/download/").json()
    assert ([one["to"] for one in data["open_invitations"]], data["profile"]["language"]) == (
        [CAROL],
        "",
    )


@pytest.mark.parametrize("corrected", [False, True])
def test_saving_a_list_takes_the_column_that_is_chosen_on_the_page(visit, corrected):
    alice, url = visit(ALICE), team_url(pages.game(WON), "words/")
    rows = ["Word,Notes", *map(",".join, zip(WORDS, OTHERS, strict=True))]
    read = do(alice, url, "preview", file=SimpleUploadedFile("list.csv", "\n".join(rows).encode()))
    assert read.context["words"] == WORDS
    edited = "\n".join([*WORDS, "EXTRA"] if corrected else WORDS)
    choices = {"columns": "1", "heading": "1", "edited": edited}
    answer = alice.post(url, pages.hidden_fields(read) | choices)
    if corrected:
        assert answer.context["words"] == (*OTHERS, "EXTRA") and not WordList.objects.exists()
    else:
        assert WordList.objects.get().words == OTHERS


@pytest.mark.parametrize("extra", ["Unsere Begriffe", "Spalte1", "Column 2", "#NV", "#¡VALOR!"])
def test_a_title_or_a_spreadsheets_own_text_is_no_card(extra):
    words = [word.title() for word in WORDS]
    assert lists.draft("\r\n".join([extra, *words]).encode()).parsed.words == WORDS


def test_of_two_long_columns_one_is_taken_or_the_player_is_warned():
    pairs = [f"{word.title()};{other.title()}" for word, other in zip(WORDS, OTHERS, strict=True)]
    headed = lists.draft("\n".join(["Deutsch;Englisch", *pairs]).encode())
    assert (headed.parsed.words, headed.warnings()) == (WORDS, [])
    assert "more than one column" in lists.draft("\n".join(pairs).encode()).warnings()[0]


def test_the_practice_inbox_says_when_a_move_on_the_page_has_overtaken_its_mail(practice, visit):
    game, alice = pages.game(), visit(ALICE)
    catch_up()
    do(alice, pages.url_of(game), "clue", clue="salad", number=3, seen=0)
    assert "asks nothing of you now" in prose(alice.get(f"/practice/inbox/?of={ALICE}"))


def test_deleting_one_sam_leaves_another_sam_and_their_games_alone(office, client):
    office.game(WON, b=[CAROL])
    other = office.game(SALAD, b=[DAVE])
    for address in (CAROL, DAVE):
        players.rename(player(address), "Sam")
    players.set_language(player(ALICE), "fr")
    Team.objects.filter(players=player(CAROL)).update(name="Alice et Sam")
    talk.tell(Game.load(other.pk), player(DAVE), "Good luck")
    Receipt.objects.create(digest="x", location="/practice/inbox/?of=carol%40example.org")
    leaving.delete_account(player(CAROL))
    office.work()
    assert any("Sam : Good luck" in mail.prose for mail in office.inbox[ALICE])
    assert not Outbound.objects.filter(game=other, state="sent", copy=None).exists()
    assert "former player" not in Team.objects.earliest("id").name
    assert not Receipt.objects.exists()
