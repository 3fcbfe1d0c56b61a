"""A team has one lineup, and the same people stay one team."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.models import Game, Inbound, Invitation, Kind, Outbound, Outcome, Player, Team
from games.outbound.carriers.failures import Bounced
from games.teams import delivery, packs, proposals, roster, statistics
from tests.support import deals
from tests.support.deals import ALICE, ALL_BUT_CASTLE, BOB, CAROL, DAVE, SALAD, WON

pytestmark = pytest.mark.slow

ERIN = "erin@example.org"


def sides(game):
    seated = game.seats.filter(left_at=None)
    return [[seat.player.email for seat in seated.filter(side=side)] for side in "ab"]


def latest():
    return Game.objects.latest("id")


def resign(office, address):
    office.reply(office.reply(address, "resign"), "yes")


def hand_over(office, leaver, newcomer):
    office.reply(leaver, f"substitute {newcomer}")
    office.reply(newcomer, "yes")


def start_without_carol(office):
    """Returns Carol's invitation."""
    office.reply(office.write(ALICE, f"play {BOB} {CAROL}"), "yes")
    office.reply(BOB, "yes")
    return office.latest(CAROL)


def test_the_next_game_is_for_the_lineup_whoever_asks_and_in_reply_to_whatever(office):
    office.game(WON)
    older = office.latest(ALICE)
    office.game(SALAD)
    hand_over(office, BOB, DAVE)
    resign(office, DAVE)
    office.reply(older, "again")
    assert sides(latest()) == [[ALICE], [DAVE]]


def test_a_replaced_player_is_told_the_lineup_and_can_play_again(office):
    team = office.game(SALAD).team
    hand_over(office, BOB, DAVE)
    resign(office, DAVE)
    refusal = office.reply(BOB, "play cairo")
    assert "lineup, which is Alice on one side, and Dave on the other" in refusal.prose
    office.reply(refusal, f"play {ALICE}")
    assert (latest().team, sides(latest())) == (team, [[BOB], [ALICE]])
    assert "The lineup is Bob on one side, and Alice on the other" in office.reply(BOB, "map").prose


def test_a_substitute_and_their_partner_keep_the_team_and_its_map(office):
    team = office.game(ALL_BUT_CASTLE).team
    hand_over(office, BOB, DAVE)
    office.reply(ALICE, "castle")
    office.reply(ALICE, f"play {DAVE} cairo")
    assert (Team.objects.get(), latest().city) == (team, "Cairo")
    office.reply(ALICE, f"play {BOB}")
    office.reply(DAVE, f"play {ALICE} easy")
    assert (Team.objects.get(), sides(latest())) == (team, [[DAVE], [ALICE]])


@pytest.mark.parametrize("played_before", [False, True])
@pytest.mark.parametrize("ending", ["no", "never", "cancel"])
def test_after_a_late_no_the_others_are_one_team(office, played_before, ending):
    if played_before:
        office.game(WON)
    invitation = start_without_carol(office)
    office.reply(ALICE, "note ours")
    if ending == "cancel":
        proposals.cancel(Invitation.objects.get(accepted=None))
    else:
        office.reply(invitation, ending)
    office.reply(ALICE, f"play {BOB} easy")
    team = Team.objects.get()
    assert (team.games.count(), team.notes.count()) == (2 + played_before, 1)
    assert team.current_map().won() == ({"Prague"} if played_before else set())
    assert office.reply(BOB, "salad 3").expect == "nothing"


def test_a_guest_whose_invitation_bounces_leaves_the_others_one_team(office, sink):
    team = office.game(WON).team
    sink.refusals[CAROL] = "550 5.1.1 No such user"
    office.reply(ALICE, f"play {BOB} {CAROL}")
    assert Team.objects.get() == team == latest().team


def test_a_larger_group_is_a_team_of_its_own(office):
    pair = office.game(WON).team
    office.reply(start_without_carol(office), "yes")
    assert latest().team != pair
    office.reply(ALICE, f"play {BOB} easy")
    assert latest().team == pair


def test_a_pair_who_wait_for_a_third_have_games_of_their_own(office):
    invitation = start_without_carol(office)
    office.reply(ALICE, f"play {BOB} easy")
    office.reply(invitation, "yes")
    games = Game.objects.order_by("id")
    assert list(map(sides, games)) == [[[ALICE], [BOB, CAROL]], [[ALICE], [BOB]]]


@pytest.mark.parametrize("own", ["map", "list"])
def test_teams_stay_apart_if_a_merge_would_lose_a_map_or_a_list(office, own):
    packs.save_own(office.game(WON).team, deals.WORDS, Player.objects.get(email=ALICE))
    invitation = start_without_carol(office)
    if own == "map":
        roster.start_fresh_map(latest().team, Player.objects.get(email=ALICE))
    else:
        packs.save_own(latest().team, deals.WORDS[::-1], Player.objects.get(email=ALICE))
    assert office.reply(invitation, "no").subject == "Invitation declined"
    assert Team.objects.count() == 2


def test_a_yes_after_the_next_game_has_begun_joins_that_game_and_the_lineup(office):
    invitation = start_without_carol(office)
    resign(office, ALICE)
    office.reply(BOB, "again")
    assert office.reply(invitation, "yes").expect == "clue"
    assert sides(latest()) == [[ALICE], [BOB, CAROL]]
    resign(office, ALICE)
    office.reply(ALICE, "again")
    assert sides(latest()) == [[ALICE], [BOB, CAROL]]


def test_a_yes_between_games_joins_the_next(office):
    invitation = start_without_carol(office)
    resign(office, ALICE)
    debrief = office.latest(ALICE)
    assert office.reply(invitation, "yes").subject == "Welcome to the team"
    assert office.latest(ALICE).subject == "Carol has joined your team"
    office.reply(debrief, "again")
    assert sides(latest()) == [[ALICE], [BOB, CAROL]]


@pytest.mark.parametrize("typed", ["yes", "no", "Is this safe?"])
@pytest.mark.parametrize("cause", ["is over", "handed on", "withdrawn"])
def test_an_invitation_that_has_lapsed_says_so_and_asks_nothing(office, time_machine, cause, typed):
    office.game(SALAD)
    office.reply(BOB, f"substitute {DAVE}")
    if cause == "is over":
        resign(office, ALICE)
    elif cause == "handed on":
        hand_over(office, BOB, ERIN)
    else:
        proposals.cancel(Invitation.objects.get())
    answer = office.reply(DAVE, typed)
    assert (answer.subject, answer.expect) == ("That invitation has lapsed", "nothing")
    assert cause in answer.prose and not Player.objects.get(email=DAVE).seats.exists()
    time_machine.move_to(timezone.now() + timedelta(days=3))
    office.work()
    assert not any("No word from" in mail.subject for mail in office.inbox[BOB])


def test_those_who_wait_for_a_game_are_told_when_it_cannot_start(office):
    office.reply(office.write(ALICE, f"play {BOB} with {CAROL} {DAVE}"), "yes")
    invitation = office.latest(DAVE)
    office.reply(CAROL, "yes")
    office.reply(BOB, "no")
    assert office.latest(CAROL).subject == "Your game will not start"
    assert office.reply(invitation, "yes").subject == "That invitation has lapsed"


def test_a_win_on_an_old_map_announces_what_is_open_on_the_present_one(office):
    roster.start_fresh_map(office.game(ALL_BUT_CASTLE).team, Player.objects.get(email=ALICE))
    debrief = office.reply(ALICE, "castle").prose
    assert "began on your team's old map" in debrief and "opens" not in debrief
    assert "Open now (turns-mistakes): Prague (9-9)." in debrief


@pytest.mark.parametrize("imported", [True, False])
def test_the_best_clue_is_credited_to_whoever_gave_it(office, imported):
    team = office.game(SALAD if imported else "").team
    if not imported:
        office.reply(ALICE, "food 1")
        office.reply(office.reply(ALICE, "undo"), "yes")
        office.reply(ALICE, "salad 3")
    office.reply(BOB, "ranch, doll")
    hand_over(office, ALICE, DAVE)
    resign(office, DAVE)
    assert statistics.of(team).best_clue[:2] == ("SALAD 3", "Alice")
    assert "Alice gave the clue SALAD 3. You guessed RANCH" in office.latest(BOB).prose
    assert "Alice gave the clue SALAD 3. Bob guessed RANCH" in office.latest(DAVE).prose


def test_a_pack_for_one_game_leaves_the_teams_own_list(office):
    team = office.game(WON).team
    packs.save_own(team, deals.WORDS, Player.objects.get(email=ALICE))
    assert "keeps its own list" in office.reply(ALICE, "play cairo simple").prose
    assert set(latest().words) != set(deals.WORDS)
    office.reply(ALICE, "play easy")
    assert set(latest().words) == set(deals.WORDS)


def test_a_team_is_told_that_it_keeps_a_shipped_pack(office):
    office.game(WON)
    assert "in its later games too" in office.reply(ALICE, "play cairo simple").prose
    assert Team.objects.get().pack == "simple"


def player(address):
    return Player.objects.get(email=address)


def test_a_team_that_has_invited_somebody_is_still_its_lineups_team(office):
    team = office.game(ALL_BUT_CASTLE).team
    hand_over(office, BOB, DAVE)
    office.reply(ALICE, "castle")
    proposals.invite_to_team(team, player(ALICE), ERIN, across=True)
    office.reply(ALICE, f"play {DAVE} cairo")
    assert (Team.objects.get(), latest().city) == (team, "Cairo")


def test_a_no_to_joining_a_team_merges_no_teams(office):
    trio = office.game(WON, b=[BOB, CAROL]).team
    pair = office.game(SALAD).team
    hand_over(office, BOB, CAROL)
    proposals.invite_to_team(pair, player(ALICE), ERIN, across=True)
    office.work()
    office.reply(ERIN, "no")
    assert set(Team.objects.all()) == {trio, pair}


def test_teams_that_merge_have_the_lineup_of_their_latest_game(office):
    office.game(SALAD)
    hand_over(office, BOB, DAVE)
    resign(office, DAVE)
    office.reply(start_without_carol(office), "no")
    office.reply(office.reply(office.reply(BOB, "resign"), "yes"), "again")
    assert (Team.objects.count(), sides(latest())) == (1, [[ALICE], [BOB]])
    assert not latest().over


@pytest.mark.parametrize(("chosen", "name"), [("", "Alice and Bob"), ("Owls", "Owls")])
def test_a_team_is_not_named_after_a_guest_who_said_no(office, chosen, name):
    invitation = start_without_carol(office)
    if chosen:
        office.reply(ALICE, f"team {chosen}")
    office.reply(invitation, "no")
    assert Team.objects.get().name == name


def test_an_offer_that_has_lapsed_stays_so_when_the_seat_is_handed_back(office):
    game = office.game(SALAD)
    office.reply(BOB, f"substitute {DAVE}")
    hand_over(office, BOB, ERIN)
    hand_over(office, ERIN, BOB)
    assert office.reply(DAVE, "yes").subject == "That invitation has lapsed"
    assert sides(game) == [[ALICE], [BOB]]


def test_a_teammate_who_never_heard_of_a_game_is_not_told_that_it_is_off(office):
    office.game(WON, a=[ALICE, BOB], b=[CAROL])
    had = len(office.inbox[BOB])
    office.reply(ALICE, f"play {DAVE} with {BOB}")
    office.reply(DAVE, "no")
    assert [mail.subject for mail in office.inbox[BOB][had:]] == []


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite locks no rows")
def test_a_bounce_that_merges_teams_locks_rows_in_the_order_of_a_yes(office):
    office.game(WON)
    start_without_carol(office)
    mail = Outbound.objects.get(kind=Kind.INVITATION, player__email=CAROL)
    with CaptureQueriesContext(connection) as captured:
        delivery.note_given_up(mail, Bounced("550 5.1.1 No such user"))
    locking = (q["sql"] for q in captured if "UPDATE" in q["sql"])
    tables = dict.fromkeys(re.search(r'"games_(\w+)"', sql)[1] for sql in locking)
    order = ["proposal", "invitation", "game", "team"]
    assert [table for table in tables if table in order] == order


@pytest.mark.parametrize(
    ("typed", "after"),
    [
        (f"substitute {DAVE} for Carol", [ALICE, DAVE]),
        (f"Substitute {DAVE} for carol.", [ALICE, DAVE]),
        (f"substitute {DAVE} for Carol <{CAROL}>", [ALICE, DAVE]),
        (f"substitute {DAVE} for me", [CAROL, DAVE]),
        (f"substitute Dave <{DAVE}>", [CAROL, DAVE]),
    ],
)
def test_a_substitute_takes_the_seat_that_was_named(office, typed, after):
    game = office.game(SALAD, a=[ALICE, CAROL])
    office.reply(ALICE, typed)
    office.reply(DAVE, "yes")
    assert sides(game) == [after, [BOB]]


@pytest.mark.parametrize(
    "typed",
    [
        *(f"{DAVE} for {whom}" for whom in ("Bob", "Carl", "a week", "Erin", "computer")),
        f"Carol with {DAVE}",
        f"for Carol {DAVE}",
        f"{DAVE}, Carol is ill",
    ],
)
def test_no_seat_is_offered_unless_it_is_clear_whose(office, typed):
    office.game(SALAD, a=[ALICE, CAROL, ERIN, "erin@example.net"])
    office.reply(ALICE, f"substitute {typed}")
    assert not Invitation.objects.exists()
    assert Inbound.objects.latest("id").outcome == Outcome.REFUSED


@pytest.mark.parametrize("across", [False, True])
def test_a_guest_gets_the_promised_side_after_their_host_has_handed_over(office, across):
    game = office.game(SALAD)
    office.reply(BOB, f"substitute {DAVE}")
    proposals.invite_to_team(game.team, player(BOB), ERIN, across=across)
    office.work()
    office.reply(DAVE, "yes")
    office.reply(ERIN, "yes")
    if not across:  # she was shown Bob, and not Dave
        office.reply(ERIN, "yes")
    assert sides(game) == [[ALICE], [DAVE]]
    office.reply(ALICE if across else DAVE, "yes")
    promised = [[ALICE, ERIN], [DAVE]] if across else [[ALICE], [DAVE, ERIN]]
    assert sides(game) == promised
    assert [[one.email for one in side] for side in game.team.lineup().values()] == promised


def test_a_late_yes_passes_over_a_side_that_the_computer_has_taken(office):
    invitation = start_without_carol(office)
    first = latest()
    office.reply(BOB, "substitute computer for me")
    office.reply(ALICE, "yes")
    office.reply(office.reply(ALICE, "board"), "play cairo")
    office.reply(invitation, "yes")
    assert (sides(first), sides(latest())) == ([[ALICE], ["computer"]], [[ALICE], [BOB, CAROL]])
