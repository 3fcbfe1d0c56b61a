"""Steps that a person takes in a browser, and a tour of every kind of page."""

import hashlib
import re
import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.support import deals
from tests.support.deals import ALICE, CAROL, DAVE


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def sign_in(page, server, address, *options):
    page.goto(server.run("login", address, *options).strip())
    page.get_by_role("main").get_by_role("button", name="Sign in").click()


def guess(page, word):
    expect(page.locator(".tap-cover")).to_have_count(0)  # or Playwright scrolls to get past it
    press(page, word)
    with page.expect_navigation():
        press(page, f"Guess {word}")


def tour(page, server):
    """Yields a name at each page. The server is in practice mode."""
    server.load(
        deals.record(game="clue", a=(ALICE, CAROL), house_rules=["double"]),
        deals.record("a salad 3; b RANCH, PIANO; b waterloo 2; a NAPOLEON", game="guess"),
        deals.record(deals.SALAD, game="watch", a=(CAROL,), b=(ALICE,)),
        deals.record(deals.WON, game="won", a=(ALICE,), b=(DAVE,)),
    )
    server.run("substitute", "watch", ALICE, DAVE)
    yield from _as_a_visitor(page, server)
    yield from _as_the_sample_team(page, server)
    yield from _as_the_sample_club(page, server)
    yield from _as_a_player(page, server)
    yield from _as_an_operator(page, server)


def _open(page, server, paths):
    for name, path in paths.items():
        page.goto(server.url + path)
        yield name


def _as_a_visitor(page, server):
    paths = {"front": "/", "rules": "/rules/", "sign-in": "/sign-in/", "sent": "/sign-in/sent/"}
    paths |= {"expired": "/sign-in/gone/", "missing": "/nowhere/", "practice": "/practice/"}
    yield from _open(page, server, paths)
    follow(page, DAVE)
    expect(page.frame_locator("iframe").get_by_text("DUET BY MAIL")).to_be_visible()
    yield "inbox"
    follow(page, "Show as text")
    yield "inbox-text"
    with closing(sqlite3.connect(server.folder / "data" / "duet.sqlite3")) as database:
        number, token = database.execute("SELECT id, token FROM games_outbound").fetchone()
    proof = hashlib.sha256(f"unsubscribe:{token}".encode()).hexdigest()[:32]
    yield from _open(page, server, {"unsubscribe": f"/unsubscribe/{number}/{proof}/"})


def _as_the_sample_team(page, server):
    page.goto(f"{server.url}/practice/")
    press(page, "Open the sample team")
    expect(page.get_by_role("heading", name="The Night Owls")).to_be_visible()
    yield "dashboard"
    team = page.url.removeprefix(server.url)
    page.get_by_role("region", name="History").get_by_role("link", name="Moscow").click()
    follow(page, "BIRD 4")
    expect(page.get_by_text("Move 1 of")).to_be_visible()
    press(page, "Next")
    expect(page.get_by_text("Move 2 of")).to_be_visible()
    yield "replay"
    yield from _open(page, server, {"mission": f"{team}play/cairo/", "words": f"{team}words/"})
    page.get_by_label("Paste the words").fill("Words:\n" + ", ".join(deals.WORDS * 2))
    press(page, "Read the list")
    yield "words-read"
    yield from _open(page, server, {"team-settings": f"{team}settings/"})
    press(page, "Start a fresh map…")
    yield "confirm"
    press(page, "Yes, start afresh")
    page.wait_for_url(server.url + team)
    page.goto(f"{server.url}{team}maps/1/")
    page.get_by_text("cities, as a list").click()
    yield "old-map"


def _as_the_sample_club(page, server):
    page.goto(f"{server.url}/practice/")
    press(page, "Open the sample club")
    expect(page.get_by_role("heading", name="The Lunch Table")).to_be_visible()
    yield "club"
    club = page.url.removeprefix(server.url)
    paths = {"report": f"{club}rounds/2/", "organise": f"{club}settings/", "join": "/join/"}
    yield from _open(page, server, paths)


def _as_a_player(page, server):
    page.goto(server.run("login", ALICE, "--admin").strip())
    yield "link"
    page.get_by_role("main").get_by_role("button", name="Sign in").click()
    page.wait_for_url(f"{server.url}/admin/")
    paths = {"home": "/", "settings": "/settings/", "watching": "/games/watch/"}
    yield from _open(page, server, paths)
    page.goto(f"{server.url}/games/clue/")
    page.get_by_label("Clue", exact=True).fill("ranches")
    page.get_by_label("Number").fill("2")
    with page.expect_navigation():
        press(page, "Give clue")
    for summary in page.locator("summary").all():
        summary.click()
    yield "clue"
    page.goto(f"{server.url}/games/guess/")
    press(page, "RUSSIA")
    expect(page.get_by_role("button", name="Guess RUSSIA", exact=True)).to_be_visible()
    yield "guess"


def _as_an_operator(page, server):
    yield from _open(page, server, {"admin": "/admin/", "admin-list": "/admin/games/outbound/"})
    page.get_by_role("link", name=re.compile(r"^\d+$")).first.click()
    yield "admin-detail"
