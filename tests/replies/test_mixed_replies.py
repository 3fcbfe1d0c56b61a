"""Replies that hold more than one thing, or chat that looks like a command."""

from datetime import timedelta

import pytest

from games.models import Game, Player
from tests.support.clock import Clock
from tests.support.deals import ALICE, ALL_BUT_CASTLE, BOB, SALAD, WON
from tests.support.mail import reply

pytestmark = pytest.mark.any_database


def invite_bob(office):
    office.reply(office.write(ALICE, f"play {BOB}"), "yes")


def test_a_winning_guess_beside_again_gets_the_debrief_and_the_new_board(office):
    office.game(ALL_BUT_CASTLE)
    assert office.reply(ALICE, "castle\nagain").subject.startswith("You won!")
    assert office.latest(ALICE)["X-Duet-Game"] == Game.objects.latest("id").code
    assert Game.objects.count() == 2


def test_an_answer_that_shows_no_position_does_not_stand_in_for_the_debrief(office):
    office.game(ALL_BUT_CASTLE)
    office.receive(reply(office.latest(BOB), "say good luck"))
    office.reply(ALICE, "castle")
    assert "Bob: good luck" in office.latest(BOB).prose


@pytest.mark.parametrize("typed", ["Yes!\nLet's play", "I'd like to play"])
def test_an_eager_invitee_gets_one_game(office, typed):
    invite_bob(office)
    assert (office.reply(BOB, typed).expect, Game.objects.count()) == ("clue", 1)


def test_an_invitee_can_read_the_rules_and_then_say_yes(office):
    invite_bob(office)
    rules = office.reply(BOB, "How do I play?")
    assert (rules.subject, office.reply(rules, "yes").expect) == ("The rules", "clue")


@pytest.mark.parametrize(
    ("script", "typed"),
    [
        ("", "Let's play!"),
        ("", "salad 3\nlet's play"),
        (WON, "Easy!"),
        (WON, "Team effort!"),
        (SALAD, "Hi dear\nCall me when you can\nLove Gran"),
    ],
)
def test_chat_starts_no_game_and_renames_nobody(office, script, typed):
    office.game(script)
    office.reply(BOB, typed)
    assert (Game.objects.get().team.name, str(Player.objects.get(email=BOB))) == (
        "Alice and Bob",
        "Bob",
    )


def test_easy_after_a_loss_starts_an_easy_game(office):
    office.game("a resign")
    assert office.reply(BOB, "Easy").line("Turns left") == "11"


def test_a_guess_that_is_added_to_a_yes_goes_before_the_stop(office):
    game = office.game(SALAD)
    office.reply(office.reply(BOB, "rnach, stop"), "Yes, and doll too")
    assert office.played(game, 1) == "RANCH, DOLL, stop"


def test_an_unclear_addition_to_a_yes_is_asked_about_whole(office):
    game = office.game(SALAD)
    question = office.reply(office.reply(BOB, "rnach"), "Yes, and I rather fancy doll")
    assert office.played(game, 1) == ""
    office.reply(question, "yes")
    assert office.played(game, 1) == "RANCH, DOLL"


def test_a_nudge_held_by_quiet_hours_is_dropped_once_the_move_is_made(office, time_machine):
    clock = Clock(office, time_machine, "2027-01-01 12:00")
    office.game(SALAD)
    office.reply(BOB, "quiet 9-17")
    office.reply(ALICE, "nudge")
    office.reply(BOB, "ranch")
    clock.run_until(timedelta(hours=12))
    assert not any("nudge" in mail.subject for mail in office.inbox[BOB])
