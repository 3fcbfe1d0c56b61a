import pytest

from games.models import Outcome
from tests.support.deals import ALICE, ALL_BUT_CASTLE, ALL_OF_A, BOB, CAROL, SALAD, WON
from tests.support.mail import reply


def test_a_clue_is_answered_and_the_guesser_is_mailed_at_once(office):
    game = office.game()
    answer = office.reply(ALICE, "salad 3")
    assert (office.played(game), answer.expect, office.outcome()) == (
        "salad 3",
        "nothing",
        "played",
    )
    assert (answer["Auto-Submitted"], office.latest(BOB).expect) == ("auto-replied", "guess")
    assert answer["References"].endswith(answer["In-Reply-To"])


def test_a_list_is_played_up_to_its_first_miss(office):
    game = office.game(SALAD)
    office.reply(BOB, "ranch, piano, lemonade, stop")
    assert office.played(game, 1) == "RANCH, PIANO"


@pytest.mark.parametrize(
    ("script", "who", "typed", "cause"),
    [
        (f"{SALAD}; b RANCH", BOB, "doll, ranch", "RANCH has already been found"),
        (
            f"{SALAD}; b PIANO; b x 1; a STORM, stop; a y 1",
            BOB,
            "doll, piano",
            "guessed PIANO before",
        ),
        (SALAD, BOB, "stop", "at least one word"),
        (SALAD, BOB, "ranch, stop, doll", 'after "stop"'),
        (SALAD, BOB, "ranch or doll", "You named RANCH and DOLL, but we could not tell what you"),
        (SALAD, BOB, "tomato", "TOMATO is not on the board"),
        (SALAD, ALICE, "ranch", "Bob's turn to guess"),
        (SALAD, ALICE, "dinner 2", "SALAD 3 is still being guessed"),
        (f"{SALAD}; b RANCH, stop", ALICE, "dinner 2", "Bob's turn to give a clue"),
        (f"{SALAD}; b RANCH, stop", ALICE, "storm", "no clue to guess yet"),
        ("", ALICE, "ranch", "your turn to give a clue"),
        ("", ALICE, "salad", "needs a number"),
        ("", ALICE, "2", "word and its number together"),
        ("", ALICE, "royal unlimited", 'like "royal 3"'),
        ("", ALICE, "first aid 2", "single word"),
        ("", ALICE, "salad 12", "from 0 to 9"),
        ("", ALICE, "green salad 2", "single word"),
        ("", ALICE, "salad 3\ndinner 2", "more than one clue"),
        ("", ALICE, "ranch 2", "RANCH is on the board"),
        ("", ALICE, "dolls 2", "DOLL"),
        ("", ALICE, "foul", "only be called while a clue is being guessed"),
        (WON, ALICE, "dinner 3", "This game is over"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(office, script, who, typed, cause):
    game = office.game(script)
    before, partner = office.played(game), BOB if who == ALICE else ALICE
    answer = office.reply(who, typed)
    assert cause in answer.prose.partition("The board")[0]
    assert (office.played(game), office.outcome()) == (before, Outcome.REFUSED)
    assert "LEMONADE" in answer.text and len(office.inbox[partner]) == 1


def test_a_question_is_answered_once(office):
    game = office.game(SALAD)
    question = office.reply(BOB, "rnach")
    assert (question.expect, office.played(game, 1)) == ("yes", "")
    assert question.subject == "Did you mean: guess RANCH? (Prague with Alice)"
    office.reply(question, "Yes please!")
    assert "settled already" in office.reply(question, "yes").prose
    assert office.played(game, 1) == "RANCH"


@pytest.mark.parametrize(
    ("typed", "played"),
    [
        ("y", "RANCH"),
        ("Yes, that's right. Thanks!", "RANCH"),
        ("Hi,\nyes ranch\nBob", "RANCH"),
        ("OK", "RANCH"),
        ("Yes, sorry about my typing", "RANCH"),
        ("no, doll", "DOLL"),
        ("No, I meant doll", ""),
        ("That's right, dear", "RANCH"),
        ("yes\n\nBlorp the wug", "RANCH"),
        ("yes\n\nNot the wug", ""),
        ("No, stop", ""),
        ("OK I'll stop there", ""),
        ("OK then, doll", ""),
        ("Yes, doll to start with", ""),
        ("Yes, ranch and doll", ""),
        ("yes, stop", "RANCH, stop"),
        ("doll", "DOLL"),
        ("no", ""),
        ("no doll", ""),
        ("yes?", ""),
        ("ok let me think about it", ""),
        ("yes but doll first", ""),
        ("yes\nno wait", ""),
        ("Yes, and doll", "RANCH, DOLL"),
        ("Yes, doll too, then stop", "RANCH, DOLL, stop"),
        ("yes, doll", ""),
        ("not sure", ""),
    ],
)
def test_only_a_plain_yes_plays_what_was_asked(office, typed, played):
    game = office.game(SALAD)
    office.reply(office.reply(BOB, "rnach"), typed)
    assert office.played(game, 1) == played


def test_a_no_closes_the_question(office):
    game = office.game(SALAD)
    question = office.reply(BOB, "rnach")
    office.reply(question, "no")
    office.reply(question, "yes")
    assert office.played(game, 1) == ""


def test_a_yes_answers_only_the_mail_that_it_replies_to(office):
    game = office.game(SALAD)
    turn = office.latest(BOB)
    first, _ = office.reply(turn, "rnach"), office.reply(turn, "lemonde")
    office.reply(turn, "yes")
    office.reply(first, "yes")
    assert office.played(game, 1) == "RANCH"


def test_a_newer_move_cancels_a_question(office):
    game = office.game(SALAD)
    turn = office.latest(BOB)
    question = office.reply(turn, "lemonde")
    office.reply(turn, "ranch")
    assert "moved on" in office.reply(question, "yes").prose
    assert office.played(game, 1) == "RANCH"


def test_a_reply_to_an_overtaken_mail_is_asked_about(office):
    game = office.game(SALAD)
    turn = office.latest(BOB)
    office.reply(turn, "ranch")
    question = office.reply(turn, "doll")
    assert (question.expect, office.played(game, 1)) == ("yes", "RANCH")
    office.reply(question, "yes")
    assert office.played(game, 1) == "RANCH, DOLL"


def test_board_works_on_a_mail_of_any_age(office):
    office.game()
    first = office.latest(BOB)
    office.reply(ALICE, "salad 3")
    assert office.reply(first, "board").subject == "Your guess: SALAD 3 (Prague with Alice)"


def test_of_two_racing_first_clues_the_later_is_refused_unseen(office):
    game = office.game()
    late = reply(office.latest(BOB), "xylophone 2 (storm, rainbow)")
    office.receive(reply(office.latest(ALICE), "salad 3"))
    assert "Alice's clue SALAD 3 arrived first" in office.answer_to(late).prose
    assert office.played(game) == "salad 3"
    assert not any("xylophone" in mail.text.lower() for mail in office.inbox[ALICE])


def test_two_teammates_replying_at_once_make_one_move(office):
    game = office.game(SALAD, b=[BOB, CAROL])
    late = reply(office.latest(CAROL), "doll, stop")
    office.receive(reply(office.latest(BOB), "ranch"))
    assert office.answer_to(late).expect == "yes"
    assert office.played(game, 1) == "RANCH"


def test_guesses_and_the_next_clue_go_in_one_mail(office):
    game = office.game(SALAD)
    office.reply(BOB, "ranch, doll, stop\nclue waterloo 2")
    assert office.played(game, 1) == "RANCH, DOLL, stop, waterloo 2"
    assert len(office.inbox[ALICE]) == 2


def test_after_a_miss_the_next_clue_is_asked_about(office):
    game = office.game(SALAD)
    question = office.reply(BOB, "ranch, piano, stop\nclue waterloo 2")
    assert (question.expect, office.played(game, 1)) == ("yes", "RANCH, PIANO")
    office.reply(question, "yes")
    assert office.played(game, 1) == "RANCH, PIANO, waterloo 2"


def test_the_next_clue_is_refereed_against_the_board_after_the_guesses(office):
    game = office.game(SALAD)
    office.reply(BOB, "ranch, stop\nclue ranches 1")
    other = office.game(SALAD)
    assert "DOLLS 1 was not given" in office.reply(BOB, "ranch, stop\nclue dolls 1").prose
    assert (office.played(game, 3), office.played(other, 1)) == ("ranches 1", "RANCH, stop")


def test_a_guessers_next_clue_ends_their_turn(office):
    game = office.game(SALAD)
    office.reply(office.reply(BOB, "ranch"), "waterloo 2")
    assert office.played(game, 2) == "stop, waterloo 2"


@pytest.mark.parametrize(
    ("typed", "turns", "expect"),
    [
        ("doll\nclue waterloo 2", 9, "yes"),  # in the same mail as guesses
        ("waterloo 2", 1, "yes"),  # a stop would begin sudden death
        ("raincoat 1", 9, "yes"),  # the referee suspects it
        ("dolls 2", 9, "guess"),  # the referee refuses it
        ("salad 3", 9, "guess"),  # it is the clue that they are guessing on
    ],
)
def test_a_clue_that_may_not_stand_does_not_end_the_turn_unasked(office, typed, turns, expect):
    game = office.game(f"{SALAD}; b RANCH", turns=turns, mistakes=turns)
    assert (office.reply(BOB, typed).expect, office.played(game, 2)) == (expect, "")


def test_a_suspect_clue_that_ends_a_turn_costs_one_question(office):
    game = office.game(f"{SALAD}; b RANCH")
    office.reply(office.reply(BOB, "raincoat 1"), "yes")
    assert office.played(game, 2) == "stop, raincoat 1"


def test_a_word_that_is_not_on_the_board_is_left_out_of_a_question_that_says_so(office):
    office.game(SALAD)
    assert 'guess RANCH? == We left out "tomato"' in office.reply(BOB, "ranch, tomato").prose


def test_a_list_does_not_run_on_into_sudden_death(office):
    game = office.game(SALAD, turns=1)
    office.reply(BOB, "piano, ranch")
    assert office.played(game, 1) == "PIANO"


def test_a_stop_after_the_givers_last_agent_is_not_recorded(office):
    game = office.game(ALL_OF_A.removesuffix(", CAESAR"))
    office.reply(BOB, "caesar, piano, stop")
    assert office.played(game, 9) == "CAESAR"


def test_a_suspect_clue_is_explained_and_may_be_given_anyway(office):
    game = office.game()
    question = office.reply(ALICE, "raincoat 1")
    assert "RAINBOW" in question.prose.partition("The board")[0]
    assert len(office.inbox[BOB]) == 1
    office.reply(question, "yes")
    assert office.played(game) == "raincoat 1"


@pytest.mark.parametrize(
    ("typed", "played"),
    [
        ("New York 2", "new york 2"),
        ("Gone with the Wind: 2", "gone with the wind 2"),
        ("first aid 2", "first aid 2"),
        ("clue: Apollo 13, 2", "apollo 13 2"),
        ("U.S.A. 2", "u.s.a. 2"),
        ("Moon River 2", ""),
        ("I'll send one tomorrow at 5", ""),
        ("We are back in 2", ""),
    ],
)
def test_the_phrases_rule_admits_names_but_not_talk(office, typed, played):
    game = office.game(house_rules=["phrases"])
    office.reply(ALICE, typed)
    assert office.played(game) == played


@pytest.mark.parametrize("word", ["foul", "resign"])
def test_a_foul_and_a_resignation_ask_first(office, word):
    game = office.game(SALAD)
    question = office.reply(ALICE, word)
    assert (question.expect, office.played(game, 1)) == ("yes", "")
    office.reply(question, "yes")
    assert office.played(game, 1) == word


def test_the_winning_guess_brings_both_players_the_debrief(office):
    office.game(ALL_BUT_CASTLE)
    answer = office.reply(ALICE, "castle, stop\naway 3 days")
    assert "Bob's key" in answer.text
    assert office.latest(BOB).subject == "You won! Score 23 (Prague with Alice)"


@pytest.mark.parametrize("word", ["help", "map", "note", "say", "play", "stop", "team", "back"])
def test_when_a_clue_is_wanted_a_command_word_and_a_number_is_a_clue(office, word):
    game = office.game()
    office.reply(ALICE, f"{word} 2")
    assert office.played(game) == f"{word} 2"


def test_away_2_is_asked_about(office):
    game = office.game()
    assert (office.reply(ALICE, "away 2").expect, office.played(game)) == ("yes", "")


@pytest.mark.parametrize(
    ("typed", "title"), [("Help!", "What you can write"), ("rules", "The rules")]
)
def test_help_and_rules_come_with_the_board(office, typed, title):
    office.game(SALAD)
    answer = office.reply(BOB, typed)
    assert answer.subject.startswith(title)
    assert (answer.expect, len(answer.words("Open to you"))) == ("guess", 25)


@pytest.mark.parametrize("typed", ["Not lemonade", "yes but not lemonade"])
def test_a_word_that_is_denied_closes_the_proposal_and_is_named(office, typed):
    game = office.game(SALAD)
    question = office.reply(BOB, "rnach, lemonade")
    assert "You named LEMONADE, but" in office.reply(question, typed).prose
    office.reply(question, "yes")
    assert office.played(game, 1) == ""


def test_a_word_can_be_taken_out_of_what_was_proposed(office):
    game = office.game(SALAD)
    question = office.reply(office.reply(BOB, "rnach, lemonade"), "Yes, just ranch")
    assert (question.subject, office.played(game, 1)) == (
        "Did you mean: guess RANCH? (Prague with Alice)",
        "",
    )


@pytest.mark.parametrize("typed", ["Yes, I resign", "resign\nyes", "resign"])
def test_a_resignation_is_confirmed_by_repeating_it(office, typed):
    game = office.game(SALAD)
    question = office.reply(ALICE, typed)
    assert (question.expect, office.played(game, 1)) == ("yes", "")
    office.reply(question, typed)
    assert office.played(game, 1) == "resign"


@pytest.mark.parametrize(
    ("typed", "moves"),
    [("And caesar too", "RANCH, CAESAR"), ("Yes dear, and I had better stop", "RANCH, stop")],
)
def test_an_answer_that_takes_the_proposal_for_granted_is_asked_about_whole(office, typed, moves):
    game = office.game(SALAD)
    question = office.reply(office.reply(BOB, "rnach"), typed)
    assert office.played(game, 1) == ""
    office.reply(question, "yes")
    assert office.played(game, 1) == moves
