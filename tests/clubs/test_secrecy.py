"""Secrecy belongs to the deal: no table learns anything of another before its time."""

import json
import re
from datetime import timedelta

import pytest
from django.db import transaction
from django.test import Client

from games.accounts import mailboxes
from games.models import Game, Inbound, Player
from games.play import talk
from games.records import exporting, importing
from games.rules import Side
from games.teams import leaving, notes
from games.wording import Refused
from tests.support import clubs, deals
from tests.support.clock import Clock
from tests.support.clubs import ANN, EVE, LOST, at
from tests.support.mail import letter, reply

OUTSIDER = "zed@example.org"
COMMANDS = ("standings", "members", "round report", "games", "stats", "map", "board")


@pytest.fixture
def clock(office, time_machine):
    return Clock(office, time_machine, "2027-01-04T10:00")


def browser_of(address):
    browser, player = Client(), Player.objects.get(email=address)
    Player.objects.filter(pk=player.pk).update(is_staff=True)
    browser.force_login(player)
    return browser


def all_that_ann_sees(office, club, own, other):
    """Ann organises the club, hosts the server, and has a game of her own with the other table."""
    for typed in COMMANDS:
        office.reply(office.inbox[ANN][0], typed)
    base, browser = f"/clubs/{club.code}/", browser_of(ANN)
    urls = ["/", base, f"{base}settings/", f"{base}rounds/1/", "/settings/download/"]
    urls += [f"/games/{game.code}/" for game in (own, other)]
    urls += [f"/teams/{team.code}/" for team in Player.objects.get(email=ANN).teams.all()]
    urls += [f"/admin/games/game/{rest}" for rest in ("", "?state=lost", f"{other.pk}/change/")]
    seen = [mail.subject + mail.text + mail.html for mail in office.inbox[ANN]]
    seen += [browser.get(url).text for url in urls]
    return [re.sub(r'[a-z2-7]{26}|(csrfmiddlewaretoken|once)" value="[\w-]+', "", x) for x in seen]


@pytest.mark.slow
@pytest.mark.parametrize("days", [1, 15], ids=["open", "closed"])
def test_nothing_that_an_unfinished_player_sees_depends_on_another_table(office, clock, days):
    club = clubs.club_of(4)
    games = clubs.deal(club, office)
    own = clubs.table_of(games, ANN)
    (other,) = [game for game in games if game is not own]
    knower = other.players("a")[0]
    private = office.game(a=[ANN], b=[knower.email], words=None)
    office.reply(office.inbox[ANN][0], "pause club")
    kept, worlds = len(office.inbox[ANN]), []

    for script in ("", deals.SALAD, "a dressing 2; b RANCH, stop", LOST, deals.WON):
        with transaction.atomic():
            clock.jump("2027-01-04T11:00")
            clubs.play(other, script)
            talk.tell(
                Game.load(private.pk), knower, "How are you? Mind the lemonade. Ranch is safe."
            )
            notes.add(private.team, knower, "We lost at once")
            clock.jump(timedelta(days=days))
            clubs.sweep(office)
            worlds.append(all_that_ann_sees(office, club, own, other))
            transaction.set_rollback(True)
        del office.inbox[ANN][kept:]
    for world in worlds[1:]:
        assert "\n".join(world).splitlines() == "\n".join(worlds[0]).splitlines()
    told = " ".join(worlds[0])
    assert "How are you?" in told and "Mind the" not in told and "lost at once" not in told


def test_what_is_held_back_does_not_tell_its_writer_what_another_table_has_found(office):
    first, second = clubs.deal(clubs.club_of(4), office)
    clubs.play(second, "a salad 3; b RANCH, stop")
    office.game(a=[at(first, "a")], b=[at(second, "a")], words=None)
    answer = office.reply(at(first, "a"), "tell Hello. Ranch is nice. So is doll.")
    assert 'keeping "Ranch is nice. So is doll." until The Owls, round 1 ends' in answer.prose


def test_talk_is_free_again_once_its_reader_has_the_report(office):
    games = clubs.deal(clubs.club_of(4), office)
    writer, reader = (at(game, "a") for game in games)
    for game in games:
        clubs.play(game, LOST)
    office.game(
        a=[writer], b=[reader], words=[f"W{letter}X" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXY"]
    )
    assert "We are keeping" in office.reply(writer, "tell Lemonade got us.").prose
    mail = office.latest(writer)
    clubs.sweep(office)
    office.reply(mail, "tell Lemonade got us.")
    assert "Lemonade got us." in office.latest(reader).prose


def test_partners_talk_freely_after_their_own_game(office):
    done, _ = clubs.deal(clubs.club_of(4), office)
    clubs.play(done, LOST)
    office.work()
    office.reply(at(done, "a"), "tell Lemonade got us.")
    assert "Lemonade got us." in office.latest(at(done, "b")).prose


@pytest.fixture
def late(office, clock):
    """A table that plays on after its round has closed. Eve sat out, and has had the report."""
    club = clubs.club_of(5)
    club.members.filter(player__email=EVE).update(sits_out=True)
    quick, late = clubs.deal(club, office)
    type(club).objects.update(next_deal_at=None)
    clubs.play(quick, LOST)
    office.work()
    clock.jump(timedelta(days=15))
    clubs.sweep(office)
    assert clubs.reports(office, EVE)
    late.quick = quick
    return late


def test_nobody_who_knows_the_deal_takes_a_seat_by_any_address(office, late):
    player, knower = at(late, "a"), at(late.quick, "a")
    leaving.delete_account(Player.objects.get(email=at(late.quick, "b")))
    office.write(player, "board")
    for address in (knower, knower.replace("@", "+x@"), EVE, at(late.quick, "b")):
        assert "knows this board" in office.reply(player, f"substitute {address}").prose


def test_mail_does_not_move_between_those_who_know_the_deal_and_those_who_play_it(office, late):
    player = at(late, "a")
    for mover, address in ((player, EVE), (EVE, player), (at(late.quick, "a"), player)):
        new = address.replace("@", "+new@")
        said = office.reply(mover, f"address {new}").prose
        said += office.reply(new, "yes").prose if office.inbox[new] else ""
        assert "whose board you know too" in said
        assert not Player.objects.filter(email=new, consented=True).exists()


def test_a_reader_of_the_report_cannot_tell_a_late_table_about_it(office, late):
    office.game(a=[EVE], b=[at(late, "a")], words=None)
    office.reply(EVE, "tell Good luck. Avoid lemonade.")
    assert "Avoid" not in office.latest(at(late, "a")).text


def test_a_newer_member_sees_no_report_while_they_could_still_take_a_seat(office, late):
    office.reply(office.write(OUTSIDER, f"join {late.round.club.shown_code}"), "yes")
    page = f"/clubs/{late.round.club.code}/rounds/1/"
    assert "once its round has closed" in office.reply(OUTSIDER, "round report").prose
    assert browser_of(OUTSIDER).get(page).status_code == 404
    office.reply(at(late, "a"), f"substitute {OUTSIDER}")
    assert office.reply(OUTSIDER, "yes").expect == "clue"
    clubs.play(late, LOST)
    clubs.sweep(office)
    assert len(clubs.reports(office, OUTSIDER)) == 1
    assert browser_of(OUTSIDER).get(page).status_code == 200


def test_a_member_whose_mailbox_took_a_seat_waits_for_the_report(office, clock):
    club = clubs.club_of(5)
    club.members.filter(player__email=EVE).update(sits_out=True)
    _, late = clubs.deal(club, office)
    office.reply(at(late, "a"), "substitute eve+2@example.org")
    office.reply("eve+2@example.org", "yes")
    clock.jump(timedelta(days=15))
    clubs.sweep(office)
    assert not clubs.reports(office, EVE)
    assert "once its round has closed" in office.write(EVE, "round report").prose


def test_the_admin_seals_a_finished_tables_key_and_mail_until_the_last_table_ends(office, late):
    office.send(letter(EVE, "Fancy that quokka being safe"))
    mail, host = Inbound.objects.latest("id"), browser_of(at(late, "a"))

    def shown():
        urls = f"game/{late.quick.pk}", f"inbound/{mail.pk}"
        pages = " ".join(host.get(f"/admin/games/{url}/change/").text for url in urls)
        return [said in pages for said in ("X X LEMONADE", "quokka")]

    assert shown() == [False, False]
    clubs.play(late, LOST)
    assert shown() == [True, True]


def test_somebody_who_has_left_a_seat_cannot_move_to_a_mailbox_that_plays(office):
    left, other = clubs.deal(clubs.club_of(4), office)
    office.reply(at(left, "a"), f"substitute {OUTSIDER}")
    office.reply(OUTSIDER, "yes")
    new = at(other, "a").replace("@", "+new@")
    said = office.reply(at(left, "a"), f"address {new}").prose
    said += office.reply(new, "yes").prose if office.inbox[new] else ""
    assert "whose board you know too" in said


def test_nobody_moves_at_a_second_table_as_an_alias(office):
    done, playing = clubs.deal(clubs.club_of(4), office)
    clubs.play(done, LOST)
    clubs.play(playing, deals.SALAD)
    office.work()
    office.send(reply(office.latest(at(playing, "b")), "ranch", sender=at(done, "a")))
    office.reply(at(playing, "b"), "yes")
    assert office.played(playing) == "salad 3"


@pytest.mark.parametrize("seated_as", ["substitute", "member"])
def test_a_move_is_not_undone_into_a_mailbox_at_another_table(office, seated_as):
    club, moved, twin = clubs.club_of(4), "ann2@example.org", "ann+x@example.org"
    office.reply(office.write(ANN, "members"), f"address {moved}")
    office.reply(moved, "yes")
    offer = office.latest(ANN)
    games = clubs.deal(club, office)
    (other,) = [game for game in games if game is not clubs.table_of(games, moved)]
    if seated_as == "substitute":
        office.reply(at(other, "a"), f"substitute {twin}")
        office.reply(twin, "yes")
    else:
        Player.objects.filter(email=at(other, "a")).update(email=twin)
    assert "whose board you know too" in office.reply(offer, "undo").prose
    assert Player.objects.filter(email=moved).exists()


def test_the_writer_of_a_note_is_told_that_a_round_seals_it(office):
    first, second = clubs.deal(clubs.club_of(4), office)
    office.game(deals.WON, a=[at(first, "a")], b=[at(second, "a")])
    assert "will see it when" in office.reply(at(first, "a"), "note Next time Cairo").prose


def test_records_keep_who_knows_a_running_deal_and_who_is_a_member(office, late):
    office.reply(office.write(at(late.quick, "b"), "members"), "leave club")
    copies = [record | {"club": "copy", "game": ""} for record in exporting.records()]
    importing.store(importing.read("\n".join(map(json.dumps, copies))))
    copy = Game.objects.get(round__club__code="copy", state__in=Game.RUNNING)
    with pytest.raises(Refused, match="knows this board"):
        mailboxes.check_newcomer(copy, Player.objects.get(email=EVE), Side.A)
    assert not copy.round.club.members.filter(player__email=at(late.quick, "b")).exists()
