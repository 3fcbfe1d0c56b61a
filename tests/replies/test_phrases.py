"""phrases.jsonl is model-labelled.

`play` is played at once, `ask` only after a yes, and `hold` not at once. `meant` allows the first
two, and `either` the first and the last. Such a row says in `does` which one to expect.
"""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.reading import reader
from games.reading.inputs import Passage, ReadingContext, TypedText
from games.reading.results import Command, Understood
from games.reading.vocabulary import lexicon_of
from games.replies.commands.declaration import COMMANDS
from games.rules.moves import Clue, Guess, Stop
from games.words.packs import SHIPPED, shipped
from tests.support.deals import ALICE, BOB, SALAD, WORDS
from tests.support.in_memory import reply_to_turn

pytestmark = pytest.mark.any_database

ALLOWED = {
    "play": {"play"},
    "ask": {"ask"},
    "hold": {"hold"},
    "meant": {"play", "ask"},
    "either": {"play", "hold"},
}
CASES = [
    json.loads(row)
    for row in Path(__file__).with_name("phrases.jsonl").read_text().split("\n")
    if row
]


def read(text, board=WORDS, **context):
    return reader.read(
        TypedText([Passage(text.split("\n"))]), ReadingContext(board, board, **context)
    )


def played(text, board=WORDS, **context):
    reading = read(text, board, **context)
    return reading.moves if isinstance(reading, Understood) else ()


def name_of(case):
    return f"{case['want']} {case['typed'][:40]}"


def position_of(case):
    return ("", "a") if case["phase"] == "clue" else (SALAD, "b")


@pytest.mark.parametrize("case", CASES, ids=name_of)
def test_a_reply_is_played_asked_about_or_held(case):
    outcome = reply_to_turn(*position_of(case), case["typed"], name="Bill Archer")
    does, meant = case.get("does", case["want"]), case["moves"].replace(",", ", ")
    assert does in ALLOWED[case["want"]]
    assert outcome.at_once == (meant if does == "play" else "")
    if does == "ask":
        assert outcome.after_a_yes == meant


@pytest.mark.parametrize("case", CASES[::36], ids=name_of)
def test_by_mail_a_reply_plays_what_it_does_in_memory(office, case):
    script, side = position_of(case)
    game = office.game(script)
    answer = office.reply(ALICE if side == "a" else BOB, case["typed"], name="Bill Archer")
    at_once, so_far = office.played(game, game.move_count), game.moves.count()
    office.reply(answer, "yes")
    outcome = reply_to_turn(script, side, case["typed"], name="Bill Archer")
    assert (at_once, office.played(game, so_far)) == outcome


@pytest.mark.parametrize(
    ("typed", "command"),
    [
        ("Board please", ("board", "")),
        ("Can I see the board?", ("board", "")),
        ("How do I play?", ("rules", "")),
        ("LOG IN", ("login", "")),
        ("Let's play again!", ("again", "")),
        ("Play Bogotá.", ("play", "Bogotá")),
        ("I'm away until 5 Jan", ("away", "until 5 Jan")),
        ("Time zone: America/New_York", ("timezone", "America/New_York")),
        ("quiet hours 10pm-7am", ("quiet", "10pm-7am")),
        ("My name is Zoë", ("name", "Zoë")),
        ("team The Owls", ("team", "The Owls")),
        ("Say: well done 🎉", ("say", "well done 🎉")),
        ("Tell: ring me", ("tell", "ring me")),
        ("Hi, board for Moscow please", ("board", "Moscow")),
        ("Large print, please", ("large print", "")),
        ("whisper is it\nranch\n\nor doll", ("whisper", "is it\nranch\nor doll")),
    ],
)
def test_a_command_is_read_as_people_write_it(typed, command):
    reading = read(typed, guessing=True)
    assert isinstance(reading, Understood)
    assert (reading.moves, reading.commands) == ((), (Command(*command),))


@pytest.mark.parametrize("word", ["MAP", "NOTE", "STOP", "PICK", "NEXT", "RIGHT", "BACK", "WELL"])
def test_a_board_word_with_a_meaning_of_its_own_needs_guess_before_it(word):
    board = (word, *WORDS[1:])
    for typed in (word, f"{word} doll", f"doll, {word}"):
        assert not played(typed.lower(), board, guessing=True)
    assert played(f"guess {word}", board, guessing=True) == (Guess(word),)


@pytest.mark.parametrize(
    "word", ["ВОЛК", "ΣΟΦΌΣ", "猫", "किताब", "STRASSE", "ÑANDÚ", "R&B", "7UP", "كتاب"]
)
def test_a_word_in_any_script_can_be_guessed(word):
    moves = played(f"{word.lower()}, doll", (word, *WORDS[1:]), guessing=True)
    assert moves == (Guess(word), Guess("DOLL"))


@pytest.mark.parametrize("pack", SHIPPED)
def test_every_word_of_a_shipped_pack_is_played_when_typed_alone(pack):
    for word in shipped(pack):
        assert word.lower() not in COMMANDS
        assert played(word.lower(), (word,), guessing=True) == (Guess(word),)


pieces = st.sampled_from(
    [
        *WORDS,
        *COMMANDS,
        *sorted(lexicon_of("en").kinds)[::40],
        *"\n\n,.:;-?!()\"'*2³٣",
        "3",
        "clue",
    ]
)


@given(st.lists(pieces | st.text(max_size=4), max_size=12), st.booleans(), st.booleans())
def test_no_text_crashes_the_reader_or_plays_a_word_that_it_lacks(words, guessing, asked):
    text = " ".join(words)
    moves = played(text, guessing=guessing, cluing=not guessing, asked=asked)
    assert all(move.word in text.upper() for move in moves if isinstance(move, Guess))


@pytest.mark.parametrize(
    ("typed", "proposed"),
    [
        ("ranch - salad dressing\ncaesar - caesar salad", (Guess("RANCH"), Guess("CAESAR"))),
        ("Ranch, I fancy. That's my lot", (Guess("RANCH"), Stop())),
        ("Zug und Straße", (Guess("ZUG"), Guess("STRASSE"))),
        ("Ranch, I fancy.\nMy clue is tiny, 2", (Guess("RANCH"), Clue("tiny", 2))),
    ],
)
def test_a_proposal_has_the_whole_move_and_no_more(typed, proposed):
    board = ("ZUG", "HUND", "STRASSE", *WORDS[:-2])
    assert read(typed, board, guessing=True).moves == proposed


def test_a_long_list_that_fails_at_its_end_does_not_make_the_grammar_backtrack():
    assert not played("guess ranch, " * 140 + "thanks, doll", guessing=True)
