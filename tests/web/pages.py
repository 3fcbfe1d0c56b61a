"""Sets up games without delivering their mail, and reads pages."""

import html
import json
import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Game, Player
from games.records import importing
from tests.support import deals


def load(*records):
    importing.store(importing.read("\n".join(map(json.dumps, records))))
    return Game.objects.latest("id")


def game(script="", **fields):
    return load(deals.record(script, **fields))


def player(address):
    return Player.objects.get(email=address)


def url_of(game):
    return f"/games/{game.code}/"


def team_url(game, rest=""):
    return f"/teams/{game.team.code}/{rest}"


def played(game):
    return deals.shorthand(move.fields for move in game.moves.all())


def do(browser, url, action, **fields):
    """Submits a form, and follows where it leads."""
    return browser.post(url, {"do": action, **fields}, follow=True)


def hidden_fields(response):
    """Those of the last form on the page, as pressing its button would post them."""
    fields = {}
    form = response.text.rpartition("<form")[2]
    for name, value in re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form):
        fields.setdefault(name, []).append(html.unescape(value))
    return fields


def confirm(browser, response):
    return browser.post(response.request["PATH_INFO"], hidden_fields(response), follow=True)


def prose(response):
    """What a page says, on one line."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def queries(browser, url):
    with CaptureQueriesContext(connection) as captured:
        assert browser.get(url).status_code in (200, 204)
    return [query["sql"] for query in captured]
