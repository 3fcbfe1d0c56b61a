import re

import pytest
from playwright.sync_api import expect

from tests.support import deals
from tests.support.deals import ALICE, BOB, CAROL, DAVE
from tests.support.postgres import Postgres
from tests.support.redis import Redis
from tests.support.server import Server
from tests.support.sink import Sink
from tests.web.browser.visiting import follow, guess, press, sign_in

ERIN = "erin@example.org"
# A random board may have a word such as SCRAP, which in a list of guesses is rightly asked about.
GIVE_THEM_PLAIN_WORDS = """
from games.teams import packs, roster
from games.web.practice import forms, mailbox
pair = mailbox.cast(forms.PAIR)
(current,) = roster.current_maps([pair]).values()
WordList.objects.create(team=current.team, words=packs.shipped("standard")[:25])
packs.choose(current.team, "own")
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """It runs on PostgreSQL and Celery, sends real mail, and has a game for each journey."""
    folder = tmp_path_factory.mktemp("site")
    with (
        Sink() as sink,
        Postgres(migrated=True) as postgres,
        Redis(folder) as redis,
        Server(folder, sink, DATABASE_URL=postgres.url, REDIS_URL=redis.url) as running,
    ):
        running.load(
            deals.record(game="prague"),
            deals.record(a=(CAROL,), b=(DAVE,)),
            deals.record(deals.SALAD, a=("frank@example.org",), b=(ERIN,)),
        )
        yield running


def give_clue(page, word, number):
    page.get_by_label("Clue", exact=True).fill(word)
    page.get_by_label("Number").fill(str(number))
    with page.expect_navigation():
        press(page, "Give clue")


def test_prague_is_won_on_the_web_and_by_mail_and_cairo_follows(page, server):
    server.sink.wait(ALICE, "clue")
    page.goto(f"{server.url}/games/prague/")
    page.get_by_label("Your email address").fill(ALICE)
    press(page, "Mail me a link")
    page.goto(re.search(r"http\S+/sign-in/\S+", server.sink.wait(ALICE, after=1).text)[0])
    press(page, "Sign in")

    give_clue(page, "salad", 9)
    all_of_a = deals.ALL_OF_A.partition("; b ")[2]
    server.reply(server.reply(server.sink.wait(BOB, "guess"), all_of_a), "weather for 6")
    expect(page.get_by_role("heading", name="Your guess: WEATHER 6")).to_be_visible()
    for word in ("RUSSIA", "WHALE", "STORM", "RIFLE", "RAINBOW", "CASTLE"):
        guess(page, word)
    expect(page.get_by_role("heading", name="Won, with a score of 23")).to_be_visible()

    follow(page, "See the map")
    opened = page.locator(".map-city--open .map-title")
    expect(opened).to_have_text(["Berlin 11-2", "Moscow 8-8", "Cairo 9-5"])
    mails = len(server.sink.inbox[BOB])
    page.locator("[data-city=cairo] .map-title").click()
    press(page, "Start Cairo")
    expect(page.get_by_role("heading", name="Cairo with Bob")).to_be_visible()
    assert "Cairo" in server.sink.wait(BOB, "clue", after=mails).subject


def test_a_whole_game_is_played_in_the_practice_mailbox(page, tmp_path):
    def reply(typed, subject):
        if typed:
            page.get_by_label("Your reply").fill(typed)
        press(page, "Send reply")
        expect(page.locator("#subject")).to_contain_text(subject)

    def agents():
        follow(page, "Show as text")
        line = re.search(r"Your agents: (.*(?:\n  .*)*)", page.locator("pre").inner_text())[1]
        return " ".join(line.split()).split(", ")

    with Server(tmp_path, DUET_NEWS_DELAY="10m") as server:
        server.run("shell", "-c", GIVE_THEM_PLAIN_WORDS)
        page.goto(server.url)
        follow(page, "Try it in the practice mailbox")
        press(page, "Start a practice game")
        expect(page.locator("#subject")).to_have_text("Your turn to give a clue (Prague with Bob)")
        first, second, *rest = agents()
        reply("xylophone for 9", "Waiting for Bob to guess your clue XYLOPHONE 9")

        follow(page, BOB)
        for word in (first, second):
            page.frame_locator("iframe").get_by_role("link", name=word, exact=True).click()
        expect(page.get_by_label("Your reply")).to_have_value(f"guess {first}, {second}")
        reply("", "2 right")
        reply(f"guess {', '.join(rest)}", "Your turn to give a clue")
        remaining = agents()
        reply("marzipan for 6", "Waiting for Alice to guess")

        follow(page, ALICE)
        expect(page.locator("#subject")).to_contain_text("Your guess: MARZIPAN 6")
        reply(f"guess {', '.join(remaining)}", "You won!")


def test_a_half_typed_clue_outlives_the_partners_move(page, server):
    sign_in(page, server, CAROL)
    follow(page, "Prague")
    page.get_by_label("Clue", exact=True).fill("sala")
    server.reply(server.sink.wait(DAVE, "clue"), "weather 1")
    expect(page.get_by_label("Your unsent clue")).to_have_value("sala")
    guess(page, "STORM")
    press(page, "Stop here")
    expect(page.get_by_label("Clue", exact=True)).to_have_value("sala")
    give_clue(page, "salad", 3)
    expect(page.get_by_label("Your unsent clue")).to_be_hidden()


def test_a_turn_is_played_without_javascript(browser, server):
    page = browser.new_page(java_script_enabled=False)
    sign_in(page, server, ERIN)
    follow(page, "Prague")
    guess(page, "RANCH")
    press(page, "Stop here")
    give_clue(page, "weather", 2)
    assert deals.shorthand(server.games()[2]["moves"]) == "salad 3, RANCH, stop, weather 2"
