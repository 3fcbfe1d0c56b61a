"""A deleted account leaves no name and no address anywhere in the database."""

import re
from datetime import timedelta
from email import message_from_bytes

import pytest
from django.apps import apps
from django.test import Client
from django.utils import timezone

from games.models import Game, Inbound, Invitation, Outbound, Player, Team
from games.outbound import emails
from games.play import talk
from games.teams import leaving
from tests.support.deals import BOB, CAROL, DAVE, SALAD, WON
from tests.support.mail import letter, reply
from tests.web.pages import do

FIRST, SECOND, ALIAS = "zelda@example.org", "quimby@example.net", "xanthe@work.example"
ERIN, FRED = "erin@example.org", "fred@example.org"
PERSON = re.compile("zelda|quimby|xanthe|yolanda|wilhelmina", re.IGNORECASE)


def as_text(model, field, value):
    if value and (model, field) == (Outbound, "copy"):
        email = emails.unpack(value)
        return f"{email.to} {email.subject} {email.body} {emails.html_of(email)}"
    if value and (model, field) == (Inbound, "raw"):
        parts = message_from_bytes(bytes(value)).walk()
        return f"{bytes(value)} {[part.get_payload(decode=True) for part in parts]}"
    return str(value)


def columns_that_name_her():
    return {
        f"{model.__name__}.{field}"
        for model in apps.get_models(include_auto_created=True)
        for row in model._base_manager.values()
        for field, value in row.items()
        if PERSON.search(as_text(model, field, value))
    }


@pytest.fixture
def zelda(office):
    """She has changed her name and her address, played, talked, invited and been invited."""
    office.game(WON, a=[FIRST])
    office.reply(FIRST, "name Yolanda")
    office.reply(BOB, "team Yolanda's Owls")
    office.game(SALAD, a=[FIRST, CAROL])
    office.reply(FIRST, "name Wilhelmina")
    office.reply(FIRST, "whisper is it lunch?")
    office.reply(CAROL, "whisper no")
    office.reply(BOB, f"note Write to {FIRST} about Sunday")
    office.send(letter(FIRST, "games"))
    office.send(letter(ALIAS, "help"))
    office.reply(FIRST, f"address {SECOND}")
    office.reply(SECOND, "yes")
    office.reply(SECOND, "board prague")
    office.send(reply(office.latest(SECOND), "board", sender=ALIAS))
    office.reply(SECOND, "yes")
    office.reply(SECOND, f"play {DAVE}")
    office.reply(office.write(ERIN, f"play {SECOND}"), "yes")
    office.write(FRED, f"play {SECOND}")
    browser = Client()
    browser.force_login(Player.objects.get(email=ERIN))
    do(browser, "/", "start", partners=ALIAS, once="1")
    do(Client(), "/sign-in/", "link", email=SECOND, once="2")
    office.work()
    return Player.objects.get(email=SECOND)


def test_the_whole_database_forgets_her_and_nobody_is_mailed_about_her(office, zelda, time_machine):
    assert len(columns_that_name_her()) > 12
    had = {address: len(mails) for address, mails in office.inbox.items()}
    leaving.delete_account(zelda)
    assert columns_that_name_her() == set()

    office.work()
    time_machine.move_to(timezone.now() + timedelta(days=3))
    office.work()
    since = [m for address, mails in office.inbox.items() for m in mails[had.get(address, 0) :]]
    assert [m.subject for m in since if PERSON.search(f"{m.to} {m.subject} {m.text}")] == []
    assert columns_that_name_her() == set()
    names = set(Team.objects.values_list("name", flat=True))
    assert names == {"A former player's Owls", "A former player, Carol and Bob"}


def test_her_teammates_her_guests_and_her_hosts_are_told(office, zelda):
    invitation = office.latest(DAVE)
    leaving.delete_account(zelda)
    office.work()
    assert office.latest(CAROL).subject.startswith("A player has left your team")
    assert office.latest(DAVE).subject == "An invitation is withdrawn"
    assert "An invitation of yours is closed" in [mail.subject for mail in office.inbox[ERIN]]
    assert office.reply(invitation, "yes").subject == "That invitation has lapsed"


def test_the_others_play_on_and_a_move_that_was_waiting_is_not_lost(office):
    game = office.game(SALAD, a=[FIRST, CAROL])
    turn = office.latest(BOB)
    office.receive(reply(turn, "ranch"))
    leaving.delete_account(Player.objects.get(email=FIRST))
    office.work()
    (question,) = [mail for mail in office.inbox[BOB] if mail.expect == "yes"]
    assert "no copy of" in question.prose
    office.reply(question, "yes")
    assert office.played(game, 1) == "RANCH"


def test_a_namesake_keeps_their_name_and_a_shared_address_its_account(office):
    team = office.game(WON, a=[FIRST], b=["zelda@example.net"]).team
    leaver = Player.objects.get(email=FIRST)
    leaver.aliases.create(email="zelda@example.net")
    leaving.delete_account(leaver)
    team.refresh_from_db()
    assert team.name == "A former player and Zelda"
    assert Player.objects.get(email="zelda@example.net").seats.exists()


def delete(address):
    leaving.delete_account(Player.objects.get(email=address))


@pytest.mark.parametrize("answer", ["", "no"])
def test_a_team_that_she_was_invited_to_found_loses_her_name(office, answer):
    office.game(WON, a=[FIRST], b=[DAVE])
    office.reply(office.write(ERIN, f"play {BOB} {FIRST}"), "yes")
    office.reply(BOB, "yes")
    office.reply(ERIN, "team Erin, Bob & Zelda")
    if answer:
        office.reply(FIRST, answer)
    delete(FIRST)
    assert columns_that_name_her() == set()


def test_an_invitation_to_her_that_was_refused_leaves_no_trace(office):
    office.game(WON, a=[FIRST])
    office.game(WON, a=[ERIN], b=[DAVE])
    office.reply(FIRST, "unsubscribe")
    assert FIRST in office.reply(ERIN, f"play {FIRST}").prose
    delete(FIRST)
    assert columns_that_name_her() == set()


def test_whoever_invited_her_other_address_is_told_and_not_left_waiting(office, time_machine):
    office.game(WON, a=[FIRST])
    Player.objects.get(email=FIRST).aliases.create(email=ALIAS)
    office.reply(office.write(ERIN, f"play {ALIAS}"), "yes")
    had = len(office.inbox[ERIN])
    delete(FIRST)
    time_machine.move_to(timezone.now() + timedelta(days=3))
    office.work()
    assert [m.subject for m in office.inbox[ERIN][had:]] == ["An invitation of yours is closed"]


@pytest.mark.parametrize("lapsed", [False, True])
def test_her_offer_of_a_seat_is_withdrawn(office, lapsed):
    office.game(SALAD, a=[FIRST])
    office.reply(FIRST, f"substitute {DAVE}")
    if lapsed:
        office.reply(office.reply(BOB, "resign"), "yes")
    delete(FIRST)
    office.work()
    assert (office.latest(DAVE).subject == "An invitation is withdrawn") != lapsed
    assert not Invitation.objects.filter(accepted=None).exists()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Anna and Bob", "A former player and Bob"),
        ("A and Bob", "A former player and Bob"),
        ("Just a duo", "Just a duo"),
        ("Bob und A", "Bob und Ex-Mitglied"),
        ("A e Inés", "Alguien que ya no juega e Inés"),
        ("A former player, Anna and Bob", "A former player, a former player and Bob"),
    ],
)
def test_an_initial_in_her_address_is_not_taken_for_every_such_letter(office, before, after):
    office.game(SALAD, a=["a.smith@example.org", CAROL])
    office.reply("a.smith@example.org", "name Anna")
    Team.objects.update(name=before)
    talk.tell(Game.load(Game.objects.get().pk), Player.objects.get(email=BOB), "A fine start")
    delete("a.smith@example.org")
    office.work()
    assert Team.objects.get().name == after
    assert any("Bob: A fine start" in mail.prose for mail in office.inbox[CAROL])
