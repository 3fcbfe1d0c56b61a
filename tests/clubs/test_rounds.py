import json
from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Club, Game, LineupPlace, Member, Pause, Player, Round, Team
from games.records import exporting, importing
from games.rules import Side
from games.teams import leaving, stand_in
from games.wording import Refused
from tests.support import clubs, deals
from tests.support.clock import Clock
from tests.support.clubs import ANN, BEN, CAT, DAN, EVE, LOST, PEOPLE, at
from tests.support.mail import reply

FORTNIGHT = timedelta(days=14, minutes=1)


@pytest.fixture
def clock(office, time_machine):
    return Clock(office, time_machine, "2027-01-04T10:00")


def seated(games):
    return sorted(seat.player.email for game in games for seat in game.seated)


def test_a_round_is_one_deal_at_many_tables_and_touches_no_team(office, clock):
    club = clubs.club_of(5)
    answer = office.reply(office.write(ANN, "members"), "start round")
    assert answer.subject == "The Owls, round 1 is dealt to 2 tables"
    games = clubs.tables(club.latest_round())
    assert seated(games) == PEOPLE[:5] and len({game.deal_id for game in games}) == 1
    assert not (Team.objects.exists() or LineupPlace.objects.exists())
    for who in PEOPLE[:5]:
        assert office.latest(who).expect == "clue"
        assert "finish by 18 January 2027 at 10:00 UTC" in office.latest(who).prose
    assert "Round 1 is still open" in office.reply(ANN, "start round").prose
    assert "has no team or map" in office.reply(BEN, "again").prose
    assert Game.objects.count() == 2


def test_a_round_closes_when_every_table_has_finished_and_is_reported_once(office):
    club = clubs.club_of(6)
    won, lost, also_lost = clubs.deal(club, office)
    clubs.play(won, deals.WON)
    clubs.play(lost, LOST)
    clubs.sweep(office)
    debrief = office.latest(at(lost, "a"))
    assert "keep it to yourself" in debrief.prose and "🟩⬛" in debrief.text
    assert not clubs.reports(office, ANN)

    clubs.play(also_lost, "a dressing 2; b RANCH, DOLL, LEMONADE")
    clubs.sweep(office)
    assert [len(clubs.reports(office, who)) for who in PEOPLE[:6]] == [1] * 6
    report = office.latest(at(also_lost, "b")).prose.replace("| ", "")
    assert f"{won.names('a')} and {won.names('b')} take the round" in report
    for said in (
        "Your table is number 2 of 3, and scores 50%.",
        "Best clue: SALAD 9, from",
        "Deadliest assassin: LEMONADE caught 2 tables",
        "RANCH: SALAD ×2 and DRESSING",
        "DRESSING 2: ✓ RANCH, ✓ DOLL, ✕ LEMONADE",
        "Season 1, after 1 of 8 rounds",
        "lost with 2 of 15 agents found 🟩🟩⬛",
    ):
        assert said in report


def test_with_many_tables_the_mail_has_the_best_three_and_the_readers_own(office):
    games = clubs.deal(clubs.club_of(16))
    for number, game in enumerate(games):
        found = ["RANCH", "DOLL", "NAPOLEON", "LUNCH", "MOON", "ANT", "BRIDGE"][:number]
        clubs.play(game, f"a x{'abcdefgh'[number]} 1; b {', '.join([*found, 'LEMONADE'])}")
    clubs.sweep(office)
    (report,) = clubs.reports(office, at(games[1], "a"))
    assert "The best three of 8 tables, and your own" in report.prose
    assert [x for x in "ABCDEFGH" if f"| X{x} 1:" in report.text] == list("BFGH")
    assert "Found by no table: RUSSIA, WHALE" in report.prose.replace("| ", "")
    assert len(report.html) < 60_000


def test_at_the_deadline_a_late_table_plays_on_unranked_and_the_next_round_is_dealt(office, clock):
    club = clubs.club_of(4)
    quick, late = clubs.deal(club, office)
    clubs.play(quick, LOST)
    office.work()
    clock.jump(FORTNIGHT)
    clubs.sweep(office)
    assert "still playing" in clubs.reports(office, at(quick, "a"))[0].prose
    assert not clubs.reports(office, at(late, "a"))
    assert club.latest_round().number == 2

    clubs.play(late, deals.WON)
    clubs.sweep(office)
    assert "so it is not ranked" in clubs.reports(office, at(late, "a"))[0].prose
    assert [game.percent for game in clubs.tables(club.rounds.get(number=1))] == [50, None]
    assert len(clubs.reports(office, at(quick, "a"))) == 1


def test_no_deadline_passes_while_a_reply_is_unread_or_our_mail_cannot_go(office, clock):
    (game,) = clubs.deal(clubs.club_of(2), office)
    clubs.play(game, deals.ALL_BUT_CASTLE)
    clock.run_until(timedelta(hours=1))
    clock.jump(FORTNIGHT)
    Pause.objects.create(until=timezone.now() + timedelta(minutes=5))
    clubs.sweep(office)
    Pause.objects.all().delete()
    clock.jump(timedelta(minutes=1))
    office.receive(reply(office.latest(at(game, "a")), "castle"))
    clubs.sweep(office)
    assert Round.objects.get().closed_at is None
    clock.jump(timedelta(minutes=1))
    clubs.sweep(office)
    assert Game.objects.get(pk=game.pk).percent == 50


def test_a_round_that_was_dealt_by_a_fast_clock_keeps_its_length(office, clock):
    club = clubs.club_of(2)
    clock.jump("2028-01-01")
    clubs.deal(club, office)
    clock.jump("2027-01-05")
    clubs.sweep(office)
    clock.jump(FORTNIGHT)
    clubs.sweep(office)
    assert club.latest_round().number == 2


def test_a_paused_club_deals_nothing_until_it_is_started(office, clock):
    club = clubs.club_of(2)
    clubs.deal(club, office)
    office.reply(ANN, "pause club")
    assert "no longer paused" in office.reply(ANN, "start round").subject
    office.reply(ANN, "pause club")
    clock.jump(3 * FORTNIGHT)
    clubs.sweep(office)
    assert club.rounds.get().closed_at is not None


def test_those_who_sit_out_are_away_or_get_no_mail_are_not_dealt_in(office):
    club = clubs.club_of(6)
    for who, typed in (
        (ANN, "sit out"),
        (BEN, "away 3 days"),
        (CAT, "unsubscribe"),
        (DAN, "sit out"),
    ):
        office.reply(office.write(who, "members"), typed)
    office.reply(DAN, "sit in")
    (game,) = clubs.deal(club, office)
    assert seated([game]) == PEOPLE[3:6]
    clubs.play(game, LOST)
    clubs.sweep(office)
    assert len(clubs.reports(office, ANN)) == 1


def test_the_silent_sit_out_after_two_rounds_and_a_club_of_the_silent_pauses(office, clock):
    club = clubs.club_of(3)
    clubs.deal(club, office)
    for who in ([ANN, BEN], [], []):
        clock.jump(timedelta(days=1))
        for one in who:
            office.reply(one, "board")
        clock.jump(FORTNIGHT)
        clubs.sweep(office)
    assert [len(seated(clubs.tables(x))) for x in club.rounds.order_by("number")] == [3, 3, 2]
    assert sum("not heard from you" in mail.prose for mail in office.inbox[CAT]) == 1
    assert "No round was dealt" in [mail.subject for mail in office.inbox[ANN]]
    assert Club.objects.get().next_deal_at is None


def test_two_members_stay_together_only_if_both_ask(office):
    club = clubs.club_of(6)
    for who, other in ((ANN, "Ben"), (BEN, ANN), (CAT, "dan")):
        office.reply(office.write(who, "members"), f"club partner {other}")
    partners = []
    for _ in range(3):
        games = clubs.deal(club)
        partners.append([seated([clubs.table_of(games, who)]) for who in (ANN, CAT)])
        for game in games:
            clubs.play(game, "a resign")
    assert [ann for ann, _ in partners] == [[ANN, BEN]] * 3
    assert len({tuple(cat) for _, cat in partners}) == 3


def test_a_leavers_partner_may_finish_with_the_computer_and_is_marked_as_assisted(office):
    clubs.deal(clubs.club_of(2), office)
    assert "goes on" in office.reply(BEN, "leave club").prose
    assert office.latest(ANN).subject.startswith("Ben has left the club")
    office.reply(office.reply(ANN, "substitute computer for Ben"), "yes")
    office.reply(office.reply(ANN, "resign"), "yes")
    clubs.sweep(office)
    assert "assisted by the computer" in clubs.reports(office, ANN)[0].prose.replace("| ", "")
    assert not clubs.reports(office, BEN)


def test_standings_are_means_half_the_rounds_qualify_and_a_season_ends(office):
    club = clubs.club_of(5)
    Club.objects.update(season_length=3)
    for number in range(3):
        Member.objects.filter(player__email=EVE).update(sits_out=number < 2)
        games = clubs.deal(club)
        for game in games:
            clubs.play(game, deals.WON if game is clubs.table_of(games, ANN) else LOST)
        clubs.sweep(office)
    standings = office.write(BEN, "standings").prose
    assert "the final standings == | 1. Ann: 100% (3 rounds) | 2." in standings
    assert "| –. Eve:" in standings
    clubs.deal(club)
    assert club.latest_round().season == 2


def test_the_deal_and_the_report_wait_for_room_in_the_day_and_moves_do_not(office, clock, settings):
    settings.DUET_MAX_CLUB_MAIL = 4
    first, _, last = clubs.deal(clubs.club_of(6), office)
    assert sum(len(office.inbox[who]) for who in PEOPLE) == 4 and not office.inbox[at(last, "a")]
    office.reply(at(first, "a"), "salad 3")
    assert office.latest(at(first, "b")).expect == "guess"
    clock.run_until(timedelta(hours=26))
    assert [mail.expect for mail in office.inbox[at(last, "a")]] == ["clue"]


def test_one_clubs_fault_holds_up_no_other(office, clock):
    broken, sound = clubs.club_of(2), clubs.club_of(2, "The Larks")
    Club.objects.update(next_deal_at=timezone.now())
    Club.objects.filter(pk=broken.pk).update(pack="missing")
    clubs.sweep(office)
    assert (broken.rounds.count(), sound.rounds.count()) == (0, 1)
    Club.objects.update(pack="standard")
    clock.jump(timedelta(minutes=61))
    clubs.sweep(office)
    assert broken.rounds.count() == 1


def test_two_members_who_have_come_to_share_a_mailbox_get_one_seat(office):
    club = clubs.club_of(3)
    Player.objects.get(email=ANN).aliases.create(email=CAT)
    assert seated(clubs.deal(club, office)) == [ANN, BEN]
    assert "You share an address" in office.latest(CAT).prose


def test_a_deal_that_went_out_late_moves_the_deadline_which_every_mail_gives(office, clock):
    (game,) = clubs.deal(clubs.club_of(2))
    clock.jump(timedelta(days=20))
    clubs.sweep(office)
    office.reply(at(game, "a"), "salad 3")
    assert "finish by 31 January 2027" in office.latest(at(game, "b")).prose
    clock.jump(timedelta(days=7, minutes=1))
    clubs.sweep(office)
    assert "this game is not ranked" in office.write(at(game, "b"), "games").prose


def test_a_substitute_who_once_declined_the_club_has_not_left_it(office):
    club = clubs.club_of(2)
    office.reply(office.write(ANN, "members"), f"add members {EVE}")
    office.reply(EVE, "no")
    (game,) = clubs.deal(club, office)
    office.reply(at(game, "a"), f"substitute {EVE}")
    office.reply(EVE, "yes")
    assert not stand_in.has_gone(Game.load(game.pk), Side.A)
    clubs.play(game, LOST)
    clubs.sweep(office)
    assert len(clubs.reports(office, EVE)) == 1


def test_a_deleted_member_is_named_in_no_report(office):
    games = clubs.deal(clubs.club_of(5), office)
    for game in games:
        clubs.play(game, LOST)
    clubs.rounds.do_due_work()
    leaving.delete_account(Player.objects.get(email=EVE))
    office.work()
    for report in (*clubs.reports(office, BEN), office.write(BEN, "round report")):
        assert "Eve" not in report.prose.replace("Every", "") and "former player" in report.prose


def exported():
    return list(exporting.records())


def test_a_club_goes_through_its_records_whole(office, clock):
    club = clubs.club_of(4)
    quick, _ = clubs.deal(club, office)
    clubs.play(quick, deals.WON)
    office.work()
    clock.jump(FORTNIGHT)
    clubs.sweep(office)
    records = exported()
    assert [(x["club"], x["round"]) for x in records] == [(club.code, n) for n in (1, 1, 2, 2)]

    copies = [x | {"club": "copy", "game": f"c{x['game']}"} for x in records]
    importing.store(importing.read("\n".join(map(json.dumps, copies))))
    assert exported()[4:] == copies
    copy = Club.objects.get(code="copy")
    assert [len({x.deal_id for x in clubs.tables(one)}) for one in copy.rounds.all()] == [1, 1]
    assert copy.members.present().count() == 4
    clubs.sweep(office)
    assert len(clubs.reports(office, at(quick, "a"))) == 1


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        ({"words": deals.WORDS[::-1]}, "line 2.*differ in their words or their key"),
        ({"sides": {"a": ["alice+2@example.org"], "b": [DAN]}}, "sits at two tables"),
        ({"round": None}, 'needs both "club" and "round"'),
        ({"key": None}, 'needs "words" and "key"'),
        ({"round": "1"}, "must be a whole number"),
    ],
)
def test_tables_that_cannot_be_one_round_are_not_imported(db, second, cause):
    first = deals.record(club="owls", round=1)
    records = [first, deals.record(a=[CAT], b=[DAN], club="owls", round=1) | second]
    with pytest.raises(Refused, match=f"(?i){cause}"):
        importing.store(importing.read("\n".join(map(json.dumps, records))))
    assert not Club.objects.exists()
