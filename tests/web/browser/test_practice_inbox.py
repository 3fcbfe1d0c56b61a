"""Two people share one browser, and mail keeps coming while they type."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import deals
from tests.support.deals import ALICE, BOB, CAROL, DAVE
from tests.support.server import Server
from tests.web.browser.visiting import follow, press


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site")) as running:
        running.load(deals.record(game="first", a=(CAROL,), b=(DAVE,)), deals.record(game="shared"))
        yield running


def open_inbox(page, server, address):
    page.goto(f"{server.url}/practice/inbox/?of={address}")
    expect(page.locator("#subject")).to_be_visible()


def test_a_half_typed_reply_goes_to_the_mail_that_it_was_begun_for(page, server):
    open_inbox(page, server, CAROL)
    page.get_by_label("Your reply").fill("salad")
    server.load(deals.record(game="second", a=(CAROL,), b=("erin@example.org",)))
    expect(page.get_by_text("There is newer mail")).to_be_visible()
    expect(page.locator("#subject")).to_contain_text("with Dave")
    page.reload()
    expect(page.get_by_label("Your reply")).to_have_value("salad")
    follow(page, "open the newest")
    expect(page.locator("#subject")).to_contain_text("with Erin")
    expect(page.get_by_label("Your reply")).to_have_value("")
    follow(page, "with Dave")
    expect(page.get_by_label("Your reply")).to_have_value("salad")
    page.get_by_label("Your reply").fill("salad 3")
    press(page, "Send reply")
    expect(page.locator("#subject")).to_contain_text("Waiting for Dave")
    moves = {game["game"]: deals.shorthand(game["moves"]) for game in server.games()}
    assert (moves["first"], moves["second"]) == ("salad 3", "")


def test_neither_a_link_nor_an_open_tab_shows_the_other_players_key(browser, server):
    with browser.new_context() as shared:
        alices, bobs = shared.new_page(), shared.new_page()
        open_inbox(alices, server, ALICE)
        press(alices, "Use the site as this player")
        follow(alices, "Prague")
        alices.wait_for_url("**/shared/?as=*")
        her_home = shared.new_page()
        her_home.goto(server.url)

        open_inbox(bobs, server, BOB)
        bobs.frame_locator("iframe").locator("a[href*='/games/']").click()
        expect(bobs.get_by_role("heading", name="This would show Alice’s key")).to_be_visible()
        press(bobs, "Go on as Bob")
        expect(bobs.locator(".card.agent", has_text="STORM")).to_be_visible()

        warning = alices.get_by_role("heading", name="This would show Bob’s key")
        expect(warning).to_be_visible()
        alices.reload()
        expect(warning).to_be_visible()
        follow(alices, "I am Bob")
        expect(alices.locator(".card.agent", has_text="STORM")).to_be_visible()

        follow(her_home, "Prague")
        expect(her_home.get_by_role("heading", name="This would show Bob’s key")).to_be_visible()


@pytest.mark.parametrize("width", [360, 1280])
def test_a_double_tap_on_a_word_types_it_once_and_moves_nothing(page, server, width):
    guesser = f"guesser{width}@example.org"
    server.load(deals.record(deals.SALAD, game=f"tap{width}", b=(guesser,), a=("ida@example.org",)))
    page.set_viewport_size({"width": width, "height": 740})
    open_inbox(page, server, guesser)
    word = page.frame_locator("iframe").get_by_role("link", name="RANCH").first
    word.scroll_into_view_if_needed()
    place = word.bounding_box()
    word.dblclick(delay=60)
    expect(page.get_by_label("Your reply")).to_have_value(re.compile(r"^(guess )?RANCH$", re.I))
    assert word.bounding_box() == place
    moves = {game["game"]: deals.shorthand(game["moves"]) for game in server.games()}
    assert moves[f"tap{width}"] == "salad 3"
