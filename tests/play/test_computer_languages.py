"""The computer on boards of other languages, and of one that it has no table for."""

import pytest

from games import partner
from games.models import Game, Player
from games.words.packs import shipped
from tests.support.deals import ALICE, SALAD

pytestmark = pytest.mark.any_database

SOLO = {"b": ["computer"]}


@pytest.fixture
def only_english(monkeypatch):
    """As for a language that a host has added."""
    monkeypatch.setattr(partner, "plays", lambda language: language == "en")


@pytest.mark.parametrize(
    ("typed", "language"),
    [
        ("spielen allein", "de"),
        ("jugar con el ordenador", "es"),
        ("jouer solo", "fr"),
        ("spielen allein englisch", "en"),
        ("play solo deutsch", "de"),
    ],
)
def test_it_is_asked_for_in_any_language(office, typed, language):
    assert office.reply(office.write(ALICE, typed), "yes").expect == "clue"
    game = Game.objects.get()
    assert (game.language, bool(game.computer)) == (language, True)


@pytest.mark.parametrize(
    ("language", "word", "clue"),
    [("de", "AMEISE", "Insekten"), ("es", "ABEJA", "aguijones"), ("fr", "FOURMI", "insectes")],
)
def test_it_guesses_and_gives_a_clue_in_the_language_of_the_board(office, language, word, clue):
    words = [word, *[one for one in shipped("standard", language) if one != word][40::17][:24]]
    game = office.game(words=words, language=language, **SOLO)
    assert office.reply(ALICE, f"{clue} 1").expect == "guess"
    assert game.moves.all()[1].fields == {"guess": word}
    assert partner.knows_clue(game.moves.last().fields["clue"], language)


@pytest.mark.parametrize("typed", ["again", "spielen Kairo", "spielen allein"])
def test_its_team_follows_the_player_into_another_language(office, typed):
    office.game("a resign", **SOLO)
    office.reply(ALICE, "Deutsch")
    assert office.reply(ALICE, typed).expect == "clue"
    assert Game.objects.latest("id").language == "de"


def test_a_newcomer_whose_language_it_lacks_is_offered_an_english_board(office, only_english):
    confirmation = office.write(ALICE, "spielen allein")
    assert "kennt deine Sprache nicht" in confirmation.prose
    assert office.reply(confirmation, "ja").expect == "clue"
    assert (Game.objects.get().language, Player.objects.get(email=ALICE).language) == ("en", "de")


def test_it_neither_starts_nor_stands_in_on_a_board_that_it_cannot_read(office, only_english):
    office.game(SALAD, language="de")
    refusal = office.reply(ALICE, "substitute computer").prose
    assert "so it cannot take over" in refusal and "play solo" not in refusal
    assert 'reply "play solo english"' in office.reply(ALICE, "play solo deutsch").prose
