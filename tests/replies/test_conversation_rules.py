"""Two rules, as properties: no move is dropped, and no free text rides with an unasked one."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.inbound import mime
from games.inbound.quotes import OurCopy
from games.inbound.typed_text import extract_typed_text
from games.reading import reader
from games.reading.inputs import ReadingContext
from games.reading.results import Understood, names_of
from games.replies.commands.declaration import COMMANDS
from games.rules import Guess
from tests.support.deals import ALICE, BOB, CAROL, SALAD, WORDS
from tests.support.mail import letter, reply

pytestmark = pytest.mark.any_database

TALK = [verb for verb, command in COMMANDS.items() if command.is_talk]
OTHER_LINES = [
    *("Dear Alice,", "We had snow all week.", "Yes", "No", "Yes, do pass it on.", "Love,\nBob"),
    *("I'm out of the office on Friday.", "This is an automated message.", "-- \nBob of Acme"),
    *("Whose turn is it?", "Wait, scratch that", "board", "name Robert", "undo", "stop", "👍"),
    *("tell Hello dear", "This mail is confidential.", "away until 5 Jan", "play cairo"),
]
GUESSES = [
    *("{}", "I think {}", "not {}", "Is {} safe?", "I was in the {} all day", "tell I like {}"),
    *(
        "note {}",
        "-- \nBob\n{} Street",
        "PS {}, perhaps",
        "moon or {}",
        "moon-{}",
        "{} first, then moon",
    ),
]
CLUES = [
    *(
        "{} 2",
        "My clue is {}, for two words.",
        "not sure, but {} 2",
        "clue: {} two",
        "{} two",
        "Great. For you I have {} 2 this time.",
    ),
    *("tell My clue is {} 2", "Love,\nBob\n\n{} 2"),
]


def read(text, **context):
    names = frozenset({"bob"})
    typed = extract_typed_text(mime.parse(letter(BOB, text).as_bytes()), OurCopy(), names)
    return reader.read(typed, ReadingContext(WORDS, WORDS, own_names=names, **context))


@given(
    others=st.lists(st.sampled_from(OTHER_LINES), max_size=4),
    move=st.sampled_from([(x, "DOLL") for x in GUESSES] + [(x, "INSECT 2") for x in CLUES]),
    at=st.integers(0, 4),
    asked_moves=st.sampled_from([None, (), (Guess("RANCH"),)]),
    fewer_questions=st.booleans(),
)
def test_the_reader_plays_proposes_or_names_every_open_word_and_clue(
    others, move, at, asked_moves, fewer_questions
):
    form, name = move
    text = "\n".join([*others[:at], form.format(name.split()[0].lower()), *others[at:]])
    question = {"asked": asked_moves is not None, "asked_moves": asked_moves or ()}
    for task in ["guessing"] if name == "DOLL" else ["cluing", "guessing"]:
        reading = read(text, **{task: True}, **question, fewer_questions=fewer_questions)
        assert name in (*names_of(reading.moves), *reading.named)


def with_no_question(office):
    return office.latest(BOB)


def from_another_address(office):
    office.send(reply(office.latest(BOB), "board", sender="rob@work.example"))
    return office.latest(BOB)


def invited(office):
    office.reply(office.write(CAROL, f"play {BOB}"), "yes")
    return office.latest(BOB)


def whispered_to(office):
    office.game(SALAD, b=[BOB, CAROL])
    office.reply(CAROL, "whisper any ideas?")
    return office.latest(BOB)


OPEN_QUESTIONS = {
    "none": with_no_question,
    "a move": lambda office: office.reply(BOB, "rnach"),
    "a resignation": lambda office: office.reply(BOB, "resign"),
    "an offer": lambda office: office.reply(BOB, "We had snow all week."),
    "a command": lambda office: office.reply(BOB, "Note that the shop is shut."),
    "an alias": from_another_address,
    "an invitation": invited,
    "a whisper": whispered_to,
}


@pytest.mark.parametrize("question", OPEN_QUESTIONS)
@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2))])
def test_the_answer_plays_proposes_or_names_the_move_whatever_question_is_open(
    office, question, seed
):
    random = Random(f"{question} {seed}")
    game = office.game(SALAD)
    mail = OPEN_QUESTIONS[question](office)
    for opening in ("Yes.", "No.", *random.sample(OTHER_LINES, 2)):
        form, name = random.choice(
            [(random.choice(GUESSES), "DOLL"), (random.choice(CLUES), "INSECT")]
        )
        typed = "\n".join((opening, form.format(name.lower()), random.choice(OTHER_LINES)))
        answer = office.reply(mail, typed)
        above_the_board = answer.prose.partition("== The board")[0]
        assert name in above_the_board or name in office.played(game), typed


free_text = st.builds(
    "{}qz{}".format, *[st.text("abcdeinorst ,.!", max_size=20)] * 2
) | st.sampled_from(["scrub the above", "that was our youngest typing", "shall we go for this one"])


@given(
    move=st.sampled_from(
        [("ranch, doll", "guessing"), ("dinner 2", "cluing"), ("stop", "guessing")]
    ),
    carrier=st.sampled_from(
        [
            *(f"{verb}{mark} {{}}" for verb in TALK for mark in ("", ":")),
            *("-- \n{}", "-- \nBob\n{}", "-- \nBob\n\n{}", "Bob\n{}", "Thanks,\nBob\n\n{}", "{}"),
            *("away {}", "team {}", "board {}", "Sent from my {}", "PS {}", "> {}"),
        ]
    ),
    text=free_text,
    layout=st.sampled_from(
        ["{0}\n{1}", "{0}\n\n{1}", "{1}\n{0}", "{0}. {1}", "{1}\n\n{0}\nThanks"]
    ),
)
def test_free_text_never_rides_with_an_unasked_move(move, carrier, text, layout):
    typed, task = move
    assert read(typed, **{task: True}, may_stop=True).moves
    reading = read(layout.format(typed, carrier.format(text)), **{task: True}, may_stop=True)
    assert not (isinstance(reading, Understood) and reading.moves)


def test_a_clue_that_lost_the_race_is_named(office):
    office.game()
    late = office.latest(BOB)
    office.reply(ALICE, "salad 3")
    answer = office.reply(late, "After much thought my clue is INSECT, for two words.")
    assert "arrived first" in answer.prose and "give the clue INSECT 2" in answer.prose


def test_a_move_for_a_second_game_in_the_same_mail_is_named_with_its_game(office):
    words = ["KETTLE", *(f"WORD{chr(65 + n)}" for n in range(24))]
    other = office.game(SALAD, words=words, mission="Cairo")
    game = office.game(SALAD)
    question = office.reply(BOB, "My guess is ranch.\n\nIn the other game I would like kettle.")
    assert "names KETTLE, which would fit Cairo with Alice" in question.prose
    office.reply(question, "yes")
    assert (office.played(game, 1), office.played(other, 1)) == ("RANCH", "")


def test_guesses_beside_a_yes_to_an_offer_are_proposed_and_the_talk_is_passed_on(office):
    office.game(SALAD)
    offer = office.reply(BOB, "We had snow all week.")
    answer = office.reply(offer, "Yes, do pass it on. A farm is a RANCH and they keep a DOLL.")
    assert "Did you mean: guess RANCH, then DOLL?" in answer.prose
    assert "snow all week" in office.latest(ALICE).prose


def test_a_move_in_a_mail_that_only_precedence_marks_is_asked_about(office):
    game = office.game(SALAD)
    question = office.reply(BOB, "ranch", Precedence="bulk")
    assert "marked as automatic" in question.prose and office.played(game, 1) == ""
    office.reply(question, "yes", Precedence="bulk")
    assert office.played(game, 1) == "RANCH"
    assert office.send(reply(office.latest(BOB), "Thank you for writing.", Precedence="bulk")) == []


@pytest.mark.parametrize(
    "typed",
    [
        "I am out of the office. Ask Rose about lunch. Ticket #{}",
        "OK, thanks for mail {}. This is an automatic reply.",
        "Yes.\nThis is an automatic reply, to let you know that we have your message {}.",
    ],
)
def test_a_responder_can_neither_confirm_a_move_nor_keep_us_answering(office, typed):
    game = office.game(SALAD)
    office.reply(BOB, "rnach")
    for number in range(1000, 1006):
        office.send(reply(office.latest(BOB), typed.format(number)))
    assert len(office.inbox[BOB]) <= 4 and office.played(game, 1) == ""


def test_a_guessers_clue_stays_in_its_game_and_a_doubtful_one_names_the_other(office):
    other, game = office.game(mission="Cairo"), office.game(SALAD)
    question = office.reply(BOB, "ranch\nAnd for my other game: waterloo 2")
    assert "WATERLOO 2, which would fit Cairo" in question.prose
    office.reply(office.reply(question, "No, ranch"), "waterloo 2")
    assert (office.played(game, 1), office.played(other)) == ("RANCH, stop, waterloo 2", "")


@pytest.mark.parametrize(
    ("subtype", "name", "advice"),
    [("ms-tnef", "winmail.dat", "from Rich Text to HTML"), ("pkcs7-mime", "smime.p7m", "Turn off")],
)
def test_a_wrapping_that_we_do_not_open_is_named_with_what_to_change(office, subtype, name, advice):
    office.game(SALAD)
    message = reply(office.latest(BOB), "")
    message.set_content(b"\x78\x9f\x3e\x22", "application", subtype, filename=name)
    answer = office.answer_to(message).prose
    assert name in answer and advice in answer
