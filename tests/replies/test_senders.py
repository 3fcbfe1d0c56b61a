import re

import pytest
from django.utils import timezone

from games.models import Alias, Inbound, Outcome, Player
from games.replies import reply_queue
from tests.support.deals import ALICE, BOB, SALAD
from tests.support.mail import PUBLIC, letter, reply

WORK = "robert@work.example"


def test_a_mail_delivered_three_times_is_played_and_answered_once(office):
    game = office.game(SALAD)
    message = reply(office.latest(BOB), "ranch")
    assert [len(office.send(message)) for _ in range(3)] == [1, 0, 0]
    assert office.played(game, 1) == "RANCH"


def test_a_reply_to_both_from_and_reply_to_is_one_mail(office):
    office.game(SALAD)
    message = reply(office.latest(BOB), "ranch")
    assert (len(office.send(message)), office.send(message, recipient=PUBLIC)) == (1, [])


@pytest.mark.parametrize("kept", ["to", "In_Reply_To", "References", "subject"])
def test_the_token_is_found_in_any_one_place(office, kept):
    game = office.game(SALAD)
    mail = office.latest(BOB)
    token = re.search(r"\+(\w+)@", mail.reply_to)[1]
    places = {
        "to": mail.reply_to.upper(),
        "In_Reply_To": mail["Message-ID"],
        "References": f"<duet.{'a' * 26}@duet.test> {mail['References']} <1@provider.example>",
        "subject": f"Duet [{token}]",
    }
    bare = {"to": PUBLIC, "In_Reply_To": None, "References": None, "subject": "Re: hello"}
    office.reply(mail, "ranch", **bare | {kept: places[kept]})
    assert office.played(game, 1) == "RANCH"


def test_an_unknown_token_is_named_and_changes_nothing(office):
    game = office.game(SALAD)
    answer = office.reply(BOB, "ranch", to=f"play+{'a' * 26}@duet.test")
    assert "don't recognise the address" in answer.prose
    assert (office.played(game, 1), office.outcome()) == ("", Outcome.UNKNOWN_TOKEN)


def test_a_move_with_no_token_is_only_asked_about(office):
    game = office.game(SALAD)
    question = office.write(BOB, "ranch")
    assert (question.to, question.expect, office.played(game, 1)) == (BOB, "yes", "")
    office.reply(question, "yes")
    assert office.played(game, 1) == "RANCH"


def test_a_forged_from_changes_no_setting(office):
    office.game(SALAD)
    assert office.write(BOB, "unsubscribe").expect == "yes"
    assert office.write(BOB, f"address {WORK}").expect != "yes"
    assert (Player.objects.get(email=BOB).silence, office.inbox[WORK]) == ("", [])


def test_an_unknown_address_gets_nothing_until_the_player_vouches_for_it(office):
    game = office.game(SALAD)
    (question,) = office.send(reply(office.latest(BOB), "ranch", sender=WORK))
    assert (question.to, question.expect, office.played(game, 1)) == (BOB, "yes", "")
    assert f"{WORK}. It said: guess RANCH." in question.prose
    answer = office.reply(question, "yes")
    office.reply(answer, "doll", sender=WORK)
    assert (office.played(game, 1), office.inbox[WORK]) == ("RANCH, DOLL", [])


def test_the_unknown_address_cannot_vouch_for_itself_with_the_old_token(office):
    game = office.game(SALAD)
    turn = office.latest(BOB)
    for typed in ("ranch", "yes"):
        office.send(reply(turn, typed, sender=WORK))
    assert (office.played(game, 1), Alias.objects.count()) == ("", 0)


def test_a_player_whose_mail_is_forwarded_can_confirm_from_where_they_read_it(office):
    game = office.game(SALAD)
    (question,) = office.send(reply(office.latest(BOB), "ranch", sender=WORK))
    office.reply(question, "yes", sender=WORK)
    assert office.played(game, 1) == "RANCH"


def test_a_no_adds_no_alias(office):
    game = office.game(SALAD)
    (question,) = office.send(reply(office.latest(BOB), "ranch", sender=WORK))
    office.reply(question, "No, that wasn't me")
    assert (office.played(game, 1), Alias.objects.count()) == ("", 0)


@pytest.mark.parametrize("typed", ["login", f"address {WORK}", "unsubscribe", f"substitute {WORK}"])
def test_an_alias_may_only_move(office, typed):
    office.game(SALAD)
    Alias.objects.create(player=Player.objects.get(email=BOB), email=WORK)
    (answer,) = office.send(reply(office.latest(BOB), typed, sender=WORK))
    assert answer.to == BOB and "can only make moves" in answer.prose


def test_the_partner_can_never_be_an_alias(office):
    game = office.game(SALAD)
    Alias.objects.create(player=Player.objects.get(email=BOB), email=ALICE)
    (notice,) = office.send(reply(office.latest(BOB), "ranch", sender=ALICE))
    assert (notice.to, notice.expect, office.played(game, 1)) == (BOB, "guess", "")


def test_a_sign_in_link_travels_alone(office):
    office.game(SALAD)
    alone = office.reply(BOB, "login")
    mails = [alone, *office.send(reply(office.inbox[BOB][0], "ranch\nlogin"))]
    assert sorted(("/sign-in/" in m.text, "LEMONADE" in m.text) for m in mails) == [
        (False, True),
        (True, False),
        (True, False),
    ]


def test_mail_moves_to_a_new_address_once_that_confirms(office):
    game = office.game(SALAD)
    old = office.latest(BOB)
    office.reply(old, f"address {WORK}")
    request = office.latest(WORK)
    assert "LEMONADE" not in request.text and BOB not in request.text
    office.reply(request, "Yes")
    assert office.reply(old, "ranch", sender=WORK).to == WORK
    assert office.played(game, 1) == "RANCH"


def test_an_unconfirmed_address_learns_nothing_with_its_token(office):
    office.game(SALAD)
    office.reply(BOB, f"address {WORK}")
    request = office.latest(WORK)
    assert office.send(reply(request, "board", sender=BOB)) == []
    office.reply(office.reply(request, "board"), "login")
    assert not any("LEMONADE" in m.text or "sign-in" in m.text for m in office.inbox[WORK])


def test_an_address_with_games_of_its_own_cannot_be_taken(office):
    office.game("a resign")
    office.reply(BOB, f"address {ALICE}")
    assert "already has games" in office.reply(ALICE, "yes").prose
    assert Player.objects.filter(email=BOB).exists()


def test_a_mail_that_crashes_the_reader_is_set_aside_and_the_rest_flow_on(
    office, monkeypatch, time_machine, settings
):
    game, other = office.game(SALAD), office.game(SALAD)
    first, second = office.inbox[BOB]
    parse = reply_queue.parse_reply

    def fragile(inbound):
        return 1 / 0 if b"poison" in bytes(inbound.raw) else parse(inbound)

    monkeypatch.setattr(reply_queue, "parse_reply", fragile)
    time_machine.move_to(timezone.now())
    poison = reply(first, "poison")
    for message in (poison, reply(first, "doll"), reply(second, "ranch")):
        office.send(message)
    assert (office.played(game, 1), office.played(other, 1)) == ("", "RANCH")
    for _ in range(4):
        time_machine.shift(2 * settings.DUET_SWEEP)
        office.work()
    (told,) = [mail for mail in office.inbox[BOB] if mail["In-Reply-To"] == poison["Message-ID"]]
    assert "send your reply again" in told.prose
    assert office.played(game, 1) == "DOLL"
    assert Inbound.objects.values_list("outcome", "tries").earliest("id") == ("set-aside", 3)


def test_a_mail_with_no_from_is_kept_and_answers_nobody(office):
    message = letter(BOB, "play alice@example.org")
    del message["From"]
    assert (office.send(message), office.outcome()) == ([], Outcome.UNKNOWN_SENDER)
