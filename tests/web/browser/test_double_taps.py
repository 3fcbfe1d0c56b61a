"""Every form is tapped twice on a slow link. It acts once, and says nothing that is false."""

import sqlite3
from collections import Counter
from contextlib import closing, contextmanager
from unittest.mock import ANY
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from games.web.account.forms import SETTINGS_FORMS
from games.web.game.forms import GAME_FORMS
from games.web.invitations import INVITATION_FORMS
from games.web.practice.forms import INBOX_FORMS, LOBBY_FORMS
from games.web.team import forms as team_forms
from games.web.words.forms import WORDS_FORMS
from tests.support import deals
from tests.support.deals import ALICE, BOB, CAROL, DAVE
from tests.support.server import Server
from tests.web.browser.visiting import press, sign_in

LATENCY, BETWEEN_TAPS = 300, 120  # milliseconds
COUNTED = ("game", "move", "note", "remark", "talk", "proposal", "map", "inbound", "wordlist")


class Tapper:
    def __init__(self, page, server):
        self.page, self.server, self.repeated = page, server, set()
        page.set_viewport_size({"width": 360, "height": 740})
        self.devtools = page.context.new_cdp_session(page)
        self.devtools.send("Network.enable")

    def query(self, sql):
        with closing(sqlite3.connect(self.server.folder / "data" / "duet.sqlite3")) as database:
            return database.execute(sql).fetchone()[0]

    def run(self, sql):
        with closing(sqlite3.connect(self.server.folder / "data" / "duet.sqlite3")) as database:
            database.executescript(sql)

    def open(self, path):
        self.page.goto(self.server.url + path)
        for details in self.page.locator("details").all():
            details.evaluate("details => details.open = true")

    def fill(self, label, text):
        self.page.get_by_label(label).first.fill(text)

    def rows(self):
        return Counter({t: self.query(f"SELECT count(*) FROM games_{t}") for t in COUNTED})

    @contextmanager
    def slowly(self, latency):
        link = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
        self.devtools.send("Network.emulateNetworkConditions", link | {"latency": latency})
        yield
        self.devtools.send("Network.emulateNetworkConditions", link | {"latency": 0})

    def twice(self, name, says="", **added):
        """The page then says `says` and no more, and the tables have gained `added` rows."""
        page, posts, before = self.page, [], self.rows()
        button = page.get_by_role("button", name=name, exact=True).first
        button.hover()
        self.repeated.add(button.evaluate("b => new FormData(b.form, b).get('do')"))

        def note(request):
            if request.method == "POST":
                posts.append(request)

        page.on("request", note)
        with self.slowly(LATENCY), page.expect_event("load"):
            # The page times the second tap, since Playwright's own input waits for a busy machine.
            button.evaluate(
                "(b, wait) => b.addEventListener('click', () => setTimeout(() => b.click(), wait),"
                " {once: true})",
                BETWEEN_TAPS,
            )
            page.mouse.down()
            page.mouse.up()
        page.remove_listener("request", note)

        assert len(posts) == 2, name
        self.repeated.add(urlsplit(posts[0].url).path.split("/")[1])
        flashes = page.locator(".flash[role]:visible")
        expect(flashes).to_have_count(1 if says else 0)
        if says:
            expect(flashes).to_contain_text(says)
        after = self.rows()
        assert {t: after[t] - before[t] for t in COUNTED if after[t] != before[t]} == added, name

    def shows(self, heading):
        expect(self.page.get_by_role("heading", name=heading).first).to_be_visible()


@pytest.fixture
def tap(page, tmp_path):
    with Server(tmp_path, DUET_NEWS_DELAY="10m") as server:
        server.load(
            deals.record(game="clue", a=(ALICE, CAROL)),
            deals.record(deals.SALAD, game="guess", a=(BOB,), b=(ALICE, CAROL)),
        )
        yield Tapper(page, server)


def test_every_form_of_a_game(tap):
    sign_in(tap.page, tap.server, ALICE)
    tap.open("/games/clue/")
    tap.page.get_by_label("Clue", exact=True).fill("salad")
    tap.fill("Number", "3")
    tap.twice("Give clue", move=1)
    for label, button, says, added in (
        ("It goes by mail, now", "Send", "has gone to Bob", {"talk": 1}),
        ("Nobody sees it until then", "Seal it", "is sealed", {"remark": 1}),
        ("They get it by mail, now", "Whisper", "Whispered to Carol", {"talk": 1}),
        ("The substitute’s address", "Invite", f"We have asked {DAVE}", {"proposal": 1}),
    ):
        tap.open("/games/clue/")
        tap.fill(label, DAVE if button == "Invite" else "Good luck")
        tap.twice(button, says, **added)
    tap.open("/games/clue/")
    tap.twice("In place of Bob", "We have asked Bob")
    tap.twice("Send a nudge", "We have reminded Bob")
    tap.twice("Withdraw your clue…")
    tap.twice("Yes, withdraw your clue", move=1)

    tap.open("/games/guess/")
    press(tap.page, "RANCH")
    tap.twice("Guess RANCH", move=1)
    tap.twice("Call a foul…")
    tap.twice("Yes, call a foul", move=1)
    tap.twice("Stop here", move=1)
    tap.twice("Resign…")
    tap.twice("Yes, resign the game", move=1)
    assert tap.repeated >= set(GAME_FORMS)


def test_every_form_of_a_team(tap):
    sign_in(tap.page, tap.server, ALICE)
    team = f"/teams/{tap.query('SELECT code FROM games_team')}/"
    tap.open(team)
    tap.fill("Add a note", "Small clues")
    tap.twice("Save note", "Your note is saved", note=1)
    tap.twice("Delete…")
    tap.twice("Yes, delete it", "The note is deleted", note=-1)
    tap.open(f"{team}play/cairo/")
    tap.twice("Play Cairo for fun")
    tap.twice("Yes, start another", "still locked", game=1)

    tap.open(f"{team}settings/")
    tap.page.get_by_label("Carol").select_option("")
    tap.twice("Save lineup", "is for Bob on one side, and Alice on the other")
    tap.fill("Invite somebody new", DAVE)
    tap.twice("Invite", f"We have invited {DAVE}", proposal=1)
    tap.fill("Your team is called", "Owls")
    tap.twice("Rename", "now called Owls")
    tap.twice("Start a fresh map…")
    tap.twice("Yes, start afresh", "sets out from Prague again", map=1)

    tap.open(f"{team}words/")
    tap.fill("Paste the words", ", ".join(deals.WORDS))
    tap.twice("Read the list")
    tap.twice("Save and use these words", "these 25 words", wordlist=1)
    tap.page.get_by_label("Simple words").check()
    tap.twice("Use this pack", "simple pack")

    tap.server.load(deals.record(game="solo", b=["computer"]))
    tap.open(f"/teams/{tap.query('SELECT code FROM games_team ORDER BY id DESC')}/settings/")
    tap.page.get_by_label("How it plays for this team").select_option("Boldly")
    tap.twice("Save", "now plays boldly")
    assert tap.repeated >= {*team_forms.DASHBOARD_FORMS, *team_forms.SETTINGS_FORMS, "start"}
    assert tap.repeated >= set(WORDS_FORMS)


def test_every_form_of_the_home_page(tap):
    def invite_dave():
        tap.open("/")
        tap.fill("Your partner’s address", DAVE)
        tap.twice("Start a game", f"We have invited {DAVE}", proposal=1)

    tap.server.run("newgame", DAVE, "erin@example.org")
    sign_in(tap.page, tap.server, ALICE)
    tap.fill("Your partner’s address", BOB)
    tap.twice("Start a game", game=1, proposal=1, map=1)
    invite_dave()
    tap.twice("Cancel invitation", "can no longer accept it")
    invite_dave()
    sign_in(tap.page, tap.server, BOB)
    invite_dave()
    sign_in(tap.page, tap.server, DAVE)
    tap.twice("Decline", "We have told")
    tap.twice("Accept", game=1, map=1)
    assert tap.repeated >= {*INVITATION_FORMS, "start"}


def test_the_forms_of_a_club(tap):
    sign_in(tap.page, tap.server, ALICE)
    tap.fill("A new club's name", "The Owls")
    tap.twice("Found the club", "The Owls is founded")
    club = urlsplit(tap.page.url).path
    tap.open(f"{club}settings/")
    tap.twice("Replace the code", "no longer works")
    tap.fill("Or paste the addresses", BOB)
    tap.twice("Invite", "We are inviting 1 person")
    tap.fill("Turns in a game", "11")
    tap.page.get_by_label("Phrases").check()
    tap.twice("Save the settings", "Games have 11 turns")
    sign_in(tap.page, tap.server, BOB)
    tap.twice("Join the club", "Welcome to The Owls")
    sign_in(tap.page, tap.server, ALICE)
    tap.open(club)
    tap.twice("Deal a round now", "Round 1 closes", game=1)
    tap.twice("Pause the club", "is paused")
    tap.twice("Sit out", "You are sitting out")
    tap.twice("Leave the club…")
    tap.twice("Leave the club", "You have left")
    assert tap.query("SELECT house_rules FROM games_club") == '["phrases"]'


def test_every_form_of_an_account(tap):
    tap.open("/")
    tap.fill("Your email address", DAVE)
    tap.fill("Your partner’s address", BOB)
    tap.twice("Start a game")
    assert tap.query("SELECT count(*) FROM games_question") == 1
    tap.open("/sign-in/")
    tap.fill("Your email address", ALICE)
    tap.twice("Mail me a link")
    assert tap.query("SELECT count(*) FROM games_signin") == 1
    tap.page.goto(tap.server.run("login", ALICE).strip())
    tap.twice("Sign in")
    tap.shows("Your games")
    tap.twice("Sign out", "You are signed out")

    sign_in(tap.page, tap.server, ALICE)
    tap.run(
        "UPDATE games_player SET refuses_invitations = 1;"
        "INSERT INTO games_alias (player_id, email) SELECT id, 'x' || email FROM games_player"
    )
    tap.open("/settings/")
    tap.fill("The name that partners see", "Ali")
    tap.twice("Save name, language and times", "now see you as Ali")
    tap.fill("Move to a new address", "ali@example.net")
    tap.twice("Move", "We have written to ali@example.net")
    assert tap.query("SELECT count(*) FROM games_question") == 2
    tap.twice("Cancel the move", "Your mail stays at")
    tap.fill("Pause reminders until", "2099-01-01")
    tap.twice("Mark me away", "You are away until")
    tap.twice("I am back", "no longer marked as away")
    tap.twice("Use large print", "now comes in large print")
    tap.twice("Send one a day", "It comes at 9:00")
    tap.twice(f"Remove x{ALICE}", "asked about again")
    tap.twice("Unsubscribe", "no more mail")
    tap.twice("Resume mail", "on again")
    tap.twice("Allow invitations", "can invite you again")
    tap.twice("Delete my account…")
    tap.twice("Delete my account", "Your account is deleted")
    assert tap.repeated >= {*SETTINGS_FORMS, "link", "sign-in", "sign-out"} - {"name"}


def test_every_form_of_the_practice_mailbox(tap):
    tap.open("/practice/")
    tap.twice("Start a practice game", game=1, map=1)
    tap.fill("Your reply", "games")
    tap.twice("Send reply", inbound=1)
    tap.twice("Use the site as this player")
    tap.open("/games/guess/")
    press(tap.page, "RANCH")
    tap.twice("Guess RANCH", move=1)
    tap.open(f"/practice/inbox/?of={BOB}")
    tap.twice("Deliver it now")
    tap.open("/practice/")
    tap.twice("Send mail", inbound=1)
    tap.open("/practice/")
    tap.twice("Play with the computer", game=1, map=1)
    tap.open("/practice/")
    press(tap.page, "Open the sample team")
    tap.shows("The Night Owls")
    tap.open("/practice/")
    press(tap.page, "Sign out")
    tap.open("/practice/")
    tap.twice("Open the sample team")
    tap.shows("The Night Owls")
    tap.open("/practice/")
    tap.twice("Open the sample club", game=9, move=ANY)
    assert tap.repeated >= {*LOBBY_FORMS, *INBOX_FORMS}


def test_on_a_quick_link_the_second_tap_presses_nothing_on_the_next_page(tap):
    """The clock stands still, so the next page always comes within the double tap."""
    page = tap.page
    sign_in(page, tap.server, ALICE)
    page.clock.install(time="2030-01-01")
    page.clock.pause_at("2030-01-02")
    tap.open("/sign-in/")
    page.get_by_role("link", name="Settings").hover()
    with page.expect_navigation():
        page.mouse.down()
        page.mouse.up()
    box = page.get_by_role("link", name="Settings").bounding_box()
    spot = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
    under_finger = "([x, y]) => document.elementFromPoint(x, y).closest('a, button') !== null"
    assert not page.evaluate(under_finger, spot)
    page.clock.run_for(700)
    assert page.evaluate(under_finger, spot)


def test_what_was_typed_into_one_form_outlives_the_sending_of_another(tap):
    sign_in(tap.page, tap.server, ALICE)
    tap.open("/settings/")
    tap.fill("The name that partners see", "Ali")
    press(tap.page, "Use large print")
    expect(tap.page.get_by_role("button", name="Use normal print")).to_be_visible()
    expect(tap.page.get_by_label("The name that partners see")).to_have_value("Ali")
