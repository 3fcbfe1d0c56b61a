import pytest
from django.template import loader

from games.models import Game, Invitation, Outbound, Player, Question
from games.teams.requests import Request
from games.teams.terms import Terms
from tests.support import deals
from tests.support.deals import ALICE, BOB, CAROL, DAVE
from tests.support.server import Server
from tests.web import pages
from tests.web.pages import do, prose


def test_a_visitor_is_asked_to_confirm_before_anyone_is_invited(office, client):
    options = {"mission": "cairo", "pack": "simple", "rules": ["phrases"], "teammates": CAROL}
    page = do(client, "/", "start", email=ALICE, partners=f"{BOB} and {DAVE}", **options)
    office.work()
    assert "Check your mail" in page.text
    assert list(office.inbox) == [ALICE]
    wish = Request.from_json(Question.objects.get().asked.request)
    assert wish == Request((BOB, DAVE), (CAROL,), Terms("Cairo", 9, 5, ("phrases",), "simple"))


@pytest.mark.parametrize(
    ("form", "why"),
    [
        ({"partners": "bob"}, "not an email address"),
        ({"partners": ALICE}, "needs a partner"),
        ({"partners": ",".join(f"p{n}@example.org" for n in range(5))}, "at most 4"),
        ({"partners": BOB, "mission": "atlantis"}, "from those offered"),
        ({"partners": BOB, "rules": "cheating"}, "from those offered"),
    ],
)
def test_a_bad_wish_is_refused_with_the_form_kept(db, client, form, why):
    page = do(client, "/", "start", email=ALICE, **form)
    assert why in prose(page)
    assert f'value="{form["partners"]}"' in page.text
    assert not Player.objects.exists()
    assert not Outbound.objects.exists()


def test_a_player_invites_someone_new(visit):
    page = do(visit(ALICE), "/", "start", partners=f'"Builder, Bob" <{BOB}>')
    assert Invitation.objects.get(accepted=None).player.email == BOB
    assert f"You invited {BOB}" in prose(page)


def test_with_a_teammate_the_game_starts_at_once(visit):
    pages.game(deals.WON)
    page = do(visit(ALICE), "/", "start", partners=BOB, mission="easy")
    assert page.request["PATH_INFO"] == pages.url_of(Game.objects.get(turns=11))


def test_the_front_page_leads_to_the_practice_mailbox_only_in_practice(db, client, settings):
    for settings.DUET_PRACTICE in (True, False):
        assert ("/practice/" in client.get("/").text) == settings.DUET_PRACTICE


def test_pages_are_compressed(db, client):
    assert client.get("/", headers={"Accept-Encoding": "gzip"})["Content-Encoding"] == "gzip"


@pytest.mark.parametrize("status", [400, 403, 404, 500])
def test_error_pages_need_no_request(status):
    assert "unofficial fan project" in loader.render_to_string(f"{status}.html")


def test_an_unknown_host_gets_the_friendly_400_page(client):
    page = client.get("/", headers={"Host": "elsewhere.example"})
    assert page.status_code == 400
    assert "does not answer to" in page.text


@pytest.mark.slow
def test_under_https_the_deployment_check_is_clean_and_health_is_still_plain(tmp_path, sink):
    with Server(tmp_path, sink, DUET_URL="https://duet.example.org") as server:
        assert (server.status("/healthz"), server.status("/")) == (200, 200)
        report = server.run("check", "--deploy", "--tag=security", "--fail-level=WARNING")
    assert "no issues (2 silenced)" in report
