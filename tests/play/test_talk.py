import pytest

from games.models import Game
from games.records import exporting
from games.rules.mentions import mentions
from tests.support.deals import ALICE, BOB, CAROL, SALAD, WON, WORDS
from tests.support.mail import reply

LETTER = "Dear Alice,\n\nCould you ring me on Sunday?\n\nLove,\nBob"


def heard(office, who=ALICE):
    return " ".join(mail.prose for mail in office.inbox[who])


def test_tell_reaches_the_other_side_at_once_without_the_quote(office):
    office.game(SALAD, a=[ALICE, CAROL])
    assert "has gone to Alice and Carol" in office.reply(BOB, "Tell Alice that I am well").prose
    for who in (ALICE, CAROL):
        note = office.latest(who)
        assert note.subject.startswith("A note from Bob") and "Bob: I am well" in note.prose
        assert "WHALE, STORM" not in note.prose


def test_a_sentence_that_names_an_uncovered_word_waits_for_the_debrief(office):
    office.game(f"{SALAD}; b RANCH")
    answer = office.reply(BOB, "tell: Ranch was easy. Whales are my favourite. See you soon!")
    assert 'keeping "Whales are my favourite."' in answer.prose
    assert "Ranch was easy. See you soon!" in heard(office) and "favourite" not in heard(office)
    office.reply(BOB, "lemonade")
    assert "Bob: Whales are my favourite." in office.latest(ALICE).prose


@pytest.mark.parametrize(
    ("sentence", "named"),
    [
        ("The WHALE's mine", True),
        ("icecream is good", True),
        ("I like ice-cream", True),
        ("no pianos", True),
        ("(lemonaed)", True),
        ("“Tiger”🐯", True),
        ("我喜欢猫吗", True),
        ("It may rain", True),
        ("I want a plant, and an antique", False),
        ("How was the dentist?", False),
    ],
)
def test_a_word_is_named_in_any_of_its_forms(sentence, named):
    assert mentions(sentence, (*WORDS, "猫")) == named


def test_talk_and_clues_are_judged_in_the_language_of_the_game(office):
    game = office.game(words=["ZUG", "BÄR", *WORDS[2:]], language="de")
    office.reply(BOB, "tell: Ich mag Zuege. Bis bald!")
    assert "Bis bald!" in heard(office) and "Zuege" not in heard(office)
    assert "ZÜGE is a form of ZUG" in office.reply(ALICE, "Züge 2").prose
    assert "SCHNELLZUG seems to be built on ZUG" in office.reply(ALICE, "Schnellzug 2").prose
    assert office.played(game, 0) == ""
    office.reply(ALICE, "clue Bar 2")
    assert office.played(game, 0) == "bar 2"


def test_a_letter_is_shown_and_passed_on_after_a_yes(office):
    office.game(SALAD)
    offer = office.reply(BOB, LETTER)
    assert offer.subject == "Your guess: SALAD 3 (Prague with Alice)"
    assert "ring me on Sunday" in offer.prose and "Sunday" not in heard(office)
    for _ in range(2):
        office.reply(offer, "yes")
    assert heard(office).count("ring me on Sunday") == 1


@pytest.mark.parametrize(
    ("answer", "played", "passed_on"),
    [
        ("yes", "RANCH", False),
        ("Yes, and tell", "RANCH", True),
        ("tell", "", True),
        ("no", "", False),
    ],
)
def test_talk_beside_a_move_crosses_only_on_the_second_choice(office, answer, played, passed_on):
    game = office.game(SALAD)
    office.reply(office.reply(BOB, "ranch\n\nHow was the dentist?"), answer)
    assert (office.played(game, 1), "dentist" in heard(office)) == (played, passed_on)


def test_a_rejected_clue_is_not_offered_as_talk(office):
    office.game()
    typed = "I nearly went with xylophone 2.\nMy clue is dinner 2.\nHow is the dog today?"
    office.reply(office.reply(ALICE, typed), "yes and tell")
    assert "How is the dog" in heard(office, BOB) and "xylophone" not in heard(office, BOB)


def test_boilerplate_does_not_cross(office):
    office.game(SALAD)
    signature = "\nAcme Ltd\nQuality since the war"
    office.reply(office.reply(BOB, f"ranch\n{signature}"), "yes")
    office.reply(BOB, f"tell I am well{signature}\n-- \nBob of Widgets")
    assert "I am well" in heard(office)
    assert "Acme" not in heard(office) and "Widgets" not in heard(office)


@pytest.mark.parametrize("typed", [LETTER, "Well done!", "Pity about the piano"])
def test_after_the_game_talk_goes_straight_to_the_others(office, typed):
    office.game(WON)
    office.reply(BOB, typed)
    assert f"Bob: {typed.splitlines()[0]}" in office.latest(ALICE).prose
    office.reply(ALICE, "Thank you, I enjoyed it too.")
    assert "Alice: Thank you, I enjoyed it too." in office.latest(BOB).prose


def test_talk_in_reply_to_a_mail_from_before_the_end_or_with_no_token_is_only_offered(office):
    office.game(SALAD)
    turn = office.latest(BOB)
    assert office.write(BOB, "Please ring me on Sunday").expect == "yes"
    office.reply(office.reply(ALICE, "resign"), "yes")
    assert office.reply(turn, "Please ring me on Sunday").expect == "yes"
    assert "Sunday" not in heard(office)


def test_an_unknown_address_cannot_talk(office):
    office.game(WON)
    office.send(reply(office.latest(BOB), "Please ring me on Sunday", sender="x@example.org"))
    assert "Sunday" not in heard(office)


def test_under_the_silent_rule_talk_waits_for_the_debrief(office):
    office.game(WON)
    office.reply(ALICE, "play silent")
    office.reply(BOB, "tell See you on Sunday")
    office.reply(office.reply(BOB, "Please ring me tonight"), "yes")
    assert "Sunday" not in heard(office) and "tonight" not in heard(office)
    office.reply(office.reply(BOB, "resign"), "yes")
    assert "Sunday" in office.latest(ALICE).prose and "tonight" in office.latest(ALICE).prose


@pytest.mark.parametrize("fields", [{"silent": True}, {"house_rules": ["silent"]}])
def test_a_record_may_name_the_silent_rule_in_either_place(office, fields):
    office.game(**fields)
    (record,) = exporting.records()
    assert Game.objects.get().house_rules == ["silent"]
    assert record["house_rules"] == ["silent"]


def test_a_letter_of_many_short_lines_keeps_the_mail_small(office):
    office.game(SALAD)
    office.reply(office.reply(BOB, "tell so\n" + "oh my\n" * 450), "yes")
    assert "A note from Bob" in office.latest(ALICE).subject
    assert len(office.latest(ALICE).html.encode()) < 30_000


def test_talk_after_one_game_does_not_give_away_the_next(office):
    office.game(WON)
    debrief = office.latest(BOB)
    office.reply(ALICE, "again")
    word = office.latest(BOB).words("Your agents")[0].lower()
    answer = office.reply(debrief, f"Good game, dear. In the new one I have {word} on my key.")
    assert "names a word on the board" in answer.prose
    assert "Good game, dear." in heard(office) and "on my key" not in heard(office)


def test_the_lines_below_a_tell_are_shown_before_they_cross(office):
    office.game(SALAD)
    typed = "tell Hello dear.\n\nThe operation is on Tuesday.\nRobert Smith\nAcme Ltd\n07700 900123"
    offer = office.reply(BOB, typed)
    assert "Hello dear" not in heard(office)
    office.reply(offer, "yes")
    assert "Bob: Hello dear. | The operation is on Tuesday. To write back" in heard(office)


def test_after_the_game_questions_and_afterthoughts_cross_too(office):
    office.game(WON)
    office.reply(BOB, "I don't understand why you said weather.\n\nLove Bob\n\nOh and ring me")
    assert "why you said weather" in heard(office) and "Oh and ring me" in heard(office)


@pytest.mark.parametrize("typed", ["yes please", "Yes, all done"])
def test_an_answer_to_a_partners_note_is_no_move(office, typed):
    game = office.game(f"{SALAD}; b RANCH")
    office.reply(ALICE, "tell Have you finished with the ladder?")
    assert (office.reply(BOB, typed).expect, office.played(game, 2)) == ("yes", "")
