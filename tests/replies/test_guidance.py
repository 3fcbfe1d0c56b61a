"""A mail with no move in it gets an answer, and a way forward."""

from datetime import timedelta

import pytest

from games.models import Game, Outcome, Player
from games.reading.hints import hints_of
from games.rules.key import Side
from games.wording import faq
from games.wording.scene import Scene
from tests.support import deals
from tests.support.clock import Clock
from tests.support.deals import ALICE, BOB, SALAD, WON

pytestmark = pytest.mark.any_database


def top(mail):
    return mail.prose.partition("== The board")[0]


@pytest.mark.parametrize(
    ("who", "typed", "answer"),
    [
        (BOB, "Whose turn is it?", "It is your turn to guess"),
        (ALICE, "is it my go?", "We are waiting for Bob"),
        (BOB, "Dear Alice,\n\nI don’t understand.\n\nLove, Bob", "only one thing to do"),
        (ALICE, "What does the cross mean?", "marks an assassin"),
        (BOB, "How do I give a clue?", "one word and a number at the top"),
        (BOB, "Is lemonade safe?", "cannot say anything about the words"),
        (BOB, "What happens if I guess tiger and it's wrong?", "loses the game at once"),
        (BOB, "Why would she want tiger? It has a cross on mine!", "only their key counts"),
        (BOB, "How many mistakes can we still make?", "may end in a wrong guess"),
        (BOB, "do i have to guess all three", "It is only a hint"),
        (BOB, "How can I talk to Alice?", 'Start a line with "tell"'),
        (BOB, "", "found nothing that you had typed"),
        (BOB, "yes", "asks no question"),
        (BOB, "What lovely weather we have", "no move in your mail, so nothing has changed. It is"),
    ],
)
def test_a_question_is_answered_and_changes_nothing(office, who, typed, answer):
    game = office.game(SALAD)
    mail = office.reply(who, typed)
    assert answer in top(mail) and "Not played" not in mail.text
    assert (office.played(game, 1), office.outcome()) == ("", Outcome.ANSWERED)


@pytest.mark.parametrize("script", ["", SALAD, f"{SALAD}; b RANCH", WON, "a resign"])
def test_every_question_that_is_recognised_has_an_answer_in_every_position(script):
    for side in Side:
        scene = Scene(deals.duet(script).view(side), "Prague", "Ann")
        assert all(
            faq.answer(query, s) for query in hints_of("en").questions for s in (scene, None)
        )


def test_whether_a_word_is_safe_is_answered_the_same_for_every_word(office):
    office.game(SALAD)
    answers = {word: top(office.reply(BOB, f"Is {word} safe?")) for word in ("RANCH", "LEMONADE")}
    assert answers["RANCH"].replace("RANCH", "LEMONADE") == answers["LEMONADE"]


def test_a_signature_is_not_taken_for_a_clue(office):
    office.game()
    answer = office.reply(ALICE, "Thanks,\nAlice\nHeadmistress")
    assert "needs a number" not in answer.prose and "your turn to give a clue" in top(answer)


def test_a_clues_number_can_be_corrected_in_the_answer(office):
    game = office.game()
    question = office.reply(ALICE, "Dinner. That covers two of them.")
    office.reply(office.reply(question, "No, make it 3"), "yes")
    assert office.played(game) == "dinner 3"


def test_an_absence_is_understood_alone_and_asked_about_in_a_letter(office, time_machine):
    Clock(office, time_machine, "2027-01-20 12:00")
    office.game(SALAD)
    office.reply(BOB, "I’m away until the 3rd")
    question = office.reply(ALICE, "Just to say we are on holiday till the 5th, so I may be slow.")
    office.reply(question, "yes")
    assert [str(p.back_on) for p in Player.objects.order_by("email")] == [
        "2027-02-05",
        "2027-02-03",
    ]


def test_another_go_is_offered_after_a_game(office):
    office.game(WON)
    question = office.reply(BOB, "Shall we have another go?")
    assert (question.expect, Game.objects.count()) == ("yes", 1)
    assert office.reply(question, "Yes please").expect == "clue"


def test_help_leads_with_what_fits_now(office):
    office.game(SALAD)
    assert "It is your move. Alice had 3 words" in office.reply(BOB, "help").prose[:120]
    assert "We are waiting for Bob" in office.reply(ALICE, "help").prose[:120]


def test_the_partner_is_told_once_a_game_after_three_fruitless_mails_in_a_row(office):
    office.game(SALAD)

    def told():
        return sum("Bob may need a hand" in mail.subject for mail in office.inbox[ALICE])

    for typed in ("tomato", "potato", "ranch", "tomato", "Eh?", "What now?", "Thanks!", "potato"):
        office.reply(BOB, typed)
    assert told() == 0
    for typed in ("xylophone", "tomato", "doll", "tomato", "potato", "xylophone"):
        office.reply(BOB, typed)
        assert told() == 1
    assert "xylophone" not in office.latest(ALICE).text.lower()


def test_someone_who_need_not_move_is_not_reported(office):
    office.game(SALAD)
    for _ in range(4):
        office.reply(ALICE, "Whose turn is it?")
    assert len(office.inbox[BOB]) == 1


def test_a_reminder_repeats_an_unanswered_question_and_takes_the_yes(office, time_machine):
    clock = Clock(office, time_machine, "2027-01-01 12:00")
    game = office.game(SALAD)
    office.reply(BOB, "lemonde")
    office.reply(BOB, "rnach")
    clock.run_until(timedelta(days=1, minutes=1))
    reminder = office.latest(BOB)
    assert reminder.subject.startswith("Reminder") and "Did you mean: guess RANCH?" in top(reminder)
    office.reply(reminder, "yes")
    assert office.played(game, 1) == "RANCH"


def test_a_reminder_does_not_bring_back_a_question_that_a_later_one_replaced(office, time_machine):
    clock = Clock(office, time_machine, "2027-01-01 12:00")
    office.game(SALAD)
    turn = office.latest(BOB)
    office.reply(turn, "lemonde")
    office.reply(office.reply(turn, "rnach"), "no")
    clock.run_until(timedelta(days=1, minutes=1))
    assert (office.latest(BOB).subject[:8], office.latest(BOB).expect) == ("Reminder", "guess")


def test_thanks_for_the_rules_do_not_answer_an_earlier_question(office):
    game = office.game(SALAD)
    office.reply(office.reply(office.reply(BOB, "lemonde"), "rules"), "OK, thanks")
    assert office.played(game, 1) == ""


@pytest.mark.parametrize(
    "typed",
    [
        "I don't understand the clue but I think ranch",
        "Thanks Alice\nBob\n\nI think ranch",
        "I think ranch. The doctor says it is viruses going round.",
        "I am out of the office today so have time to play. I think it is ranch.",
        "Tell her it was a good clue!\nI think ranch",
    ],
)
def test_a_move_is_proposed_whatever_the_talk_around_it_resembles(office, typed):
    office.game(SALAD)
    assert office.reply(BOB, typed).subject.startswith("Did you mean: guess RANCH?")
