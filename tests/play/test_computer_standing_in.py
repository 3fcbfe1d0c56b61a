"""The computer takes over a person's seat, and who has to agree to that."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Game, Invitation, Player, Silence, Team
from tests.support.deals import ALICE, BOB, CAROL, SALAD, seated

SOLO = {"b": ["computer"]}


def test_a_player_hands_it_their_seat_once_the_other_side_agrees(office):
    game = office.game("a emperor 2")
    assert "We have asked Alice" in office.reply(BOB, "substitute computer").prose
    assert seated(game) == [[ALICE], [BOB]]
    assert "Shall the computer take over from Bob?" in office.latest(ALICE).prose
    assert office.reply(ALICE, "yes").expect == "guess"
    assert seated(game) == [[ALICE], ["computer"]]
    assert office.latest(BOB).subject == "The computer takes over"

    office.reply(office.reply(ALICE, "resign"), "yes")
    office.reply(ALICE, "again")
    assert seated(Game.objects.latest("id")) == [[ALICE], [BOB]]
    office.reply(ALICE, "play solo")
    assert Team.objects.count() == 2


@pytest.mark.parametrize(
    ("language", "typed", "asked"),
    [
        ("en", "substitute the computer for me", "take over from Alice?"),
        ("en", "substitute computer for Bob", "take over from you?"),
        ("en", f"Substitute computer for {BOB}", "take over from you?"),
        ("de", "Ersatz Computer für mich", "take over from Alice?"),
        ("es", "sustituto ordenador por Bob", "take over from you?"),
        ("fr", "remplaçant ordinateur pour moi", "take over from Alice?"),
    ],
)
def test_the_side_can_be_named(office, language, typed, asked):
    office.game(SALAD)
    Player.objects.filter(email=ALICE).update(language=language)
    office.reply(ALICE, typed)
    assert asked in office.latest(BOB).prose


def test_a_person_whose_address_starts_like_its_name_is_invited(office):
    office.game(SALAD)
    office.reply(BOB, "substitute computer@example.org")
    office.reply(ALICE, "play robot@example.org")
    assert {office.latest(f"{name}@example.org").expect for name in ("computer", "robot")} == {
        "yes"
    }


@pytest.mark.parametrize("answer", ["yes", "no"])
def test_a_partner_who_is_only_slow_is_asked_for_their_seat(office, answer):
    game = office.game(SALAD)
    office.reply(ALICE, "substitute computer")
    assert "take over from you?" in office.latest(BOB).prose
    office.reply(BOB, answer)
    assert seated(game)[1] == ["computer" if answer == "yes" else BOB]
    told = "The computer takes over" if answer == "yes" else "Bob said no to the computer"
    assert told in office.latest(ALICE).subject


@pytest.mark.parametrize("how", ["silent", "bouncing"])
def test_it_rescues_a_game_whose_partner_has_gone(office, time_machine, how):
    game = office.game("a emperor 2", b=[BOB, CAROL])
    if how == "silent":
        time_machine.move_to(timezone.now() + timedelta(days=8))
    else:
        Player.objects.exclude(email=ALICE).update(silence=Silence.BOUNCED)
    question = office.reply(ALICE, "substitute computer")
    assert "take over from Bob and Carol?" in question.prose
    assert office.reply(question, "yes").expect == "guess"
    assert seated(game) == [[ALICE], ["computer"]]


def test_a_partner_who_said_that_they_are_away_has_not_gone(office, time_machine):
    office.game(SALAD)
    office.reply(BOB, "away 20 days")
    time_machine.move_to(timezone.now() + timedelta(days=21))
    assert "We have asked Bob" in office.reply(ALICE, "substitute computer").prose


def test_a_yes_is_not_taken_once_the_players_have_changed(office):
    game = office.game(SALAD)
    office.reply(BOB, "substitute computer")
    question = office.latest(ALICE)
    office.reply(BOB, f"substitute {CAROL}")
    office.reply(CAROL, "yes")
    assert "players have changed" in office.reply(question, "yes").prose
    assert seated(game) == [[ALICE], [CAROL]]


def test_a_partner_who_comes_back_keeps_their_seat(office, time_machine):
    game = office.game("a emperor 2")
    time_machine.move_to(timezone.now() + timedelta(days=8))
    question = office.reply(ALICE, "substitute computer")
    office.reply(BOB, "napoleon")
    assert "moved on since we asked" in office.reply(question, "yes").prose
    assert seated(game) == [[ALICE], [BOB]]


def test_asking_for_a_substitute_for_it_does_not_give_away_the_players_seat(office):
    office.game(**SOLO)
    office.reply(ALICE, f"substitute {BOB} for computer")
    assert not Invitation.objects.exists()
