import re
from datetime import UTC, datetime

import pytest
import time_machine
from django.core.paginator import Page
from django.db.models import QuerySet

from games.models import Deal, Game, Move, Note, Remark
from games.play import seats
from games.rules.duet import Duet
from games.rules.key import Key
from tests.support import deals
from tests.support.deals import ALICE, BOB, CAROL, DAVE
from tests.web import pages

POSITIONS = (
    "",
    "a salad 3",
    "a salad 3; b RANCH, stop",
    "a salad 3; b RANCH, PIANO; b waterloo 2; a NAPOLEON",
)


@pytest.fixture(autouse=True)
def still_clock():
    with time_machine.travel(datetime(2026, 3, 1, tzinfo=UTC), tick=False):
        yield


def everything(browser, game):
    urls = ["/", "/settings/", "/settings/download/"]
    urls += [pages.url_of(game) + rest for rest in ("", "?pick=WHALE", "?step=1", "live/")]
    urls += [pages.team_url(game, rest) for rest in ("", "play/prague/", "settings/", "words/")]
    return {
        url: re.sub(r'(csrfmiddlewaretoken|once)" value="[\w-]+', "", browser.get(url).text)
        for url in urls
    }


def swapped(face, *pairs):
    marks = list(face)
    for pair in pairs:
        one, other = map(deals.WORDS.index, pair)
        marks[one], marks[other] = marks[other], marks[one]
    return "".join(marks)


def change_what_side_b_hides(game):
    key_b = swapped(deals.KEY.b, ("TIGER", "STORM"), ("RUSSIA", "ROSE"), ("MOON", "ICE CREAM"))
    assert Key(deals.KEY.a, key_b) != deals.KEY
    Deal.objects.filter(games=game).update(key_b=key_b)
    for move in Move.objects.filter(game=game, side="b", fields__has_key="clue"):
        move.fields["for"] = ["RIFLE", "CASTLE"]
        move.save()
    Remark.objects.create(game=game, player=pages.player(BOB), text="Avoid the tiger")
    Note.objects.create(team=game.team, author=pages.player(BOB), text="Storm is mine")


@pytest.mark.parametrize("script", POSITIONS)
def test_nothing_that_a_side_sees_depends_on_the_other_sides_secrets(visit, script):
    game, alice, bob = pages.game(script), visit(ALICE), visit(BOB)
    before, bobs_before = everything(alice, game), everything(bob, game)
    change_what_side_b_hides(game)
    assert everything(alice, game) == before
    assert everything(bob, game) != bobs_before


@pytest.mark.parametrize("left_a_seat", [False, True])
def test_a_team_member_without_a_seat_sees_neither_key(visit, left_a_seat):
    game, carol = (
        pages.game(POSITIONS[-1], a=(ALICE, CAROL) if left_a_seat else (ALICE,)),
        visit(CAROL),
    )
    if left_a_seat:
        seats.leave(game.seats.get(player__email=CAROL))
    game.team.players.add(pages.player(CAROL))
    before = everything(carol, game)
    change_what_side_b_hides(game)
    Deal.objects.update(key_a=swapped(deals.KEY.a, ("DOLL", "PENCIL"), ("BILL", "LUNCH")))
    assert everything(carol, game) == before
    assert "Waiting for Alice to guess" in before[pages.url_of(game)]
    refused = pages.do(carol, pages.url_of(game), "guess", word="RUSSIA", seen=game.move_count)
    assert "no longer have a seat" in refused.text


def test_templates_are_never_handed_a_running_game(visit):
    def holds_a_key(value):
        if isinstance(value, dict):
            return holds_a_key(list(value.values()))
        if isinstance(value, list | tuple):
            return any(map(holds_a_key, value))
        return isinstance(value, Game | Game | Duet | Key | Page | QuerySet)

    game, alice = pages.game(POSITIONS[-1]), visit(ALICE)
    team_pages = [pages.team_url(game, rest) for rest in ("", "play/prague/")]
    for url in ("/", pages.url_of(game), pages.url_of(game) + "live/", *team_pages):
        context = alice.get(url).context[0].flatten()
        assert [name for name, value in context.items() if holds_a_key(value)] == [], url


def test_names_notes_and_clues_stay_text(visit):
    markup = '<img src=x>"'
    words = [markup, *deals.WORDS[1:]]
    clue = [{"side": "b", "clue": "<img src=y>", "number": 1}]
    running = pages.game(words=words, moves=clue, a=(ALICE, DAVE))
    over = pages.game(words=words, moves=[*clue, {"side": "a", "resign": True}], a=(ALICE, DAVE))
    alice = visit(ALICE)
    for address in (ALICE, BOB, DAVE):
        pages.do(visit(address), "/settings/", "name", name=markup)
    pages.do(alice, pages.team_url(over, "settings/"), "rename", name=markup)
    pages.do(alice, pages.team_url(over), "note", note=markup)
    pages.do(alice, pages.url_of(over), "say", remark=markup)
    seen = everything(alice, running) | everything(alice, over)
    del seen["/settings/download/"]
    assert "&lt;img src=x&gt;&quot;" in seen[pages.url_of(over)]
    assert [url for url, text in seen.items() if re.search("<img src=[xy]", text, re.I)] == []
