from datetime import timedelta

import pytest
from django.utils import timezone

from games.inbound.lines import MOST_LINES, from_html, from_text
from games.models import Inbound, Outbound, Outcome, Player, Question
from games.workers import housekeeping
from tests.support.deals import ALICE, BOB, CAROL, SALAD
from tests.support.heavy_mail import HEAVY, around, nested, side_by_side
from tests.support.mail import letter, reply


def test_a_sender_is_told_once_and_then_only_moves_are_answered(office, settings, time_machine):
    time_machine.move_to(timezone.now())
    settings.DUET_MAX_ANSWERS = 3
    game = office.game(SALAD)
    turn = office.latest(BOB)
    answers = [office.send(reply(turn, "hello there, my friend")) for _ in range(6)]
    assert [sum(mail.to == BOB for mail in mails) for mails in answers] == [1, 1, 1, 1, 0, 0]
    assert "at most 3 times an hour" in answers[3][0].prose
    assert office.reply(turn, "ranch").expect == "guess"
    assert office.played(game, 1) == "RANCH"
    time_machine.shift(timedelta(minutes=61))
    assert office.reply(turn, "board")


def test_forged_mail_does_not_use_up_a_players_answers(office, settings):
    settings.DUET_MAX_ANSWERS = 2
    office.game(SALAD)
    turn = office.latest(BOB)
    for number in range(5):
        office.send(letter(BOB, "help"))
        office.send(reply(turn, "ranch", sender=f"stranger{number}@example.org"))
    assert office.reply(turn, "board").expect == "guess"


def test_a_robot_that_answers_everything_is_left_in_silence(office, settings):
    settings.DUET_MAX_ANSWERS = 5
    office.game(SALAD)
    unanswered = [office.latest(BOB)]
    for _ in range(20):
        unanswered = [
            m for mail in unanswered for m in office.send(reply(mail, "Noted by the desk."))
        ]
    assert (unanswered, len(office.inbox[BOB])) == ([], 7)


def test_an_address_that_has_not_said_yes_gets_three_mails_a_day_with_its_variants(office):
    mails = [m for n in range(5) for m in office.send(letter(f"carol+{n}@example.org", "help"))]
    assert len(mails) == 3
    assert "the limit is 3 a day" in mails[-1].prose


def test_mail_to_new_addresses_is_capped_in_all(office, settings):
    settings.DUET_MAX_UNASKED_TOTAL = 2
    assert sum(len(office.send(letter(f"new{n}@example.org", "help"))) for n in range(4)) == 2


def test_invitations_are_capped_and_the_inviter_is_told(office, settings):
    settings.DUET_MAX_INVITATIONS = 1
    office.game(SALAD)
    office.reply(ALICE, f"play {CAROL}")
    assert "at most 1 invitations a day" in office.reply(ALICE, "play dave@example.org").prose
    assert office.inbox["dave@example.org"] == []


def test_sign_in_links_are_capped(office, settings):
    settings.DUET_MAX_SIGN_INS = 2
    office.game(SALAD)
    answers = [office.reply(BOB, "login") for _ in range(3)]
    assert ["/sign-in/" in answer.text for answer in answers] == [True, True, False]
    assert "at most 2 sign-in links an hour" in answers[-1].prose


@pytest.mark.parametrize(
    ("body", "limit"),
    [
        (nested(20), None),
        (nested(21), "more than 20 levels"),
        (nested(5000), "more than 20 levels"),
        (side_by_side(200), None),
        (side_by_side(201), "more than 200 parts"),
        (b"\nranch" + b"\n" * 199_000, None),
        (b"\nranch" + b"\n" * 200_000, "more than 200000 lines"),
        (b"\nranch" + b"\r" * 200_000, "more than 200000 lines"),
        (b"X: y\n" * 2990 + b"\nranch", None),
        (b"X: y\n" * 3000 + b"\nranch", "more than 3000 headers"),
        (b"Content-Type: message/rfc822\n\n" * 5000, "more than 20 levels"),
        (b"Content-Type: multipart/mixed; boundary*=a; boundary*0=b\n\nranch", "is malformed"),
        (b"\nranch\n\n-- \n" + b"x" * 11 * 2**20, "larger than 10 MB"),
    ],
    ids=lambda value: f"{len(value)} bytes" if isinstance(value, bytes) else value,
)
def test_past_a_size_limit_the_sender_is_told_which(office, body, limit):
    game = office.game(SALAD)
    (answer,) = office.send(around(office.latest(BOB), body))
    assert office.played(game, 1) == ("" if limit else "RANCH")
    assert limit is None or (limit in answer.prose and office.outcome() == Outcome.OVER_LIMIT)


@pytest.mark.parametrize("name", HEAVY)
@pytest.mark.slow
def test_a_heavy_mail_is_answered_and_plays_what_its_case_says(office, name):
    game = office.game(SALAD)
    build, played = HEAVY[name]
    (answer,) = office.send(around(office.latest(BOB), build()))
    assert (answer.to, office.played(game, 1)) == (BOB, played)
    assert Inbound.objects.get().tries == 0


def test_the_lines_that_are_looked_at_are_bounded():
    assert len(from_text("a\n" * 100_000).lines) == MOST_LINES
    assert len(from_html("a<br>" * 100_000).lines) == MOST_LINES


def test_old_mail_is_purged_but_its_token_and_its_fingerprint_live_on(office, time_machine):
    time_machine.move_to(timezone.now())
    game = office.game(SALAD)
    first = reply(office.latest(BOB), "ranch")
    answer = office.answer_to(first)
    time_machine.shift(timedelta(days=29))
    housekeeping.purge()
    assert Inbound.objects.get().raw
    time_machine.shift(timedelta(days=365))
    housekeeping.purge()
    assert Inbound.objects.get().raw is None
    assert not Outbound.objects.filter(copy__isnull=False).exists()
    assert office.receive(first) is None
    question = office.reply(answer, "doll")
    assert "no copy" in question.prose
    office.reply(question, "yes")
    assert office.played(game, 1) == "RANCH, DOLL"


def use_up_answers(office, settings, turn):
    settings.DUET_MAX_ANSWERS = 2
    for _ in range(4):
        office.send(reply(turn, "board"))
    assert office.send(reply(turn, "board")) == []


def test_past_the_limit_a_move_is_still_asked_about_or_refused(office, settings):
    game = office.game(SALAD)
    use_up_answers(office, settings, turn := office.latest(BOB))
    assert office.reply(turn, "guess zebra").expect == "guess"
    office.reply(office.reply(turn, "ceasar"), "yes")
    assert office.played(game, 1) == "CAESAR"


def test_past_the_limit_a_new_game_still_brings_its_board(office, settings):
    office.game(SALAD)
    use_up_answers(office, settings, turn := office.latest(BOB))
    assert office.reply(turn, "play cairo").expect == "clue"


def test_a_robot_whose_words_look_like_a_move_is_left_in_silence_too(office, settings):
    settings.DUET_MAX_ANSWERS = 1
    office.game(SALAD)
    answers = [office.send(reply(office.latest(BOB), "ceasar")) for _ in range(13)]
    assert [sum(mail.to == BOB for mail in mails) for mails in answers] == [1] * 11 + [0, 0]


@pytest.mark.parametrize(
    ("typed", "mails"), [("unsubscribe", 1), ("tell hello", 3), ("guess lemon\ntell hello", 1)]
)
def test_nobody_can_flood_a_partner(office, settings, typed, mails):
    settings.DUET_MAX_ANSWERS = 3
    office.game(SALAD)
    turn = office.latest(BOB)
    for _ in range(12):
        office.send(reply(turn, typed))
    assert len(office.inbox[ALICE]) == 1 + mails  # her board came first


@pytest.mark.parametrize(
    ("typed", "sender"),
    [
        ("ceasar. My xylophone is broken.", None),
        ("Note that my xylophone is broken", None),
        ("ranch\nxylophone", "bob@work.example"),
    ],
)
def test_what_a_question_copied_is_forgotten_with_the_mail(office, time_machine, typed, sender):
    time_machine.move_to(timezone.now())
    game = office.game(SALAD)
    (question,) = office.send(reply(office.latest(BOB), typed, sender=sender))
    assert "xylophone" in str(list(Question.objects.values()))
    time_machine.shift(timedelta(days=31))
    housekeeping.purge()
    assert "xylophone" not in str(list(Question.objects.values()))
    yes = reply(question, "yes")
    yes.set_content("yes")
    assert "too long ago" in office.answer_to(yes).prose
    assert office.played(game, 1) == ""


def test_the_longest_reminder_schedule_is_stored_whole(office):
    office.game(SALAD)
    waits = ",".join(f"{n}99.12345678w" for n in range(1, 7))
    office.reply(BOB, f"reminders {waits}")
    bob = Player.objects.get(email=BOB)
    assert len(bob.reminders) > 100
    assert len(bob.reminder_schedule) == 6


@pytest.mark.parametrize("padding", [1, 4096, 9000])
def test_a_repeat_is_known_whatever_space_a_relay_adds_at_its_end(office, padding):
    raw = letter(CAROL, "help").as_bytes()
    assert office.receive(raw)
    assert office.receive(raw + b"\n" * padding) is None
    assert office.receive(raw + b"x" + b"\n" * padding)
