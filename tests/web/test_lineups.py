"""The lineup, invitations and notes, on the site."""

import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from games.models import Game, Invitation, Note, Question, Team
from games.teams import leaving, packs, roster
from games.web.team import views as team_views
from tests.support import deals
from tests.support.deals import ALICE, BOB, CAROL, DAVE, WON
from tests.web import pages
from tests.web.pages import do, prose


def seated(game):
    return [[seat.player.email for seat in game.seats.filter(side=side)] for side in "ab"]


def shown_lineup(response):
    return re.search(r'name="lineup" value="([^"]*)"', response.text)[1]


def arrange(browser, game, shown=None, **sides):
    url = pages.team_url(game, "settings/")
    fields = {f"side-{pages.player(f'{name}@example.org').pk}": s for name, s in sides.items()}
    return do(browser, url, "lineup", lineup=shown or shown_lineup(browser.get(url)), **fields)


def test_members_change_the_lineup_and_the_next_game_follows_it(office, visit):
    game = office.game(WON, b=[BOB, CAROL])
    arrange(visit(BOB), game, alice="", bob="b", carol="a")
    office.work()
    assert office.latest(ALICE).subject == "Bob has changed your team's lineup"
    dashboard = prose(visit(ALICE).get(pages.team_url(game)))
    assert "Lineup: Carol on one side, and Bob on the other" in dashboard
    mission = pages.team_url(game, "play/cairo/")
    assert "You are sitting out" in prose(visit(ALICE).get(mission))
    assert "Change it to play" in prose(do(visit(ALICE), mission, "start"))
    do(visit(CAROL), mission, "start")
    assert seated(Game.objects.latest("id")) == [[CAROL], [BOB]]


def test_a_lineup_needs_both_sides_and_a_stale_page_changes_nothing(visit):
    game, alice = pages.game(WON, b=[BOB, CAROL]), visit(ALICE)
    old = shown_lineup(alice.get(pages.team_url(game, "settings/")))
    assert "on each side" in prose(arrange(alice, game, alice="a", bob="a", carol=""))
    arrange(visit(BOB), game, alice="a", bob="b", carol="")
    stale = arrange(alice, game, old, alice="b", bob="a", carol="a")
    assert "The lineup has changed" in prose(stale)
    chosen = re.findall(r'(?s)<label>(\w+) <select.*?value="(\w*)" selected', stale.text)
    assert dict(chosen) == {"Alice": "a", "Bob": "b", "Carol": ""}


def test_a_mission_starts_only_with_the_people_and_the_words_that_its_page_showed(visit):
    game, alice = pages.game(WON, b=[BOB, CAROL]), visit(ALICE)
    url = pages.team_url(game, "play/cairo/")
    page = alice.get(url)
    assert "Alice with Bob Carol" in prose(page) and "Everyday words" in prose(page)
    packs.choose(game.team, "simple")
    assert "words have changed" in prose(pages.confirm(alice, page))
    page = alice.get(url)
    arrange(visit(BOB), game, alice="a", bob="b", carol="")
    assert "lineup has changed" in prose(pages.confirm(alice, page))
    assert Game.objects.count() == 1


def test_a_team_whose_partner_has_left_goes_on_with_somebody_new(office, visit):
    game, alice = office.game(WON), visit(ALICE)
    leaving.delete_account(pages.player(BOB))
    cairo = pages.team_url(game, "play/cairo/")
    assert "invite somebody to the team" in prose(do(alice, cairo, "start"))
    do(alice, pages.team_url(game, "settings/"), "invite", guest=DAVE, where="across")
    office.work()
    office.reply(DAVE, "yes")
    do(alice, cairo, "start")
    started = Game.objects.latest("id")
    assert (started.team, started.city, seated(started)) == (game.team, "Cairo", [[ALICE], [DAVE]])


def invite(office, visit):
    alice, bob = visit(ALICE), visit(BOB)
    do(alice, "/", "start", partners=BOB, mission="easy")
    office.work()
    return alice, bob, Invitation.objects.get(accepted=None).pk


def test_an_invitation_is_accepted_on_the_home_page(office, visit):
    alice, bob, number = invite(office, visit)
    invitation = office.latest(BOB)
    assert f"You invited {BOB} to play a game, with 11 turns" in prose(alice.get("/"))
    assert f"{ALICE} invites you to play a game" in prose(bob.get("/"))
    page = do(bob, "/", "accept", invitation=number)
    assert page.redirect_chain[-1][0] == pages.url_of(Game.objects.get())
    office.work()
    assert office.latest(ALICE).expect == office.latest(BOB).expect == "clue"
    assert "Invitations" not in prose(bob.get("/")) + prose(alice.get("/"))
    assert "answered already" in prose(do(bob, "/", "decline", invitation=number))
    assert "settled already" in office.reply(invitation, "yes").prose


def test_an_invitation_is_declined_on_the_home_page(office, visit):
    _, bob, number = invite(office, visit)
    do(bob, "/", "decline", invitation=number)
    office.work()
    assert office.latest(ALICE).subject == f"{BOB} has declined"


def test_an_invitation_is_cancelled_by_its_sender_alone_and_can_be_sent_again(
    office, visit, client
):
    alice, bob, number = invite(office, visit)
    for browser, action in ((bob, "cancel"), (alice, "accept"), (visit(CAROL), "decline")):
        assert do(browser, "/", action, invitation=number).status_code == 404
    assert client.post("/", {"do": "accept", "invitation": number})["Location"] == "/sign-in/"
    do(alice, "/", "cancel", invitation=number)
    office.work()
    assert office.latest(BOB).subject == "An invitation is withdrawn"
    assert "has been withdrawn" in prose(do(bob, "/", "accept", invitation=number))
    assert "We have invited" in prose(do(alice, "/", "start", partners=BOB))


def test_a_lapsed_invitation_says_so_on_the_home_page_until_it_is_dismissed(office, visit):
    office.game(deals.SALAD)
    dave = visit(DAVE)
    office.reply(BOB, f"substitute {DAVE}")
    office.reply(office.reply(ALICE, "resign"), "yes")
    page = prose(dave.get("/"))
    assert "This has lapsed. The game that the invitation was for is over" in page
    assert "Accept" not in page
    do(dave, "/", "decline", invitation=Invitation.objects.get().pk)
    assert "lapsed" not in prose(dave.get("/")) + prose(visit(BOB).get("/"))


def test_a_note_is_deleted_by_its_author_after_a_question(visit):
    url, alice, bob = pages.team_url(pages.game(WON)), visit(ALICE), visit(BOB)
    do(alice, url, "note", note="A slip")
    number = Note.objects.get().pk
    assert "Delete…" in alice.get(url).text and "Delete…" not in bob.get(url).text
    assert "Only its author" in prose(do(bob, url, "delete-note", number=number, confirmed="yes"))
    asked = do(alice, url, "delete-note", number=number)
    assert Note.objects.exists()
    assert "The note is deleted" in prose(pages.confirm(alice, asked))
    assert not Note.objects.exists()


def test_asking_to_delete_a_sealed_note_does_not_show_it(visit):
    url = pages.team_url(pages.game(deals.SALAD))
    do(visit(ALICE), url, "note", note="xylophone")
    assert "xylophone" not in do(visit(BOB), url, "delete-note", number=Note.objects.get().pk).text


def test_imported_games_show_the_days_on_which_they_were_played(visit):
    for script, month in ((WON, "03"), (deals.SALAD, "04")):
        record = deals.record(script)
        for move in record["moves"]:
            move["at"] = f"2021-{month}-05T12:00:00Z"
        game = pages.load(record)
    page = prose(visit(ALICE).get(pages.team_url(game)))
    assert "5 Mar 2021" in page and "· 5 Apr" in page
    assert game.created_at.year == 2021 < game.active_at.year


@pytest.mark.parametrize("action", ["accept", "start"])
def test_a_yes_on_the_site_makes_an_account_as_one_by_mail_does(office, client, action):
    office.reply(office.write(ALICE, f"play {BOB}"), "yes")
    client.post(re.search(r"/sign-in/\w+/", office.reply(BOB, "login").text)[0])
    do(client, "/", action, invitation=Invitation.objects.get(accepted=None).pk, partners=CAROL)
    do(client, "/sign-in/", "link", email=BOB)
    office.work()
    assert sum("/sign-in/" in mail.text for mail in office.inbox[BOB]) == 2


def test_the_last_member_can_take_a_side_and_namesakes_are_told_apart(visit):
    game, carol = pages.game(WON, b=["alice@example.net", CAROL]), visit(CAROL)
    url = pages.team_url(game, "settings/")
    assert "Alice (alice@example.net)" in prose(carol.get(url))
    game.team.places.filter(player__email=CAROL).delete()
    for address in (ALICE, "alice@example.net"):
        leaving.delete_account(pages.player(address))
    arrange(carol, game, carol="b")
    assert "We have invited" in prose(do(carol, url, "invite", guest=DAVE))


def merge(office):
    """Carol says no to a game that has begun, so its team joins that of Alice and Bob."""
    office.reply(CAROL, "no")
    assert Team.objects.count() == 1


@pytest.fixture
def trios_game(office):
    office.game(WON)
    office.reply(ALICE, f"play {BOB} {CAROL}")
    office.reply(BOB, "yes")
    return Game.objects.select_related("team").latest("id")


def test_links_to_a_team_still_work_after_it_has_joined_another(office, visit, trios_game):
    merge(office)
    for page in ("", "settings/", "words/", "play/cairo/"):
        url = pages.team_url(trios_game, page)
        assert (visit(ALICE).get(url).status_code, visit(CAROL).get(url).status_code) == (200, 404)
    assert visit(ALICE).get(f"/teams/{trios_game.team.code[:-1]}/").status_code == 404


def test_a_word_list_that_was_asked_about_before_a_merger_is_saved_after_it(office, trios_game):
    question = office.reply(ALICE, "words: " + ", ".join(deals.WORDS))
    assert trios_game.team.code in str(Question.objects.latest("id").details)
    merge(office)
    office.reply(question, "yes")
    assert Team.objects.get().word_list.words == list(deals.WORDS)


def test_a_start_that_loses_its_team_to_a_merger_says_so(office, visit, trios_game, monkeypatch):
    def found_just_before_the_merger(player, code):
        monkeypatch.undo()
        merge(office)
        return trios_game.team

    monkeypatch.setattr(team_views, "team_of", found_just_before_the_merger)
    answer = do(visit(ALICE), pages.team_url(trios_game, "play/cairo/"), "start")
    assert "so nothing was done" in prose(answer)
    assert (answer.status_code, Game.objects.count()) == (200, 2)


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite locks no rows")
@pytest.mark.django_db(transaction=True)
def test_a_form_that_loses_a_deadlock_says_so_and_keeps_what_was_typed(visit, monkeypatch):
    game, rename = pages.game(WON), roster.rename
    both_hold_one = threading.Barrier(2, timeout=60)

    def rival():
        try:
            with transaction.atomic():
                connection.cursor().execute("SET LOCAL deadlock_timeout TO '10min'")
                Game.lock(game.pk)
                both_hold_one.wait()
                roster.lock(game.team)
        finally:
            connection.close()

    def rename_and_lock_the_game(team, name):
        rename(team, name)
        both_hold_one.wait()
        while not is_anybody_waiting():
            time.sleep(0.01)
        Game.lock(game.pk)

    def is_anybody_waiting():
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
            return cursor.fetchone()

    monkeypatch.setattr(roster, "rename", rename_and_lock_the_game)
    alice = visit(ALICE)
    with ThreadPoolExecutor() as pool:
        won = pool.submit(rival)
        answer = do(alice, pages.team_url(game, "settings/"), "rename", name="Owls", once="ticket")
    won.result()
    assert "so nothing was done" in prose(answer) and 'value="Owls"' in answer.text
    assert Team.objects.get().name == game.team.name
