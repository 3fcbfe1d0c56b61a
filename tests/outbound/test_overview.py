"""Many games at once: their names, the overview, and the daily digest."""

import re
from datetime import timedelta
from html import unescape
from urllib.parse import unquote

import pytest

from tests.support import clubs
from tests.support.clock import Clock, log
from tests.support.deals import ALICE, BOB, CAROL, DAVE, SALAD, WON
from tests.support.mail import letter


@pytest.fixture
def clock(office, time_machine):
    return Clock(office, time_machine, "2027-01-04T10:00")


def tap(office, mail, label, typed="", number=0):
    links = re.findall(
        rf'href="mailto:([^?]*)\?subject=([^&]*)&amp;body=([^"]*)"[^>]*>{label}<', mail.html
    )
    to, subject, body = (unquote(unescape(part)) for part in links[number])
    return office.write(mail.to, body + typed, to=to, subject=subject)


def test_two_games_never_read_alike(office):
    office.game()
    office.game(b=["bob@elsewhere.example"])
    office.game(b=[CAROL])
    office.game(mission="Cairo")
    names = [mail.subject.partition("(")[2] for mail in office.inbox[ALICE]]
    assert names == [
        "Prague with Bob)",
        "Prague #2 with Bob)",
        "Prague with Carol)",
        "Cairo with Bob)",
    ]
    assert (
        office.reply(ALICE, "board Prague #2")["X-Duet-Game"]
        == office.inbox[ALICE][1]["X-Duet-Game"]
    )


def test_advice_names_a_game_so_that_no_other_opens(office):
    fitting = office.game(SALAD, a=[CAROL])
    office.game(a=[DAVE], words=None)
    office.game("b salad 3", mission="Cairo", words=None)
    advice = re.search(
        r'reply "(board \w+)"', office.reply(BOB, "thanks\nnudge\nI saw a ranch").prose
    )[1]
    assert office.reply(BOB, advice)["X-Duet-Game"] == fitting.code


def test_the_overview_has_a_button_that_moves_in_each_game(office, clock):
    first, second = office.game(SALAD), office.game(SALAD, a=[CAROL], mission="Cairo")
    clock.jump(timedelta(hours=5, minutes=20))
    overview = office.write(BOB, "games")
    assert "Agents found: 0 of 15. Turns left: 9. Waiting for 5 hours." in overview.prose
    tap(office, overview, "Reply to this game", "ranch", number=1)
    assert (office.played(first, 1), office.played(second, 1)) == ("RANCH", "")


def test_map_and_stats_take_a_partners_name(office):
    office.game(WON, b=[CAROL])
    office.game()
    assert "Games won by Alice and Carol: 1 of 1" in office.reply(ALICE, "stats with carol").prose
    assert "Cities won by Alice and Carol: 1 of" in office.reply(ALICE, "map Carol").prose


def test_reminders_of_one_day_go_as_one_overview(office, clock):
    office.game(SALAD)
    clock.jump(timedelta(hours=6))
    office.game(SALAD, a=[CAROL])
    clock.run_until(timedelta(days=9))
    assert log(office.inbox[BOB][2:]) == [
        f"01-{day} 10:00 Several games are waiting for you" for day in ("05", "07", "11")
    ]
    assert "Prague with Carol: your move" in office.latest(BOB).prose


def test_a_digest_is_one_mail_in_the_morning_and_only_if_something_is_new(office, clock):
    game, ending = office.game(), office.game(a=[CAROL], mission="Cairo")
    office.reply(BOB, "digest on\ntimezone Asia/Tokyo\nreminders off")
    seen = len(office.inbox[BOB])
    office.reply(ALICE, "salad 3")
    office.reply(ALICE, "tell Back on Monday")
    office.reply(office.reply(CAROL, "resign"), "yes")
    clock.run_until(timedelta(days=5))
    assert log(office.inbox[BOB][seen:]) == ["01-05 00:00 Your day in Duet"]
    digest = office.latest(BOB)
    for said in ("guess for the clue SALAD 3", "Back on Monday", f"lost (game {ending.code})"):
        assert said in digest.prose
    office.reply(tap(office, digest, "Get the board"), "ranch")
    assert office.played(game) == "salad 3, RANCH"


def test_a_digest_of_one_mail_is_that_mail_and_turning_it_off_frees_what_waits(office, clock):
    office.game()
    office.reply(BOB, "digest on")
    office.reply(ALICE, "salad 3")
    clock.run_until("2027-01-05T09:30")
    assert log(office.inbox[BOB][2:]) == ["01-05 09:00 Your guess: SALAD 3"]
    office.reply(ALICE, "tell Hello again")
    office.send(letter(BOB, "digest off", to=office.latest(BOB).reply_to))
    assert "Hello again" in office.latest(BOB).prose


def test_a_digest_holds_a_clubs_report_and_a_question_keeps_its_own_mail(office, clock):
    club = clubs.club_of(2, people=[ALICE, BOB])
    office.reply(office.write(BOB, "digest on"), "yes")
    (game,) = clubs.deal(club, office)
    clubs.play(game, clubs.LOST)
    clubs.sweep(office)
    office.reply(office.write(CAROL, f"play {BOB}"), "yes")
    clock.run_until("2027-01-05T12:00")
    digest, invitation = sorted(office.inbox[BOB][2:], key=lambda mail: mail.expect)
    assert "LEMONADE caught 1 table" in digest.prose and invitation.expect == "yes"
