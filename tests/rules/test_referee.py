import csv
import gzip
from importlib.resources import files
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules.referee import Objection, is_english, judge
from games.rules.referee.table import look_up

NONSENSE = [f"ZQ{letter}X" for letter in "ABCDEFGHIJKLMNOPQRSTUVWX"]


def ruling(clue, word="ZQZX", **house_rules):
    objection = judge(clue, [*NONSENSE, word], **house_rules)
    return "passed" if objection is None else "refused" if objection.sure else "asked"


@pytest.mark.parametrize(
    ("word", "refused", "asked", "passed"),
    [
        ("HIDE", "hide hid hidden hides", "rawhide", "hideous"),
        ("EARTHQUAKE", "earth quake quaking earthquakes", "earthy earthworm", "hearth ear"),
        ("RAINBOW", "rain bows", "raincoat rainy", "weather train"),
        ("STAR", "stars starring star's", "starry starfish", "staring start"),
        ("BOOTS", "boot booted", "bootlace", "booth"),
        ("ICE CREAM", "ice creams icecream ice-cream", "iceberg creamy", "rice scream"),
        ("X-RAY", "xray xrays ray", "", "tray"),
        ("KING OF HEARTS", "kings heart", "kingdom", "of often"),
        ("CAFÉ", "cafe Café cafe\u0301 ｃａｆｅ cafes", "", "coffee"),
        ("COLOR", "colors", "colour", "collar"),
        ("ROMAN", "Romans", "Rome", "Caesar"),
        ("DRAGON", "dragons", "dragonslayer dragonish", "drag"),
        ("PIKACHU", "Pikachus", "pikachuish", "pika"),
        ("КОШКА", "кошка", "", "кош собака cat"),
        ("猫", "猫", "", "犬 cat"),
        ("STRASSE", "Straße", "", "street"),
    ],
)
def test_forms_are_refused_relatives_are_asked_about_and_the_rest_pass(
    word, refused, asked, passed
):
    expected = {
        clue: verdict
        for verdict, clues in (("refused", refused), ("asked", asked), ("passed", passed))
        for clue in clues.split()
    }
    assert {clue: ruling(clue, word) for clue in expected} == expected


@pytest.mark.parametrize(
    ("clue", "word", "reason"),
    [
        ("storm", "STORM", "STORM is on the board."),
        ("mice", "MOUSE", "MICE is a form of MOUSE, which is on the board."),
        ("rain", "RAINBOW", "RAIN is part of RAINBOW, which is on the board."),
        ("feet", "FOOTBALL", "FEET is a form of FOOT, part of FOOTBALL, which is on the board."),
        ("raincoat", "RAINBOW", "RAINCOAT shares RAIN with RAINBOW, which is on the board."),
        ("New York", "CAT", "NEW YORK is more than one word, and this game takes one-word clues."),
    ],
)
def test_the_reason_names_the_word_in_the_way(clue, word, reason):
    assert judge(clue, [word]).reason == reason


def test_a_refusal_outranks_an_earlier_suspicion():
    assert judge("raincoat", iter(["RAINBOW", "RAINCOAT"])) == Objection(
        True, "RAINCOAT is on the board."
    )


@pytest.mark.parametrize("clue", ["New York", "big-red", "salt/pepper", "cats_dogs", "x ray"])
def test_several_words_need_the_phrases_rule(clue):
    assert (ruling(clue), ruling(clue, phrases=True)) == ("refused", "passed")


@pytest.mark.parametrize("clue", ["x-ray", "yo-yos", "T‑shirt", "mother-in-law", "U.S.A.", "Ph.D"])
def test_a_hyphenated_word_or_dotted_acronym_is_only_suspected(clue):
    assert (ruling(clue), ruling(clue, phrases=True)) == ("asked", "passed")


@pytest.mark.parametrize("clue", ["o'clock", "Waterloo", "NASA", "1984", "3.14", " moon! ", "Mr."])
def test_names_numbers_and_stray_punctuation_are_one_word(clue):
    assert ruling(clue) == "passed"


def test_each_word_of_a_phrase_is_judged():
    assert ruling("Lord of the Rings", "RING", phrases=True) == "refused"
    assert ruling("Golden Gate", "GOLD", phrases=True) == "asked"
    assert ruling("rain bow", "RAINBOW", phrases=True) == "refused"
    assert ruling("Lord of the Rings", "STATUE OF LIBERTY", phrases=True) == "passed"


def test_wordplay_leaves_a_homonym_of_a_form_to_the_giver():
    assert ruling("ground", "GRIND") == "refused"
    assert ruling("ground", "GRIND", wordplay=True) == "asked"
    assert ruling("grinding", "GRIND", wordplay=True) == "refused"
    assert ruling("grind", "GRIND", wordplay=True) == "refused"


def test_a_homonym_on_the_board_does_not_rule_out_the_other_word():
    assert ruling("see", "SAW") == "asked"
    assert ruling("seeing", "SAWDUST") == "passed"


@pytest.mark.parametrize("clue", ["", "  ", "?!", "🙂", "a" * 101])
def test_a_clue_that_cannot_be_a_word_is_refused(clue):
    assert ruling(clue) == "refused"


@given(st.text(), st.lists(st.text(), max_size=3), st.booleans())
def test_any_text_gets_a_ruling_and_is_never_a_clue_for_itself(clue, others, phrases):
    assert judge(clue, [*others, clue], phrases=phrases).sure


def test_english_words_are_told_from_typos():
    assert all(map(is_english, ["a", "apple", "MICE", "Running", "café", "Paris", "zygotes"]))
    assert not any(map(is_english, ["", "aplpe", "elephnat", "zqax", "кошка", "zzzzzz", "\ud800"]))


def test_the_table_is_sorted_so_that_every_word_can_be_found():
    text = gzip.decompress((files("games.rules.referee") / "roots.txt.gz").read_bytes())
    words = [line.split()[0] for line in text.decode().splitlines()]
    assert words == sorted(set(words))
    assert all(look_up(word) for word in [*words[::97], words[-1]])


@pytest.mark.parametrize(
    ("name", "floor"), [("reference", 1), ("tuning", 0.97), ("held_out", 0.93)]
)
def test_model_labelled_pairs_are_judged_right_and_no_valid_one_is_refused(name, floor):
    with (Path(__file__).parent / "clues" / f"{name}.tsv").open(encoding="utf-8") as lines:
        pairs = list(csv.DictReader(lines, delimiter="\t"))
    rulings = [(pair["verdict"], ruling(pair["clue"], pair["board_word"])) for pair in pairs]
    right = sum((verdict == "valid") == (outcome == "passed") for verdict, outcome in rulings)
    assert right / len(pairs) >= floor
    assert ("valid", "refused") not in rulings
