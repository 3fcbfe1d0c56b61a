"""A key goes only where a player of that side has agreed."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Game, Invitation, Player
from games.rules import Side
from games.teams import lineups, proposals
from games.teams.terms import Terms
from tests.support.deals import ALICE, BOB, CAROL, DAVE, SALAD, WON
from tests.support.mail import reply

TWIN, NEW = "twin@example.org", "new@example.org"


def player(address):
    return Player.objects.get(email=address)


def sides(game=None):
    game = Game.load((game or Game.objects.latest("id")).pk)
    return sorted(sorted(one.email for one in game.players(side)) for side in Side)


def has_a_key(office, address):
    return any("Your agents" in mail.text for mail in office.inbox[address])


def put_beside_bob(team, by):
    lineup = {Side.A: [player(ALICE)], Side.B: [player(BOB), player(TWIN)]}
    lineups.change(team, lineup, player(by))


def test_an_invitation_names_those_who_would_share_the_key(office):
    office.reply(office.write(ALICE, f"play {BOB}, {TWIN}"), "yes")
    assert f"your key, with {TWIN}." in office.latest(BOB).prose
    office.reply(TWIN, "yes")
    office.reply(BOB, "yes")
    assert sides() == [[ALICE], [BOB, TWIN]]


@pytest.mark.parametrize("answer", ["yes", "no"])
def test_a_guest_from_across_the_table_waits_for_the_side(office, answer):
    game = office.game(SALAD)
    proposals.invite_to_team(game.team, player(ALICE), TWIN, across=True)
    office.work()
    assert "We have asked Bob" in office.reply(TWIN, "yes").prose
    assert f"May {TWIN} join your side?" in office.latest(BOB).prose
    assert not has_a_key(office, TWIN)
    office.reply(BOB, answer)
    side = [BOB, TWIN] if answer == "yes" else [BOB]
    assert sides(game) == [[ALICE], side]
    assert [one.email for one in game.team.lineup()[Side.B]] == side
    assert has_a_key(office, TWIN) == (answer == "yes")
    told = "Twin has joined the game" if answer == "yes" else "Twin is not joining the game"
    assert office.latest(ALICE).subject == told


def test_somebody_who_has_left_the_side_lets_nobody_in(office):
    game = office.game(SALAD)
    proposals.invite_to_team(game.team, player(ALICE), TWIN, across=True)
    office.work()
    office.reply(TWIN, "yes")
    question = office.latest(BOB)
    office.reply(question, f"substitute {DAVE}")
    office.reply(DAVE, "yes")
    assert "The players have changed" in office.reply(question, "yes").prose
    assert sides(game) == [[ALICE], [DAVE]]


@pytest.mark.parametrize("how", ["lineup", "addresses"])
def test_a_teammate_is_asked_before_sharing_a_side_with_somebody_new(office, how):
    team = office.game(WON, a=[ALICE, TWIN]).team
    if how == "lineup":
        put_beside_bob(team, ALICE)
    office.reply(ALICE, "play cairo" if how == "lineup" else f"play {BOB} {TWIN} cairo")
    office.reply(TWIN, "yes")
    assert sides() == [[ALICE], [TWIN]]
    assert f"your key, with {TWIN}." in office.latest(BOB).prose
    office.reply(BOB, "yes")
    assert sides() == [[ALICE], [BOB, TWIN]]
    office.reply(ALICE, "play berlin")
    assert (sides(), Game.objects.filter(team=team).count()) == ([[ALICE], [BOB, TWIN]], 3)


def test_a_starter_is_shown_whom_the_lineup_puts_beside_them(office):
    team = office.game(WON, a=[ALICE, TWIN]).team
    debrief = office.latest(BOB)
    put_beside_bob(team, ALICE)
    question = office.reply(debrief, "again")
    assert f"your key, with {TWIN}." in question.prose and Game.objects.count() == 1
    office.reply(question, "yes")
    office.reply(TWIN, "yes")
    assert sides() == [[ALICE], [BOB, TWIN]]


def test_a_yes_to_a_game_is_no_yes_to_a_lineup_that_has_changed_since(office):
    team = office.game(WON, a=[ALICE, TWIN]).team
    office.reply(BOB, "again")
    question = office.reply(BOB, "play prague")
    put_beside_bob(team, ALICE)
    assert f"your key, with {TWIN}." in office.reply(question, "yes").prose
    assert Game.objects.count() == 2


def test_having_been_seated_beside_somebody_is_no_yes_to_them(office):
    office.game(SALAD, a=[ALICE, BOB], b=[CAROL])
    office.reply(ALICE, f"substitute {TWIN}")
    office.reply(TWIN, "yes")
    office.game(WON)
    office.reply(ALICE, f"play {BOB} {TWIN} cairo")
    assert f"your key, with {TWIN}." in office.latest(BOB).prose
    assert sides() == [[ALICE], [TWIN]]


def test_a_yes_that_was_given_for_other_games_opens_no_running_one(office):
    office.game(WON, a=[BOB, TWIN], b=[CAROL])
    game = office.game(SALAD)
    proposals.invite_to_team(game.team, player(ALICE), TWIN, across=True)
    office.work()
    office.reply(TWIN, "yes")
    assert (sides(game), office.latest(BOB).expect) == ([[ALICE], [BOB]], "yes")


def test_a_guest_is_asked_again_if_their_side_has_other_players_by_now(office):
    game = office.game(SALAD)
    proposals.invite_to_team(game.team, player(ALICE), CAROL, across=True)
    office.work()
    office.reply(BOB, f"substitute {TWIN}")
    office.reply(TWIN, "yes")
    assert f"your key, with {TWIN}." in office.reply(CAROL, "yes").prose
    assert not game.team.players.contains(player(CAROL))
    assert "We have asked Twin" in office.reply(CAROL, "yes").prose


def test_the_mission_page_shows_the_address_of_a_new_companion(office, client):
    team = office.game(WON, a=[ALICE, TWIN]).team
    put_beside_bob(team, ALICE)
    client.force_login(player(BOB))
    assert f"your key, with {TWIN}." in client.get(f"/teams/{team.code}/play/cairo/").text


def test_two_wishes_for_a_game_that_waits_for_a_yes_make_one_game(office):
    team = office.game(WON, a=[ALICE, CAROL], b=[BOB, DAVE]).team
    lineup = {Side.A: [player(ALICE), player(BOB)], Side.B: [player(CAROL), player(DAVE)]}
    lineups.change(team, lineup, player(ALICE))
    for starter in (ALICE, BOB):
        proposals.start_next(team, player(starter), Terms(), answered=False)
        office.work()
    for invitation in [mail for mail in office.inbox[CAROL] if mail.expect == "yes"]:
        office.reply(invitation, "yes")
    assert Game.objects.count() == 2


def test_whoever_a_new_game_drops_from_the_lineup_is_told(office):
    team = office.game(WON).team
    lineup = {Side.A: [player(BOB)], Side.B: [player(ALICE)]}
    proposals.invite_to_team(team, player(ALICE), CAROL, across=False)
    office.work()
    office.reply(CAROL, "yes")
    office.reply(BOB, f"play {ALICE}")
    assert team.lineup() == lineup
    assert office.latest(CAROL).subject == "Bob has changed your team's lineup"


def test_a_fresh_map_and_a_new_list_are_announced(office):
    words = ", ".join(office.game(WON).words)
    office.reply(office.reply(ALICE, f"words: {words}"), "yes")
    assert office.latest(BOB).subject == "Alice has saved a word list for your team"
    office.reply(ALICE, "new map")
    assert office.latest(BOB).subject == "Alice has started a fresh map"


def test_a_starter_is_never_shown_the_address_that_a_guest_has_moved_to(office):
    office.game(SALAD)
    turn = office.latest(BOB)
    office.reply(office.write(CAROL, f"play {BOB}"), "yes")
    office.reply(turn, f"address {NEW}")
    office.reply(NEW, "yes")
    proposals.decline(Invitation.objects.get(accepted=None))
    office.work()
    assert office.latest(CAROL).subject == f"{BOB} has declined"


@pytest.mark.parametrize("second", [NEW, BOB])
def test_a_later_address_or_the_present_one_calls_a_move_off(office, second):
    office.game(SALAD)
    office.reply(BOB, f"address {TWIN}")
    office.reply(BOB, f"address {second}")
    answer = office.reply(TWIN, "yes")
    assert (answer.expect, has_a_key(office, TWIN)) == ("nothing", False)
    assert Player.objects.filter(email=BOB).exists()


@pytest.mark.parametrize("typed", ["yes", "undo"])
def test_the_old_address_takes_the_account_back_and_shuts_the_others_out(office, typed):
    game = office.game(SALAD)
    office.reply(BOB, f"address {TWIN}")
    theirs = office.reply(office.reply(TWIN, "yes"), "board")
    offer = office.latest(BOB)
    office.reply(theirs, f"substitute {DAVE}")
    office.reply(theirs, f"address {NEW}\nunsubscribe")
    office.reply(NEW, "yes")
    second_offer = office.latest(TWIN)

    assert f"your mail comes to {BOB}" in office.reply(offer, typed).prose
    office.send(reply(second_offer, "yes"))
    office.send(reply(office.latest(DAVE), "yes"))
    for mail in (theirs, office.latest(NEW)):
        office.send(reply(mail, "lemonade", sender=BOB))
        office.send(reply(mail, f"address {CAROL}", sender=BOB))
    assert "Your mail has moved" in office.latest(NEW).subject and not office.inbox[CAROL]
    assert (sides(game), office.played(game, 1)) == ([[ALICE], [BOB]], "")
    office.reply(office.reply(office.inbox[BOB][0], "board"), "ranch")
    assert office.played(game, 1) == "RANCH"


def test_a_move_signs_every_browser_out(office, client):
    office.game(SALAD)
    client.force_login(player(BOB))
    office.reply(BOB, f"address {NEW}")
    office.reply(NEW, "yes")
    assert client.get("/settings/download/").status_code == 302


def test_after_a_week_a_move_stands(office, time_machine):
    office.game(WON)
    office.reply(BOB, f"address {NEW}")
    office.reply(NEW, "yes")
    time_machine.move_to(timezone.now() + timedelta(days=7, hours=1))
    answer = office.reply(BOB, "yes")
    assert ("that has passed" in answer.prose, answer.expect) == (True, "nothing")
    assert sides() == [[ALICE], [NEW]]


def test_a_new_address_that_bounces_is_reported(office, sink):
    office.game(SALAD)
    sink.refusals[NEW] = "550 5.1.1 No such user"
    office.reply(BOB, f"address {NEW}")
    assert office.latest(BOB).subject == f"Our mail to {NEW} did not arrive"
