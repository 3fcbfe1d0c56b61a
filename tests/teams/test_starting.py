from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Game, Player
from games.text.servers import MailServer, Security
from tests.support.deals import ALICE, BOB, CAROL, DAVE, WON
from tests.support.mail import PUBLIC, letter, reply


def invite(office, body=f"play {BOB}", **headers):
    return office.reply(office.write(ALICE, body, **headers), "yes")


def sides(game):
    return [[seat.player.email for seat in game.seats.filter(side=side)] for side in "ab"]


def test_a_game_starts_after_a_confirmation_and_an_invitation(office):
    confirmation = office.write(ALICE, f"play {BOB}", name="Alice Liddell")
    assert (confirmation.expect, office.inbox[BOB]) == ("yes", [])
    office.reply(confirmation, "yes", name="Alice Liddell")
    invitation = office.latest(BOB)
    assert invitation["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert (invitation.expect, Game.objects.count()) == ("yes", 0)
    first = office.reply(invitation, "Yes I'd love to!", name="Smith, Robert")
    assert first.subject == "Your turn to give a clue (Prague with Alice)"
    assert office.latest(ALICE).subject == "Your turn to give a clue (Prague with Robert)"
    assert (len(office.inbox[ALICE]), len(office.inbox[BOB])) == (3, 2)


@pytest.mark.parametrize(
    ("body", "headers"),
    [
        ("", {"subject": f"Play {BOB}"}),
        ("Shall we?", {"Cc": f"Bob <{BOB}>"}),
        ("Shall we?", {"to": f"{PUBLIC}, {BOB}"}),
        (f"Hi!\n\nPLAY  Bob Smith <{BOB.upper()}>.\n\nThanks,\nAlice\nalice@work.example", {}),
        (f"play with {BOB}", {}),
        (f"play {BOB}<mailto:{BOB}>", {}),
        (f"I would very much like a game with {BOB}, please", {}),
        (BOB, {"subject": "play"}),
    ],
)
def test_a_game_can_be_asked_for_in_many_ways(office, body, headers):
    assert f"Start a game with {BOB}?" in office.write(ALICE, body, **headers).prose


@pytest.mark.parametrize(
    ("options", "terms"),
    [
        ("", ("Prague", 9, 9, [], "standard")),
        ("easy", ("", 11, 11, [], "standard")),
        ("10 turns, simple words", ("", 10, 10, [], "simple")),
        ("8-3", ("", 8, 3, [], "standard")),
        (
            "in Rio with phrases and double",
            ("Rio de Janeiro", 7, 3, ["double", "phrases"], "standard"),
        ),
    ],
)
def test_options_follow_the_address(office, options, terms):
    invite(office, f"play {BOB} {options}")
    office.reply(BOB, "yes")
    game = Game.objects.get()
    assert (game.mission, game.turns, game.mistakes, game.house_rules, game.team.pack) == terms


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (f"play {ALICE}", "needs a partner"),
        ("play bob@@example", "not valid"),
        (f"play {BOB} 99 turns", "from 1 to 25 turns"),
        (f"play {BOB} with {BOB}", "both sides"),
        (f"play {BOB} with " + " ".join(f"p{n}@example.org" for n in range(4)), "at most 4"),
        ("What is this?", "To start a game"),
    ],
)
def test_a_request_that_cannot_be_met_says_why(office, body, cause):
    answer = office.write(ALICE, body)
    assert cause in answer.prose and answer.expect == "nothing"


def test_mail_to_a_new_address_holds_nothing_that_a_stranger_wrote(office):
    spam = {"name": "Cheap Pills", "subject": "Cheap Pills"}
    confirmation = office.write(ALICE, f"play {BOB} cheap pills\nsay cheap pills", **spam)
    office.reply(confirmation, "yes", name="cheap-pills.example")
    for mail in (
        confirmation,
        office.latest(BOB),
        office.write(CAROL, "help\ncheap pills 2", **spam),
    ):
        assert "cheap" not in f"{mail.subject}{mail.text}{mail.html}".lower()


@pytest.mark.parametrize(
    ("name", "shown"), [("Zoë", "Zoë"), ("Buy cheap pills", "Buy"), ("pills.example", ALICE)]
)
def test_an_invitation_names_its_sender_in_one_plain_word(office, name, shown):
    office.game(WON)
    office.reply(ALICE, f"name {name}")
    office.reply(ALICE, f"play {CAROL}")
    invitation = office.latest(CAROL)
    assert invitation.subject == f"{shown} invites you to play Codenames Duet"
    assert ALICE in invitation.prose and "pills" not in invitation.prose


def test_a_word_that_was_left_out_is_named_in_full_once_the_sender_is_proved(office):
    confirmation = office.write(ALICE, f"play {BOB} banana")
    assert 'We left out the word "ba…a"' in confirmation.prose
    assert 'We left out "banana"' in office.reply(confirmation, "yes").prose
    assert 'We left out "banana"' in office.write(ALICE, f"play {CAROL} banana").prose


def test_a_declined_invitation_is_reported(office):
    invite(office)
    office.reply(BOB, "No thanks")
    assert (office.latest(ALICE).subject, Game.objects.count()) == (f"{BOB} has declined", 0)


def test_never_stops_invitations_from_everyone(office):
    invite(office)
    office.reply(BOB, "NEVER")
    refusal = office.reply(office.write(CAROL, f"play {BOB}"), "yes")
    assert "is not taking invitations" in refusal.prose
    assert len(office.inbox[BOB]) == 2


def test_an_unclear_answer_to_an_invitation_is_asked_again(office):
    invite(office)
    again = office.reply(BOB, "Is this safe?")
    assert (again.expect, office.reply(again, "yes").expect) == ("yes", "clue")


def test_someone_is_invited_once_and_once_more_on_request(office, time_machine):
    time_machine.move_to(timezone.now())
    invite(office)
    assert "already invited" in invite(office).prose
    time_machine.shift(timedelta(days=2, seconds=1))
    office.work()
    assert "spam folder" in office.latest(ALICE).prose
    office.reply(ALICE, "yes")
    time_machine.shift(timedelta(days=30))
    office.work()
    assert [mail.expect for mail in office.inbox[BOB]] == ["yes", "yes"]
    assert office.latest(ALICE).subject == "Sent again"
    assert office.reply(office.inbox[BOB][0], "yes").expect == "clue"
    assert "settled already" in office.reply(office.inbox[BOB][1], "yes").prose


def test_nobody_is_told_of_silence_after_an_answer(office, time_machine, settings):
    settings.DUET_REMINDERS = ()
    invite(office)
    office.reply(BOB, "yes")
    time_machine.move_to(timezone.now() + timedelta(days=3))
    office.work()
    assert len(office.inbox[ALICE]) == 3


def test_larger_sides_start_once_each_has_a_player_and_fill_up_later(office):
    invite(office, f"play {CAROL} {DAVE} with {BOB}")
    assert office.reply(BOB, "yes").expect == "nothing"
    office.reply(CAROL, "yes")
    assert office.reply(DAVE, "yes").expect == "clue"
    game = Game.objects.get()
    assert (sides(game), game.team.players.count()) == ([[ALICE, BOB], [CAROL, DAVE]], 4)


def test_a_reply_needs_no_confirmation_and_teammates_no_invitation(office):
    first = office.game(WON)
    assert office.reply(ALICE, f"play {BOB}").expect == office.latest(BOB).expect == "clue"
    assert Game.objects.latest("id").team == first.team
    office.reply(ALICE, f"play {CAROL}")
    assert office.latest(CAROL).expect == "yes"


def test_again_keeps_the_terms_and_asks_if_the_partner_got_there_first(office):
    office.game("a resign", mission="Cairo", house_rules=["double"])
    debrief = office.latest(BOB)
    office.reply(ALICE, "again")
    game = Game.objects.latest("id")
    assert (game.mission, game.house_rules, sides(game)) == ("Cairo", ["double"], [[ALICE], [BOB]])
    question = office.reply(debrief, "Again!")
    assert (question.expect, Game.objects.count()) == ("yes", 2)
    office.reply(question, "yes")
    assert Game.objects.count() == 3


@pytest.mark.parametrize(
    ("starters", "mailbox", "allowed"),
    [
        ({ALICE}, False, True),
        ({"@example.org"}, True, True),
        ({CAROL}, False, False),
        (set(), True, False),
    ],
)
def test_only_listed_people_may_start_games(office, settings, starters, mailbox, allowed):
    settings.DUET_STARTERS = starters
    settings.IMAP_URL = MailServer("127.0.0.1", 1, Security.NONE) if mailbox else None
    assert (office.write(ALICE, f"play {BOB}").expect == "yes") == allowed


def test_an_invitation_can_be_accepted_from_the_address_that_it_was_forwarded_to(office):
    invite(office)
    (question,) = office.send(reply(office.latest(BOB), "yes", sender="rob@home.example"))
    assert office.reply(question, "yes", sender="rob@home.example").expect == "clue"


def test_the_games_own_address_cannot_be_invited(office):
    office.game(WON)
    office.send(letter(ALICE, "play play+x@duet.test"))
    office.reply(office.inbox[ALICE][0], "play play+x@duet.test")
    assert Player.objects.count() == 2
