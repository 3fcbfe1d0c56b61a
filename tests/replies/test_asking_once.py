"""An ordinary yes answers our one question, and a player can choose to be asked less."""

import pytest

from games.models import Game, Player
from games.reading.results import Understood
from games.rules import Clue, Guess
from tests.replies.test_conversation_rules import read
from tests.support.deals import ALICE, BOB, SALAD
from tests.support.fresh_replies import reading_of
from tests.support.mail import reply

LETTER = "Dear Alice,\n\nWe had snow all week.\n\n{}\n\nLove,\nBob"
GUESSES, CLUE = (Guess("RANCH"), Guess("CAESAR")), (Clue("dinner", 2),)


def confirms(typed, moves):
    task = "guessing" if moves is GUESSES else "cluing"
    reading = read(typed, **{task: True}, asked=True, asked_moves=moves)
    return isinstance(reading, Understood) and reading.assent == "yes" and not reading.moves


@pytest.mark.parametrize("moves", [GUESSES, CLUE], ids=["guesses", "clue"])
@pytest.mark.parametrize(
    "typed",
    [
        *("Yes dear, those two.", "Yes and tell him please.", "ye", "👍", "yesss", "That's it!"),
        "Hello again,\n\nYes. The roads are clear at last.\n\nBob",
        "Dear computer, yes I did. How is the dog?\n-- \nBob of Acme",
        *("Yes, can't wait!", "Sorry, yes", "Okay great", "Yes. Over to you!", "Yes, play them"),
    ],
)
def test_an_ordinary_yes_confirms(typed, moves):
    assert confirms(typed, moves)


@pytest.mark.parametrize(
    ("typed", "moves", "firm"),
    [
        ("Yes, ranch and then caesar, as I said", GUESSES, True),
        ("ranch, caesar", GUESSES, True),
        ("Yes, my clue is dinner 2", CLUE, True),
        ("Yes, caesar and ranch", GUESSES, False),
        ("Yes, but not caesar", GUESSES, False),
        ("Yes, if Alice agrees", GUESSES, False),
        ("Yes I got your mail. Wait until I have had a think.", GUESSES, False),
        ("Yes, the other way round", GUESSES, False),
        ("Yes, just the first one", GUESSES, False),
        ("Yes, all three", GUESSES, False),
        ("Yes dear, and then I had better stop", GUESSES, False),
        ("Yes. I fancy doll.", GUESSES, False),
        ("Yes, make it 3", CLUE, False),
        ("Yes. My clue is supper 2", CLUE, False),
        ("Right now I am busy", CLUE, False),
        ("I asked Sue. Yes, she is coming.", CLUE, False),
        ("Yes 👎", CLUE, False),
        ("Yes, I mean dressing 2", CLUE, False),
        ("Yes, dressing 2 please", CLUE, False),
        ("Yes\ndinner 5", CLUE, False),
        ("Yes\nsupper two", CLUE, False),
        ("Yes. Make that 3.", CLUE, False),
        ("Yes\n\nOnly the first one", GUESSES, False),
        ("Yes\nP.S. skip the second one", GUESSES, False),
        ("Ok. I need to think some more", GUESSES, False),
        ("Yes I changed my mind", GUESSES, False),
    ],
)
def test_a_yes_may_repeat_the_proposal_and_may_not_change_it(typed, moves, firm):
    assert confirms(typed, moves) == firm


def test_a_legal_notice_that_stood_in_the_first_mail_does_not_spoil_the_yes(office):
    game, notice = office.game(SALAD), "If this was not meant for you, do not read it."
    office.reply(office.reply(BOB, f"ranch\n\n{notice}"), f"Yes dear\n\n{notice}")
    assert office.played(game, 1) == "RANCH"


def test_a_yes_carries_out_the_talk_that_stood_beside_the_move(office):
    game = office.game(SALAD)
    question = office.reply(BOB, "ranch\ntell What a good clue")
    assert office.played(game, 1) == ""
    office.reply(question, "yes")
    assert office.played(game, 1) == "RANCH"
    assert any("What a good clue" in mail.prose for mail in office.inbox[ALICE])


def test_fewer_questions_is_offered_after_three_proposals_running(office):
    office.game(SALAD)
    offered = []
    for word, answer in zip(
        ("ranch", "piano", "doll", "lunch", "ant", "moon"),
        ("yes", "no", "yes", "yes", "yes", "yes"),
        strict=True,
    ):
        question = office.reply(BOB, f"I rather fancy {word} for this one.")
        offered.append("fewer questions" in office.reply(question, answer).prose)
    assert offered == [False, False, False, False, True, False]
    assert not Player.objects.get(email=BOB).fewer_questions


def test_with_fewer_questions_a_move_on_its_own_line_is_played_and_the_talk_is_offered(office):
    game = office.game(SALAD)
    office.reply(BOB, "fewer questions")
    answer = office.reply(BOB, LETTER.format("ranch"))
    assert office.played(game, 1) == "RANCH"
    assert answer.prose.index("1 of 15") < answer.prose.index("Shall we pass your note on")
    office.reply(answer, "yes")
    assert "We had snow all week." in office.latest(ALICE).prose
    office.reply(BOB, "more questions")
    assert office.reply(BOB, LETTER.format("doll")).subject.startswith("Did you mean: guess DOLL?")


@pytest.mark.parametrize(
    "typed",
    [
        *("ranch\n\nBut that is not final.", "ranch\nI was in the garden.", "Shortlist:\nranch"),
        *(
            "I rather fancy ranch today",
            "ranch\ntell scrub the above",
            "ranch\nMy clue is tiny 2 then",
            *("ranch\nOn reflection, forget that", "ranch, doll\nOther way round, sorry"),
            "doll\nI think waterloo 2 is my clue, for you",
        ),
    ],
)
def test_with_fewer_questions_talk_that_is_not_plain_is_still_asked_about(typed):
    assert not isinstance(read(typed, guessing=True, fewer_questions=True), Understood)


@pytest.mark.parametrize("typed", ["nice one", "👍", "Thanks Alice!"])
def test_a_courtesy_gets_a_short_answer_and_goes_with_the_partners_next_mail(office, typed):
    game = office.game(SALAD)
    answer = office.reply(BOB, typed)
    assert "LEMONADE" not in answer.text and "It is your turn to guess" in answer.prose
    assert (answer.expect, len(office.inbox[ALICE])) == ("guess", 1)
    office.reply(answer, "ranch, stop")
    office.reply(BOB, "tiny 2")
    assert office.played(game, 1) == "RANCH, stop, tiny 2"
    office.reply(ALICE, "board")
    assert sum(f"Bob: {typed}" in mail.prose for mail in office.inbox[ALICE]) == 1


def test_a_courtesy_does_not_cross_in_a_silent_game_or_if_it_names_a_word(office):
    office.game(SALAD, house_rules=["silent"])
    assert "pass that on" not in office.reply(BOB, "nice one").prose
    office.game(SALAD, words=["LUCK", *(f"WORD{chr(65 + n)}" for n in range(24))])
    assert "pass that on" not in office.reply(BOB, "Good luck!").prose
    assert "Good luck" not in office.reply(ALICE, "board").prose


def test_a_courtesy_in_reply_to_an_old_mail_gets_the_position(office):
    office.game(SALAD)
    old = office.latest(ALICE)
    office.reply(BOB, "ranch")
    assert "LEMONADE" in office.reply(old, "nice one").text


def test_that_was_no_clue_offers_undo(office):
    game = office.game()
    question = office.reply(office.reply(ALICE, "Arsenal 2"), "Oh dear, that wasn't a clue!")
    office.reply(question, "yes")
    assert office.played(game) == "arsenal 2, undo"


@pytest.mark.parametrize(
    ("first", "typed", "language"),
    [
        ("spielen", "Yes please", "en"),
        ("spielen", "in English please", "en"),
        ("play", "Oui !", "fr"),
    ],
)
def test_a_reply_to_an_invitation_in_another_language_switches_to_it(
    office, first, typed, language
):
    office.reply(office.write(ALICE, f"{first} {BOB}"), "yes")
    assert office.reply(BOB, typed)["Content-Language"] == language


def test_a_german_question_about_mistakes_is_answered_about_mistakes(office):
    office.game(SALAD, turns=9, mistakes=4)
    office.reply(BOB, "Deutsch")
    opening = office.reply(BOB, "Wie viele Fehler dürfen wir noch machen?").prose.partition(" 15")[
        0
    ]
    assert "Fehler" in opening and "Runden" not in opening.partition("4.")[0]


@pytest.mark.parametrize("typed", ["Yes, send it", "Yes\nTell me how many are left"])
def test_a_yes_passes_nothing_on_unless_it_says_so(office, typed):
    game = office.game()
    office.reply(
        office.reply(ALICE, "salad 3\nIt is meant for the dressing and the emperor."), typed
    )
    assert office.played(game) == "salad 3"
    assert not any("dressing" in x.prose or "many are left" in x.prose for x in office.inbox[BOB])


def test_a_yes_that_names_a_word_of_another_game_is_asked_about_again(office):
    office.game(
        SALAD, words=["ROCKET", *(f"WORD{chr(65 + n)}" for n in range(24))], mission="Cairo"
    )
    game = office.game(SALAD)
    answer = office.reply(office.reply(BOB, "lemonde"), "Yes, rocket")
    assert office.played(game, 1) == "" and "ROCKET, which would fit Cairo" in answer.prose


def test_a_gateways_notice_holds_up_no_kind_of_question_for_good(office):
    game, notice = (
        office.game(SALAD),
        "If you are not the intended recipient, please do not read this.",
    )
    (question,) = office.send(reply(office.latest(BOB), "ranch", sender="rob@work.example"))
    office.reply(office.reply(question, f"Yes\n\n{notice}"), f"Yes\n\n{notice}")
    assert office.played(game, 1) == "RANCH"


@pytest.mark.parametrize(
    "typed", ["Yes, and do please tell Bob my news.", "Yes, and let Bob have the part about snow"]
)
def test_a_yes_that_may_ask_for_the_talk_to_be_passed_on_gets_an_offer(office, typed):
    game = office.game()
    answer = office.reply(office.reply(ALICE, "We had snow all week.\nsalad 3"), typed)
    assert office.played(game) == "salad 3" and "Shall we pass your note on" in answer.prose
    assert "snow" not in office.latest(BOB).prose
    office.reply(answer, "yes")
    assert "We had snow all week." in office.latest(BOB).prose


def test_an_offer_can_be_accepted_above_the_next_move(office):
    game = office.game(SALAD)
    office.reply(BOB, "fewer questions")
    office.reply(office.reply(BOB, LETTER.format("ranch")), "Oh bother. Yes, pass it on.\n\ndoll")
    assert office.played(game, 1) == "RANCH, DOLL"
    assert any("We had snow all week." in mail.prose for mail in office.inbox[ALICE])


def test_with_fewer_questions_the_reason_for_a_question_is_the_talk_that_is_not_plain(office):
    office.game(SALAD)
    office.reply(BOB, "Oh, fewer questions would be a relief!")
    office.reply(BOB, "yes")
    answer = office.reply(BOB, "The vicar came and ate four scones.\nranch\nI never saw the like.")
    assert 'also says "I never saw the like"' in answer.prose and "ATE 4" not in answer.prose


@pytest.mark.parametrize(
    ("script", "who", "typed", "name"),
    [
        (SALAD, BOB, "ranch\ntable 2", "TABLE 2"),
        ("", ALICE, "We had snow all week.\n\nTable 2", "TABLE 2"),
        ("", ALICE, "I hope that with plant 2 things go well for us", "PLANT 2"),
        ("", ALICE, 'My clue is "bees" for 1. Oh no, I shall take "nature" for 3.', "NATURE 3"),
    ],
)
def test_a_clue_that_may_be_something_else_is_named(office, script, who, typed, name):
    office.game(script)
    answer = office.reply(who, typed)
    assert name in answer.prose and "BEES 1?" not in answer.prose


def test_a_word_before_a_colon_does_not_borrow_the_clues_number():
    reading = read("As a present, a clue so simple: beach 2. Enjoy the cake.", cluing=True)
    assert reading.moves == (Clue("beach", 2),)


@pytest.mark.parametrize("typed", ["Just found 2", "Must be almost 3", "Booked for 2"])
def test_a_word_and_a_number_that_may_be_a_report_is_no_clue_by_itself(typed):
    assert not isinstance(read(typed, cluing=True), Understood)


def test_a_wish_for_an_easy_game_is_not_lost_in_a_letter(office):
    office.game("a resign")
    question = office.reply(ALICE, "What a shame. Let's play again, the easy one this time.")
    office.reply(question, "yes")
    assert Game.objects.latest("id").turns == 11


def test_thanks_from_a_starter_whose_guest_has_not_answered_says_so(office):
    sent = office.reply(office.write(ALICE, f"play {BOB}"), "yes")
    answer = office.reply(sent, "Thank you very much!")
    assert f"We have invited {BOB}" in answer.prose and "To start a game" not in answer.prose


def test_a_no_that_may_ask_for_the_talk_to_be_passed_on_gets_an_offer(office):
    office.game()
    question = office.reply(ALICE, "We had snow all week.\nsalad 3")
    offer = office.reply(question, "No, that was an example. Please just send him the weather.")
    assert "Shall we pass your note on" in offer.prose
    assert "Shall we" not in office.reply(offer, "No, he will have seen the weather by now").prose


@pytest.mark.parametrize(
    ("typed", "offered", "taken"),
    [
        ("Fewer questions would be lovely. I do know my own mind!", True, True),
        ("Fewer questions would be lovely. I do know my own mind!", False, False),
        ("I do not want fewer questions", True, False),
        ("What does fewer questions mean?", True, False),
    ],
)
def test_the_offer_of_fewer_questions_can_be_taken_up_in_a_sentence(typed, offered, taken):
    reading = read(typed, offered_fewer_questions=offered)
    assert (isinstance(reading, Understood) and bool(reading.commands)) == taken


def test_a_guessers_next_clue_may_be_a_commands_keyword(office):
    game = office.game(SALAD)
    question = office.reply(office.reply(BOB, "ranch"), "Play 2")
    assert office.played(game, 1) == "RANCH"
    office.reply(question, "yes")
    assert office.played(game, 1) == "RANCH, stop, play 2"


@pytest.mark.parametrize(
    ("language", "typed"),
    [("fr", "Lune\n\nN'oublie pas ta mère jeudi."), ("de", "Mond\n\nVergiss bitte nicht Opa.")],
)
def test_a_reminder_not_to_forget_takes_no_guess_back(language, typed):
    assert len(reading_of({"language": language, "phase": "guess", "typed": typed}).moves) == 1
