"""No mailbox gets both sides of a key, by any way into a seat."""

from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from games.accounts import identity
from games.models import Alias, Game, Player
from games.teams import leaving, notes
from games.wording import Refused
from tests.support.deals import ALICE, BOB, CAROL, DAVE, SALAD, WON

NEW = "robert@example.net"
SEEN = "has seen the other side's key"


def player(address):
    return Player.objects.get(email=address)


def move(office, old, new):
    office.reply(old, f"address {new}")
    return office.reply(new, "yes")


def test_an_address_that_was_given_up_cannot_join_the_other_side(office):
    game = office.game(SALAD)
    move(office, BOB, NEW)
    assert SEEN in office.reply(ALICE, f"substitute {BOB}").prose
    with pytest.raises(CommandError, match=SEEN):
        call_command("substitute", game.code, ALICE, "bob+2@example.org")


def test_an_address_that_was_given_up_is_free_in_later_games(office):
    office.game(WON)
    move(office, BOB, NEW)
    office.reply(ALICE, "again")
    office.reply(ALICE, f"substitute {BOB}")
    assert office.reply(BOB, "yes").expect == "clue"


@pytest.mark.parametrize(("replaced", "address"), [(ALICE, NEW), (NEW, BOB)])
def test_a_move_is_not_undone_into_a_mailbox_that_now_has_the_other_key(office, replaced, address):
    """The mailbox takes a seat against the account that left it, or else that account's own."""
    office.game(WON)
    move(office, BOB, NEW)
    offer = office.latest(BOB)
    office.reply(ALICE, "again")
    office.reply(replaced, "substitute bob+2@example.org")
    office.reply("bob+2@example.org", "yes")
    answer = office.reply(offer, "undo")
    assert ("has had the other side's key" in answer.prose) == (address == NEW)
    assert Player.objects.filter(email=address).exists()


@pytest.mark.parametrize("goes", ["moves", "is deleted"])
def test_nor_is_it_undone_after_that_mailbox_has_gone_from_the_other_side(office, goes):
    office.game(WON)
    move(office, BOB, NEW)
    offer, twin = office.latest(BOB), "bob+2@example.org"
    office.reply(ALICE, "again")
    office.reply(ALICE, f"substitute {twin}")
    office.reply(twin, "yes")
    if goes == "moves":
        move(office, twin, CAROL)
    else:
        office.reply(twin, f"substitute {CAROL}")
        office.reply(CAROL, "yes")
        leaving.delete_account(player(twin))
    assert "has had the other side's key" in office.reply(offer, "undo").prose
    assert Player.objects.filter(email=NEW).exists()


@pytest.mark.parametrize("removed", [False, True])
def test_an_alias_on_the_other_side_does_not_bar_an_undo(office, removed):
    office.game(SALAD)
    move(office, BOB, NEW)
    offer = office.latest(BOB)
    identity.add_alias(player(ALICE), BOB)
    if removed:
        identity.remove_alias(player(ALICE), BOB)
    assert f"your mail comes to {BOB}" in office.reply(offer, "undo").prose


def test_an_alias_that_was_removed_cannot_join_the_other_side(office):
    office.game(SALAD)
    identity.add_alias(player(BOB), NEW)
    identity.remove_alias(player(BOB), NEW)
    assert SEEN in office.reply(ALICE, f"substitute {NEW}").prose


@pytest.mark.parametrize("address", [BOB, "bob+again@example.org", NEW])
def test_a_deleted_account_cannot_come_back_on_the_other_side(office, address):
    office.game(SALAD, b=[BOB, CAROL])
    Alias.objects.create(player=player(BOB), email=NEW)
    leaving.delete_account(player(BOB))
    office.work()
    assert SEEN in office.reply(ALICE, f"substitute {address}").prose
    assert "We have asked" in office.reply(CAROL, f"substitute {address}").prose


@pytest.mark.parametrize("handed_back", [False, True])
def test_a_pending_invitation_lapses_once_its_mailbox_has_the_other_key(office, handed_back):
    office.reply(office.write(ALICE, f"play {BOB} {CAROL}"), "yes")
    office.reply(BOB, "yes")
    invitation = office.latest(CAROL)
    office.reply(ALICE, "substitute carol+x@example.org")
    office.reply("carol+x@example.org", "yes")
    if handed_back:
        office.reply("carol+x@example.org", f"substitute {ALICE}")
        office.reply(ALICE, "yes")
    refusal = office.reply(invitation, "yes")
    assert refusal.expect == "nothing" and "Your agents" not in refusal.text
    assert not player(CAROL).seats.exists()
    assert "could not be seated" in office.latest(ALICE).subject


@pytest.mark.parametrize("address", ["alice+b@example.org", BOB])
def test_mail_cannot_move_to_a_mailbox_that_has_the_other_key(office, address):
    office.game(SALAD, a=[ALICE, BOB], b=[CAROL])
    move(office, BOB, NEW)
    assert "has had the other side's key" in office.reply(CAROL, f"address {address}").prose


def test_a_move_that_was_asked_for_before_the_game_is_checked_when_it_is_confirmed(office):
    office.game(WON)
    office.reply(BOB, "address alice+b@example.org")
    office.reply(ALICE, "again")
    assert "has had the other side's key" in office.reply("alice+b@example.org", "yes").prose
    assert player(BOB)


@pytest.mark.parametrize(
    ("starter", "partner"),
    [(ALICE, "alice+2@example.org"), ("a.lice@gmail.com", "alice@googlemail.com")],
)
def test_no_game_starts_with_one_mailbox_on_both_sides(office, starter, partner):
    assert "lead to the same mailbox" in office.write(starter, f"play {partner}").prose
    with pytest.raises(CommandError, match="lead to the same mailbox"):
        call_command("newgame", starter, partner)
    with pytest.raises(Refused, match=r"line 1: .* lead to the same mailbox"):
        office.game(a=[starter], b=[partner])
    assert not Game.objects.exists()


def test_one_mailbox_may_hold_two_seats_of_a_side_and_an_old_game_still_opens(office):
    office.game(a=[ALICE, "alice+2@example.org"])
    office.game(SALAD, b=["alice+3@example.org"])
    assert Game.objects.count() == 2


def test_nobody_is_invited_to_play_against_their_own_alias(office):
    office.game(WON)
    identity.add_alias(player(ALICE), NEW)
    assert "cannot be on opposite sides" in office.reply(ALICE, f"play {NEW}").prose
    assert office.inbox[NEW] == []


def notes_read_by(address, team):
    return [note.text for note in notes.readable(team, player(address))]


def test_a_note_is_sealed_by_its_game_whatever_the_clock_says(office, time_machine):
    team = office.game(WON).team
    office.reply(ALICE, "note before")
    time_machine.move_to(timezone.now() - timedelta(days=3))
    office.reply(ALICE, "again")
    time_machine.shift(timedelta(days=-3))
    office.reply(ALICE, "note during")
    assert notes_read_by(BOB, team) == ["before"]
    office.reply(office.reply(ALICE, "resign"), "yes")
    assert notes_read_by(BOB, team) == ["during", "before"]


def test_a_note_is_sealed_by_another_teams_game_across_from_its_reader(office):
    team = office.game(WON, a=[ALICE, DAVE]).team
    debrief = office.latest(ALICE)
    office.game(SALAD, b=[BOB, CAROL])
    assert "when the games now running have ended" in office.reply(debrief, "note ranch").prose
    assert (notes_read_by(BOB, team), notes_read_by(DAVE, team)) == ([], ["ranch"])
