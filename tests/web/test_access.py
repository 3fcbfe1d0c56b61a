"""Walks every route in the URLconf, so that a new one has to be given an audience here."""

import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver, reverse

from games.accounts import signin
from games.clubs import rounds
from games.models import Deal, Outbound, Player
from games.outbound import links
from games.teams import roster
from games.web.club.forms import CLUB_FORMS, ORGANISER_FORMS
from games.web.game.forms import GAME_FORMS
from games.web.team.forms import DASHBOARD_FORMS, SETTINGS_FORMS
from games.web.words.forms import WORDS_FORMS
from tests.support import clubs, deals
from tests.support.deals import ALICE, BOB, CAROL, DAVE
from tests.support.post_office import catch_up
from tests.web import pages

PUBLIC = {"home", "rules", "game-asked", "sign-in", "link-sent", "join", "join-asked"}
BY_SECRET = {"sign-in-link", "unsubscribe"}
PERSONAL = {"settings", "download"}
TEAM = {"team", "old-map", "mission", "team-settings", "words", "game", "game-live"}
TEAM |= {"club", "organise", "report"}
PRACTICE = {"practice", "inbox", "letter"}
ACTIONS = {*GAME_FORMS, *DASHBOARD_FORMS, *SETTINGS_FORMS, *WORDS_FORMS, "start"}
ACTIONS |= {*CLUB_FORMS, *ORGANISER_FORMS}
SECRETS = ("sealedremark", "sealednote", "Meant for", deals.KEY.a)


def routes(patterns, namespace=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            inner = f"{pattern.namespace}:" if pattern.namespace else namespace
            yield from routes(pattern.url_patterns, inner)
        else:
            yield f"{namespace}{pattern.name}", list(pattern.pattern.regex.groupindex)


ROUTES = dict(routes(get_resolver("games.web.urls").url_patterns))
ADMIN = {name for name in ROUTES if name.startswith("admin:")}


@pytest.fixture
def urls(practice, settings, visit):
    """A real address for every route, on a server that is not in practice mode."""
    game = pages.game(moves=[{"side": "a", "clue": "salad", "number": 3, "for": ["CAESAR"]}])
    pages.game(a=(CAROL,), b=(DAVE,))
    alice = visit(ALICE)
    pages.do(alice, pages.url_of(game), "say", remark="sealedremark")
    pages.do(alice, pages.team_url(game), "note", note="sealednote")
    roster.start_fresh_map(game.team, Player.objects.get(email=ALICE))
    club = clubs.club_of(2, people=[BOB, ALICE])
    (table,) = clubs.deal(club)
    Deal.objects.filter(games=table).update(key_a=deals.KEY.a[::-1], key_b=deals.KEY.b[::-1])
    clubs.play(table, "a resign")
    rounds.do_due_work()
    catch_up()
    settings.DUET_PRACTICE = False
    Player.objects.update(practice=False)
    mail = Outbound.objects.filter(to=ALICE).earliest("id")
    values = {
        "team": game.team.code,
        "code": game.code,
        "club": club.code,
        "slug": "prague",
        "number": mail.pk,
        "secret": signin.new_link(mail.player).split("/")[-2],
        "proof": links.unsubscribe_proof(mail),
        "object_id": 1,
        "app_label": "games",
    }
    found = {
        name: reverse(name, kwargs={part: values[part] for part in parts})
        for name, parts in ROUTES.items()
    }
    report = reverse("report", args=[club.code, 1])
    return found | {"old-map": pages.team_url(game, "maps/1/"), "report": report}


def writes(captured):
    return [q["sql"] for q in captured if re.match("INSERT|UPDATE|DELETE", q["sql"])]


def test_every_route_has_an_audience():
    assert set(ROUTES) == PUBLIC | BY_SECRET | PERSONAL | TEAM | PRACTICE | ADMIN | {"sign-out"}
    others = {str(pattern.pattern) for pattern in get_resolver().url_patterns} - {""}
    assert all(re.match("health|webhooks/", route) for route in others), others


def test_a_stranger_is_sent_to_sign_in_and_changes_nothing(urls, client):
    with CaptureQueriesContext(connection) as captured:
        for name in PERSONAL | TEAM | ADMIN:
            for response in (client.get(urls[name]), client.post(urls[name], {"do": "resign"})):
                assert response.status_code == 302, name
                assert response["Location"].startswith("/sign-in/?next="), name
    assert writes(captured) == []
    assert client.get("/games/nosuchgame/").status_code == 302


def test_to_another_teams_player_the_pages_do_not_exist(urls, visit):
    carol = visit(CAROL)
    with CaptureQueriesContext(connection) as captured:
        for name in TEAM | ADMIN | PRACTICE:
            assert carol.get(urls[name]).status_code == 404, name
            for action in ACTIONS if name in TEAM else ["start"]:
                form = {"do": action, "seen": 1, "confirmed": "yes"}
                assert carol.post(urls[name], form).status_code == 404, (name, action)
    assert writes(captured) == []


def test_being_an_operator_opens_no_teams_pages(urls, visit):
    host = visit(CAROL, operator=True)
    assert {host.get(urls[name]).status_code for name in TEAM} == {404}


def test_the_opposite_side_gets_the_teams_pages_and_nothing_sealed(urls, visit):
    bob = visit(BOB)
    for name, url in urls.items():
        response = bob.get(url)
        wanted = 404 if name in ADMIN | PRACTICE else 405 if name == "sign-out" else 200
        assert response.status_code == wanted, name
        assert [secret for secret in SECRETS if secret in response.text] == [], name


def test_fetching_a_page_never_changes_anything(urls, visit, settings):
    settings.DUET_PRACTICE = True
    alice = visit(ALICE, operator=True)
    with CaptureQueriesContext(connection) as captured:
        for url in urls.values():
            alice.get(
                url, {"do": "start", "confirmed": "yes", "of": ALICE} if "admin" not in url else {}
            )
    assert writes(captured) == []


def test_every_form_but_unsubscribe_needs_its_csrf_token(urls, visit, settings):
    settings.DUET_PRACTICE = True
    alice = visit(ALICE, operator=True, enforce_csrf_checks=True)
    for name in set(urls) - {"unsubscribe"}:
        response = alice.post(urls[name], {"do": "start"})
        assert response.status_code == 403, name
        assert "That form has expired" in response.text


def test_every_page_has_a_strict_policy_and_is_not_cached(urls, visit):
    alice = visit(ALICE, operator=True)
    for name, url in urls.items():
        response = alice.get(url)
        assert "default-src 'none'" in response["Content-Security-Policy"], name
        assert "unsafe" not in response["Content-Security-Policy"], name
        assert "no-store" in response["Cache-Control"], name
        assert response["Referrer-Policy"] == "strict-origin"
        assert not re.search(r"<style|<script(?![^>]* src=)| style=| on[a-z]+=", response.text), (
            name
        )


def test_the_practice_mailbox_is_for_this_machine_alone(urls, settings):
    Player.objects.update(practice=True)

    def statuses(**environment):
        browser = Client(**environment)
        return {browser.get(urls[name], {"of": ALICE}).status_code for name in PRACTICE}

    assert statuses() == {404}
    settings.DUET_PRACTICE = True
    assert statuses() == statuses(REMOTE_ADDR="::1") == {200}
    assert statuses(REMOTE_ADDR="192.0.2.7") == {404}
    for header in ("X-Forwarded-For", "X-Forwarded-Proto", "Forwarded", "Via", "X-Real-IP"):
        assert statuses(headers={header: "192.0.2.7"}) == {404}, header
