import base64
import email
import email.policy
import re
from datetime import timedelta

import pytest

from games.models import Game, Inbound, Outbound
from games.outbound import emails
from games.rules.key import Side
from games.rules.moves import Clue, read_move
from games.rules.referee import judge
from tests.support import deals
from tests.support.deals import ALICE, BOB, CAROL, DAVE
from tests.support.post_office import catch_up
from tests.web import pages
from tests.web.pages import do, prose

pytestmark = pytest.mark.usefixtures("practice")


def inbox(address):
    return f"/practice/inbox/?of={address}"


def newest(client, address):
    catch_up()
    return client.get(inbox(address)).context


def answer(client, address, typed):
    do(client, inbox(address), "reply", mail=newest(client, address)["number"], reply=typed)


def test_one_click_starts_a_game_and_the_inbox_fills_by_itself(client):
    page = do(client, "/practice/", "start")
    poll = f"{inbox(ALICE)}&since={page.context['stamp']}"
    assert client.get(poll).status_code == 204
    catch_up()
    page = client.get(poll)
    assert "Your turn to give a clue (Prague with Bob)" in page.text
    assert "Prague with Alice" not in page.text


def test_a_reply_is_a_real_quoted_mail_on_the_real_path(client):
    game = pages.game()
    original = newest(client, ALICE)["email"]
    answer(client, ALICE, "salad 3")
    stored = Inbound.objects.get()
    message = email.message_from_bytes(bytes(stored.raw), policy=email.policy.default)
    assert (stored.sender, stored.game) == (ALICE, game)
    assert message["In-Reply-To"] == original.extra_headers["Message-ID"]
    assert "> Your agents: RANCH" in message.get_content()
    assert newest(client, BOB)["email"].subject.startswith("Your guess: SALAD 3")
    assert re.findall(">(.+?)</a>", newest(client, ALICE)["up_next"]) == [BOB]


def test_a_new_mail_and_an_invitation_can_be_tried(client):
    do(client, "/practice/", "write", sender=CAROL, subject="Hé\nllo", body=f"play {DAVE}")
    answer(client, CAROL, "yes")
    catch_up()
    assert "has not said yes" in prose(do(client, inbox(DAVE), "sign-in"))
    answer(client, DAVE, "yes")
    assert newest(client, DAVE)["email"].extra_headers["X-Duet-Expect"] == "clue"
    assert "Prague" in prose(do(client, inbox(DAVE), "sign-in"))


def test_the_inbox_of_an_address_that_is_being_moved_to_is_shown(client, visit):
    do(visit(ALICE), "/settings/", "address", address=DAVE)
    assert newest(client, DAVE)["email"].subject == "Confirm your new address"


def test_held_news_is_announced_and_can_be_delivered_at_once(client, visit, settings):
    settings.DUET_NEWS_DELAY = timedelta(minutes=10)
    game = pages.game(deals.SALAD)
    catch_up()
    do(visit(BOB), pages.url_of(game), "guess", word="RANCH", seen=1)
    assert "It waits 10 minutes" in prose(client.get(inbox(ALICE)))
    do(client, inbox(ALICE), "hurry")
    assert "+ RANCH / 1 of 15" in newest(client, ALICE)["email"].body


def test_a_mails_html_is_sandboxed_and_its_words_fill_the_reply_box(client):
    pages.game(deals.SALAD)
    number = newest(client, BOB)["number"]
    letter = client.get(f"/practice/mail/{number}/")
    assert "sandbox" in letter["Content-Security-Policy"]
    assert "script" not in letter["Content-Security-Policy"]
    assert "mailto:" not in letter.text
    assert f"mail={number}&amp;reply=guess%20RANCH" in letter.text
    assert ">\nguess RANCH</textarea>" in client.get(f"{inbox(BOB)}&reply=guess%20RANCH").text


def test_the_map_in_a_mail_is_shown_without_loading_anything(client):
    pages.game()
    answer(client, BOB, "map")
    shown = newest(client, BOB)
    letter = client.get(f"/practice/mail/{shown['number']}/")
    (data,) = re.findall(r'<img src="data:image/png;base64,([^"]+)"', letter.text)
    assert base64.b64decode(data) == emails.images_of(shown["email"])[0].get_payload(decode=True)
    assert "img-src data:;" in letter["Content-Security-Policy"]


def test_the_sample_team_is_made_once_and_sends_little_mail(client):
    do(client, "/practice/", "sample")
    page = do(client, "/practice/", "sample")
    assert page.context["chart"].won == 5
    assert [game.status for game in page.context["running"].items] == [
        "Your guess",
        "Waiting for Max",
    ]
    assert len(page.context["notes"].items) == 3
    assert (Game.objects.count(), Outbound.objects.count()) == (8, 4)
    assert all(client.get(pages.url_of(game)).status_code == 200 for game in Game.objects.all())


def test_the_sample_teams_clues_pass_the_referee_and_mean_their_own_agents(client):
    do(client, "/practice/", "sample")
    for game in Game.objects.all():
        duet = Game.load(game.pk).duet
        for move in game.moves.all():
            if isinstance(clue := read_move(move.fields), Clue):
                assert judge(clue.word, duet.position.words) is None
                assert {duet.view(Side(move.side)).mark(word) for word in clue.meant} == {"G"}


def test_the_way_from_one_players_inbox_to_the_others_game_has_a_warning(visit):
    game, browser = pages.game(), visit(ALICE)
    assert "pass the screen before" in prose(browser.get(inbox(BOB)))
    warned = browser.get(pages.url_of(game))
    assert "This would show Alice’s key" in prose(warned)
    assert "RANCH" not in warned.text
    assert "RANCH" in browser.get(warned.context["own_side"]).text
    assert "RANCH" in browser.get(pages.url_of(game)).text


def test_an_inbox_shows_the_newest_mail_again_once_no_reply_is_being_written(client):
    pages.game()
    first = newest(client, ALICE)["number"]
    pages.game(b=(DAVE,))
    second = newest(client, ALICE)["number"]
    held = client.get(f"{inbox(ALICE)}&answering={first}").context
    poll = f"{inbox(ALICE)}&since={held['stamp']}"
    assert client.get(f"{poll}&answering={first}").status_code == 204
    assert (held["number"], client.get(poll).context["number"]) == (first, second)
