"""phrases.jsonl is model-labelled. `play` is played at once, `ask` after a yes, `hold` never."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.inbound.reading import reader
from games.inbound.reading.commands import VERBS
from games.inbound.reading.situation import Command, Situation, Typed
from games.inbound.reading.vocabulary import PHRASES
from games.rules.moves import Guess
from games.words.packs import SHIPPED, shipped
from tests.support.deals import ALICE, BOB, SALAD, WORDS

CASES = [
    json.loads(row)
    for row in Path(__file__).with_name("phrases.jsonl").read_text().split("\n")
    if row
]


def read(text, board=WORDS, **situation):
    return reader.read([Typed(text.split("\n"))], Situation(board, board, **situation))


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['want']} {case['typed'][:40]}")
def test_a_reply_is_played_asked_about_or_held(office, case):
    game, who = (office.game(), ALICE) if case["phase"] == "clue" else (office.game(SALAD), BOB)
    answer = office.reply(who, case["typed"], name="Bill Archer")
    meant = case["moves"].replace(",", ", ")
    at_once = {"play": [meant], "either": ["", meant]}.get(case["want"], [""])
    assert office.played(game, game.move_count) in at_once
    if case["want"] == "ask":
        office.reply(answer, "yes")
        assert office.played(game, game.move_count) == meant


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
        ("whisper is it\nranch\n\nor doll", ("whisper", "is it\nranch\nor doll")),
    ],
)
def test_a_command_is_read_as_people_write_it(typed, command):
    reading = read(typed, guessing=True)
    assert (reading.commands, reading.moves) == ((Command(*command),), ())


@pytest.mark.parametrize("word", ["MAP", "NOTE", "STOP", "PICK", "NEXT", "RIGHT", "BACK", "WELL"])
def test_a_board_word_with_a_meaning_of_its_own_needs_guess_before_it(word):
    board = (word, *WORDS[1:])
    for typed in (word, f"{word} doll", f"doll, {word}"):
        assert not read(typed.lower(), board, guessing=True).is_sure
    announced = read(f"guess {word}", board, guessing=True)
    assert (announced.is_sure, announced.moves) == (True, (Guess(word),))


@pytest.mark.parametrize(
    "word", ["ВОЛК", "ΣΟΦΌΣ", "猫", "किताब", "STRASSE", "ÑANDÚ", "R&B", "7UP", "كتاب"]
)
def test_a_word_in_any_script_can_be_guessed(word):
    reading = read(f"{word.lower()}, doll", (word, *WORDS[1:]), guessing=True)
    assert (reading.is_sure, reading.moves) == (True, (Guess(word), Guess("DOLL")))


@pytest.mark.parametrize("pack", SHIPPED)
def test_every_word_of_a_shipped_pack_is_played_when_typed_alone(pack):
    for word in shipped(pack):
        assert word.lower() not in VERBS
        assert read(word.lower(), (word,), guessing=True).is_sure, word


pieces = st.sampled_from(
    [*WORDS, *VERBS, *sorted(PHRASES)[::40], *"\n\n,.:;-?!()\"'*2³٣", "3", "clue"]
)


@given(st.lists(pieces | st.text(max_size=4), max_size=12), st.booleans(), st.booleans())
def test_no_text_crashes_the_reader_or_plays_a_word_that_it_lacks(words, guessing, asked):
    text = " ".join(words)
    reading = read(text, guessing=guessing, cluing=not guessing, asked=asked)
    if reading.is_sure:
        assert all(m.word in text.upper() for m in reading.moves if isinstance(m, Guess))
