"""The game page under a finger: on a phone, on a slow link, and while the game moves on."""

import re
from itertools import count

import pytest
from playwright.sync_api import expect

from games.words.problems import LONGEST_WORD
from tests.support import deals
from tests.support.deals import ALICE, BOB
from tests.support.server import Server
from tests.web.browser.visiting import follow, guess, press, sign_in

GAMES = 25
LONG = ["W" * LONGEST_WORD, "DONAUDAMPFSCHIFFFAHRTSKAPITÄNE", "THE LORD OF THE RINGS", "MUSHROOM"]
LONG += ["WARDROBE", "KANGAROO", "CHAMPION", "BACKPACK", "DOORBELL", "LANDMARK", "HIPPOPOTAMUS"]
SUDDEN_DEATH = "a salad 3; b RANCH, stop; a STORM, RUSSIA, PIANO"
# What Bob's other device and Alice do, while his tab still shows SALAD 3.
NEXT_CLUE = "b RANCH, stop, weather 1; a STORM, stop, tiny 1"
CARDS = """[...document.querySelectorAll(".card")].map(
  (card) => JSON.stringify(card.getBoundingClientRect()))"""
SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""
UNREADABLE = """[...document.querySelectorAll(".word")].flatMap((word) => {
  const text = word.firstChild, card = word.closest("li").getBoundingClientRect();
  return [...text.data.matchAll(/\\S+/g)].filter((part) => {
    const range = new Range();
    range.setStart(text, part.index);
    range.setEnd(text, part.index + part[0].length);
    const [box, ...more] = range.getClientRects();
    const outside = box.left < card.left || box.right > Math.min(card.right, innerWidth);
    return more.length || outside || parseFloat(getComputedStyle(word).fontSize) < 12;
  }).map(String);
})"""


class Club:
    """Alice and Bob are signed in, and have a game for each test."""

    def __init__(self, browser, server):
        self.browser, self.server, self.numbers = browser, server, count()
        self.devices = {side: browser.new_page() for side in "ab"}
        for device, address in zip(self.devices.values(), (ALICE, BOB), strict=True):
            sign_in(device, server, address)
            device.wait_for_url(f"{server.url}/")
        self.tabs, self.errors = [], []

    def url(self, code):
        return f"{self.server.url}/games/{code}/"

    def game(self, script=""):
        url = self.url(f"game{next(self.numbers)}")
        self.play(url, script)
        return url

    def play(self, url, script):
        """Makes moves from somewhere else than the tab that is being tested."""
        for side, move in deals.moves_in(script):
            device = self.devices[side].request
            form = dict(re.findall(r'name="(csrf\w+|seen)" value="(.*?)"', device.get(url).text()))
            form |= {"do": type(move).__name__.lower(), "confirmed": "yes"}
            word = getattr(move, "word", "")
            form |= {"word": word, "clue": word, "number": getattr(move, "number", "")}
            assert device.post(url, form=form, max_redirects=0).status == 302

    def moves_made(self, url):
        page = self.devices["a"].request.get(url).text()
        return int(re.search(r'(?:name="seen" value="|Move \d+ of )(\d+)', page)[1])

    def open(self, side, url, width=360, height=740, **options):
        tab = self.browser.new_page(
            storage_state=self.devices[side].context.storage_state(),
            viewport={"width": width, "height": height},
            has_touch=True,
            **options,
        )
        tab.on("pageerror", lambda error: self.errors.append(str(error)))
        tab.goto(url)
        self.tabs.append(tab)
        return tab


@pytest.fixture(scope="module")
def running_club(browser, tmp_path_factory):
    words = [*LONG, *deals.WORDS[len(LONG) :]]
    with Server(tmp_path_factory.mktemp("site")) as server:
        server.load(
            *(deals.record(game=f"game{number}") for number in range(GAMES)),
            deals.record(deals.SALAD, game="long", words=words),
            deals.record("a resign", game="longover", words=words),
            deals.record(SUDDEN_DEATH, game="over", turns=1, mistakes=1),
        )
        yield Club(browser, server)


@pytest.fixture
def club(running_club):
    running_club.errors.clear()
    yield running_club
    while running_club.tabs:
        running_club.tabs.pop().close()
    assert running_club.errors == []


def slow_down(page, latency):
    link = page.context.new_cdp_session(page)
    link.send("Network.enable")
    speeds = {"downloadThroughput": -1, "uploadThroughput": -1}
    link.send("Network.emulateNetworkConditions", {"offline": False, "latency": latency, **speeds})


def middle_of(page, name):
    box = page.get_by_role("button", name=name, exact=True).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def stop_polling(page):
    """The tab asks for news only when it has a reason to."""
    page.clock.install(time=0)
    page.reload()
    page.clock.pause_at(3600)


@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.parametrize("latency", [0, 600])
def test_taps_on_a_word_never_guess_it_however_many_and_however_late(club, scripts, latency):
    url = club.game(deals.SALAD)
    page = club.open("b", url, java_script_enabled=scripts)
    slow_down(page, latency)
    spot, board = middle_of(page, "BRIDGE"), page.evaluate(CARDS)
    page.touchscreen.tap(*spot)
    page.touchscreen.tap(*spot)
    confirm = page.get_by_role("button", name="Guess BRIDGE")
    expect(confirm).to_be_visible()
    page.wait_for_load_state()
    assert page.evaluate(CARDS) == board
    lowest = page.get_by_role("button", name="CASTLE").bounding_box()
    assert confirm.bounding_box()["y"] > lowest["y"] + lowest["height"]
    press(page, "BRIDGE")
    assert club.moves_made(url) == 1
    with page.expect_navigation():
        confirm.click()
    assert club.moves_made(url) == 2


@pytest.mark.parametrize("scripts", [True, False])
def test_a_word_tapped_under_an_old_clue_is_not_picked_under_the_new_one(club, scripts):
    url = club.game(deals.SALAD)
    page = club.open("b", url, java_script_enabled=scripts)
    page.route("**/live/*", lambda r: r.continue_() if "pick" in r.request.url else r.abort())
    board = page.evaluate(CARDS)
    club.play(url, NEXT_CLUE)
    page.touchscreen.tap(*middle_of(page, "WHALE"))
    expect(page.get_by_text("The game has moved on since you picked WHALE")).to_be_in_viewport()
    expect(page.get_by_role("heading", name="Your guess: TINY 1")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Guess")).to_have_count(0)
    page.wait_for_load_state()
    assert page.evaluate(CARDS) == board


def test_a_guess_confirmed_before_the_news_arrives_plays_nothing_and_moves_nothing(club):
    url = club.game(deals.SALAD)
    page = club.open("b", url)
    page.route("**/live/*", lambda route: route.abort())
    board = page.evaluate(CARDS)
    club.play(url, NEXT_CLUE)
    guess(page, "WHALE")
    expect(page.get_by_text("Nothing was played")).to_be_in_viewport()
    assert (club.moves_made(url), page.evaluate(CARDS)) == (7, board)


def test_a_position_that_has_only_just_appeared_takes_no_tap(club):
    url = club.game("a salad 3; b RANCH")
    page = club.open("b", url)
    spot = middle_of(page, "Stop here")
    page.evaluate(
        """([x, y]) => document.addEventListener("htmx:afterSwap", () => {
          window.hit = document.elementFromPoint(x, y).tagName })""",
        spot,
    )
    club.play(url, "b DOLL")
    page.evaluate(SET_HIDDEN, False)
    expect(page.get_by_role("heading", name="2 agents found")).to_be_visible()
    assert (middle_of(page, "Stop here"), page.evaluate("hit")) == (spot, "MAIN")
    with page.expect_navigation():
        press(page, "Stop here")
    assert club.moves_made(url) == 4


def test_a_scrolled_board_stays_where_it_is_through_a_whole_turn(club):
    url = club.game(deals.SALAD)
    page = club.open("b", url, height=560)
    page.evaluate("scrollTo(0, 150)")
    board = page.evaluate(CARDS)
    for word in ("ICE CREAM", "PIANO"):
        guess(page, word)
        assert page.evaluate(CARDS) == board
    club.play(url, "b weather 2; a STORM")
    page.evaluate(SET_HIDDEN, False)
    expect(page.locator(".status")).to_contain_text("Alice guessed STORM")
    assert page.evaluate(CARDS) == board


@pytest.mark.parametrize(
    "returning",
    [
        'document.dispatchEvent(new Event("visibilitychange"))',
        'dispatchEvent(new PageTransitionEvent("pageshow", {persisted: true}))',
    ],
)
def test_a_tab_that_comes_back_catches_up_without_waiting_for_a_poll(club, returning):
    url = club.game()
    page = club.open("b", url)
    stop_polling(page)
    club.play(url, deals.SALAD)
    page.evaluate(returning)
    expect(page.get_by_role("heading", name="Your guess: SALAD 3")).to_be_visible()


def test_a_lost_connection_and_its_return_are_both_announced(club):
    url = club.game()
    page = club.open("b", url)
    board = page.evaluate(CARDS)
    page.context.set_offline(True)
    expect(page.get_by_text("Connection lost")).to_be_in_viewport()
    assert page.evaluate(CARDS) == board
    club.play(url, deals.SALAD)
    page.context.set_offline(False)
    expect(page.get_by_text("Connected again")).to_be_in_viewport()
    expect(page.get_by_role("heading", name="Your guess: SALAD 3")).to_be_visible()


def test_no_poll_is_sent_while_a_move_is_on_its_way(club):
    page = club.open("b", club.game(deals.SALAD))
    press(page, "RANCH")
    polls = page.evaluate("""() => {
      let polls = 0;
      document.addEventListener("htmx:beforeSend", () => polls++);
      refresh();
      const before = polls;
      document.querySelector("#guess button").click();
      refresh();
      return [before, polls];
    }""")
    assert polls == [1, 1]


def test_all_that_is_typed_outlives_a_refresh_a_reload_a_move_and_the_end(club):
    url = club.game()
    page = club.open("b", url)
    page.get_by_label("Clue", exact=True).fill("weath")
    page.get_by_label("Number").fill("2")
    page.get_by_text("Note what you mean").click()
    page.get_by_label("STORM").check()
    page.get_by_text("Write to Alice").click()
    note = page.get_by_label("It goes by mail")
    note.fill("Sorry, I was")
    club.play(url, deals.SALAD)
    page.evaluate(SET_HIDDEN, False)
    guess(page, "PIANO")
    page.reload()
    expect(page.get_by_label("Clue", exact=True)).to_have_value("weath")
    expect(page.get_by_label("Number")).to_have_value("2")
    expect(page.get_by_label("STORM")).to_be_checked()
    expect(note).to_have_value("Sorry, I was")

    with page.expect_navigation():
        press(page, "Send")
    expect(note).to_have_value("")
    page.get_by_text("Write to Alice").click()
    note.fill("Do not give")
    club.play(url, "a resign")
    page.evaluate(SET_HIDDEN, False)
    expect(page.get_by_text("The game has ended")).to_be_in_viewport()
    expect(note).to_have_value("Do not give")


def test_going_back_from_a_doubted_clue_keeps_all_of_it_without_javascript(club):
    url = club.game()
    page = club.open("a", url, java_script_enabled=False)
    page.get_by_label("Clue", exact=True).fill("N.A.S.A.")
    page.get_by_label("Number").fill("2")
    page.get_by_text("Note what you mean").click()
    page.get_by_label("MOON").check()
    press(page, "Give clue")
    expect(page.locator(".confirming")).to_have_css("animation-name", "ignore-taps")
    press(page, "No, go back")
    expect(page.get_by_label("Clue", exact=True)).to_have_value("N.A.S.A.")
    expect(page.get_by_label("Number")).to_have_value("2")
    expect(page.get_by_label("MOON")).to_be_checked()
    assert ("MOON" in page.url, club.moves_made(url)) == (False, 0)


def test_the_replay_on_a_phone_keeps_its_step_and_shows_the_bank_beside_the_board(club):
    page = club.open("a", club.url("over"), height=640)
    follow(page, "Sudden death")
    expect(page.locator(".caption")).to_contain_text("Bob stopped there. Sudden death begins.")
    expect(page.get_by_text("Time bank: 0 turns, 0 mistakes")).to_be_in_viewport()
    expect(page.locator(".board")).to_be_in_viewport(ratio=1)
    board = page.evaluate(CARDS)
    press(page, "Next")
    page.wait_for_url("**/?step=4")
    assert page.evaluate(CARDS) == board
    page.reload()
    expect(page.get_by_text("Move 4 of 6")).to_be_visible()


@pytest.mark.parametrize(("side", "code"), [("a", "long"), ("b", "long"), ("a", "longover")])
def test_the_longest_words_are_whole_and_at_least_twelve_pixels_high(club, side, code):
    page = club.open(side, club.url(code))
    expect(page.locator(".word")).to_have_count(25)
    for width in (320, 360, 768, 1200):
        page.set_viewport_size({"width": width, "height": 740})
        assert page.evaluate(UNREADABLE) == [], width


def test_a_clue_that_was_begun_here_and_given_elsewhere_is_no_longer_unsent(club):
    url = club.game()
    page = club.open("a", url)
    page.get_by_label("Clue", exact=True).fill("Salad")
    club.play(url, deals.SALAD)
    page.evaluate(SET_HIDDEN, False)
    expect(page.get_by_role("button", name="Withdraw your clue…")).to_be_attached()
    club.play(url, "b RANCH, stop, weather 1; a STORM, stop")
    page.evaluate(SET_HIDDEN, False)
    expect(page.get_by_label("Clue", exact=True)).to_have_value("")
