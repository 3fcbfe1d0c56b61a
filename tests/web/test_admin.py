import pytest
from django.utils.html import escape

from games.accounts import signin
from games.models import Alias, Game, Inbound, Outbound
from games.web.admin import SEALED
from tests.support import deals
from tests.support.deals import ALICE, BOB, CAROL, DAVE
from tests.support.mail import letter, reply
from tests.web import pages

INBOUND = "/admin/games/inbound/"
MODELS = {"inbound": Inbound, "outbound": Outbound, "game": Game}


@pytest.fixture
def host(visit):
    return visit("host@example.org", operator=True)


def detail(host, number):
    return host.get(f"{INBOUND}{number}/change/").text


def found(host, url, **query):
    return len(host.get(url, query).context["cl"].result_list)


def test_operators_sign_in_by_link(db, client, host):
    assert client.get("/admin/login/")["Location"] == "/sign-in/?next=%2Fadmin%2F"
    assert host.get("/admin/login/")["Location"] == "/admin/"


def test_inbound_mail_is_searched_by_sender_and_filtered_by_outcome(office, host):
    game = office.game()
    office.receive(reply(office.latest(ALICE), "salad 3"))
    Inbound.objects.filter(pk=office.receive(letter(DAVE, "hello"))).update(outcome="refused")
    searches = (ALICE.upper(), "alice", "@example.org", game.code, "ali", CAROL)
    assert [found(host, INBOUND, q=term) for term in searches] == [1, 1, 2, 1, 0, 0]
    assert found(host, INBOUND, outcome__exact="refused") == 1
    assert found(host, "/admin/games/game/", q=BOB, state="clue") == 1
    assert found(host, "/admin/games/outbound/", q=BOB, state__exact="sent") == 1
    assert found(host, "/admin/games/player/", q="bob", consented__exact=1) == 1


def test_nothing_of_a_running_game_shows_anywhere(office, host):
    office.game("a salad 3")
    office.receive(reply(office.latest(BOB), "ranch, doll"))
    Inbound.objects.update(detail="guess RANCH")
    Outbound.objects.update(error=f"550 no such user play+{Inbound.objects.get().token}@duet.test")
    secrets = ["ranch", "salad", deals.KEY.a.lower(), *(m.token for m in Outbound.objects.all())]
    for name, model in MODELS.items():
        for rest in ("", *(f"{row.pk}/change/" for row in model.objects.all())):
            page = host.get(f"/admin/games/{name}/{rest}")
            assert page.status_code == 200
            assert [secret for secret in secrets if secret in page.text.lower()] == []
        assert found(host, f"/admin/games/{name}/", q="ranch") == 0


@pytest.mark.parametrize(
    "url",
    [
        "game/?deal__key_a__startswith=G",
        "inbound/?detail__contains=RANCH",
        "inbound/?game__deal__key_b__gt=G",
        "inbound/?token__startswith=a",
        "outbound/?token__lt=m",
        "player/?seats__game__deal__key_a__startswith=G",
        "outbound/1/change/?_to_field=token",
    ],
)
def test_no_hidden_column_can_be_asked_about(host, url):
    assert host.get(f"/admin/games/{url}").status_code == 400


def test_the_order_is_fixed_and_nothing_can_be_changed(host):
    games = [pages.game(), pages.game(deals.WON)]
    listed = host.get("/admin/games/game/", {"o": "3"}).context["cl"].result_list
    assert list(listed) == games[::-1]
    url = f"/admin/games/game/{games[0].pk}/"
    assert host.post(f"{url}change/", {"state": "won"}).status_code == 403
    assert {host.get(url + rest).status_code for rest in ("history/", "delete/")} == {404}


@pytest.mark.parametrize("encoding", ["base64", "quoted-printable"])
def test_a_finished_games_mail_is_shown_without_tokens_or_links(office, host, encoding):
    office.game(deals.WON)
    link = signin.new_link(pages.player(ALICE))
    secret, token = link.split("/")[-2], Outbound.objects.get(to=ALICE).token
    mail = reply(office.latest(ALICE), "", subject=f"Duet [{token}]")
    wrapped = f"{link[:-14]}\n> {link[-14:]}"
    mail.set_content(f"<b>again</b>\n{link}\n{wrapped}\n%5B{token}%5D", cte=encoding)
    page = detail(host, office.receive(mail))
    assert escape("<b>again</b>") in page
    assert [part for part in (secret[:13], secret[13:], token) if part in page] == []


def test_a_mail_stays_sealed_while_it_could_be_quoting_a_running_game(office, host):
    office.game(deals.WON)
    debriefs = {address: office.latest(address) for address in (ALICE, BOB)}
    office.game(a=(ALICE,), b=(CAROL,))
    Alias.objects.create(player=pages.player(CAROL), email=DAVE)
    sealed = [
        letter("carol+x@example.org", "from a form of her address"),
        letter("work@example.org", "Whale\nBill\nLemonade"),
        letter(CAROL, "no game is known"),
        letter("work@example.org", "My agents: RANCH, DOLL, ICE CREAM"),
        reply(debriefs[ALICE], "she is in a running game"),
        reply(debriefs[ALICE], "from her other address", sender="work@example.org"),
        reply(debriefs[BOB], "from an alias of someone who is", sender=DAVE),
    ]
    assert all(SEALED in detail(host, office.receive(mail)) for mail in sealed)
    assert "good game" in detail(host, office.receive(reply(debriefs[BOB], "good game")))
