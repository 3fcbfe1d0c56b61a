"""Each page makes the same few indexed queries, however much is stored."""

import re

import pytest
from django.db import connection

from games.models import Inbound, Note, Player, Remark
from games.teams import roster
from tests.support import deals
from tests.support.deals import ALICE, BOB
from tests.web import pages

BUDGETS = {
    "/": 10,
    "/settings/": 4,
    "/settings/download/": 20,
    "{team}": 22,
    "{team}maps/1/": 9,
    "{team}play/prague/": 16,
    "{team}settings/": 9,
    "{team}words/": 4,
    "{running}": 9,
    "{running}live/?since=1": 3,
    "{finished}": 14,
}
ADMIN_BUDGETS = {"inbound": 4, "outbound": 5, "player": 4, "game": 4}


def add_games(number):
    """Alice and Bob's team gets games, notes and remarks, and Alice gets more teams."""
    others = [deals.record(b=(f"friend{number}-{n}@example.org",)) for n in range(number)]
    finished = pages.load(*others, *[deals.record(deals.WON)] * number)
    running = pages.load(*[deals.record(deals.SALAD)] * number)
    for n in range(number):
        author = pages.player((ALICE, BOB)[n % 2])
        Note.objects.create(team=running.team, author=author, text="A note")
        Remark.objects.create(game=finished, player=author, text="A remark")
        Inbound.objects.create(fingerprint=f"{number}-{n}", sender=ALICE, game=running)
    return {
        "team": pages.team_url(running),
        "running": pages.url_of(running),
        "finished": pages.url_of(finished),
    }


@pytest.fixture
def second_map(db):
    roster.start_fresh_map(pages.game(deals.WON).team, Player.objects.get(email=ALICE))


@pytest.mark.parametrize("games", [2, 30])
def test_each_page_makes_a_fixed_number_of_queries(second_map, visit, games):
    urls, alice = add_games(games), visit(ALICE, operator=True)
    assert {url: len(pages.queries(alice, url.format(**urls))) for url in BUDGETS} == BUDGETS
    counts = {name: len(pages.queries(alice, f"/admin/games/{name}/")) for name in ADMIN_BUDGETS}
    assert counts == ADMIN_BUDGETS


@pytest.mark.skipif(connection.vendor != "sqlite", reason="it reads SQLite's query plans")
def test_no_page_of_a_players_reads_a_whole_table(second_map, visit):
    urls, alice = add_games(2), visit(ALICE)
    for url in BUDGETS:
        for sql in pages.queries(alice, url.format(**urls)):
            with connection.cursor() as cursor:
                plan = [row[-1] for row in cursor.execute(f"EXPLAIN QUERY PLAN {sql}").fetchall()]
            assert not any(re.match(r"(?i)SCAN (?!subquery|constant)", step) for step in plan), sql
