import re
from itertools import combinations

import pytest
from rapidfuzz.distance import OSA

from games.rules.referee import is_english, judge
from games.words.packs import SHIPPED, shipped

SPOKEN = """
stop done pass guess clue yes no board game games map help rules login say whisper note nudge foul
resign again play team substitute away back timezone quiet name address unsubscribe never with for
and then or not maybe next first last try go pick please thanks best love cheers hi hello dear ok
okay sure wait end turn finish all one two three four five six seven eight nine zero
"""
COMPOUNDS = """
air-plane back-pack cat-walk coco-nut dead-line door-bell fire-fly hot-spot ice-berg jack-pot
jig-saw key-hole land-mark life-boat lip-stick net-work out-let pad-lock pan-cake pass-port pop-corn
rain-bow sand-box sea-horse short-cut snap-shot snow-man suit-case sun-rise tea-pot wind-mill
"""

each_pack = pytest.mark.parametrize("name", SHIPPED)


def test_the_packs_are_large_enough_to_keep_games_fresh():
    assert len(shipped("standard")) >= 450
    assert len(shipped("simple")) >= 250


def test_an_unknown_pack_is_an_error():
    with pytest.raises(KeyError):
        shipped("../standard")


@each_pack
def test_words_are_english_and_fit_a_phone(name):
    words = shipped(name)
    assert [word for word in words if not re.fullmatch("[A-Z]{3,10}", word)] == []
    assert [word for word in words if not is_english(word)] == []
    assert sum(len(word) <= 8 for word in words) > 0.95 * len(words)


@each_pack
def test_no_word_is_a_command_or_small_talk(name):
    assert set(shipped(name)) & set(SPOKEN.upper().split()) == set()


@each_pack
def test_no_two_words_are_within_one_typo(name):
    assert [pair for pair in combinations(shipped(name), 2) if OSA.distance(*pair) < 2] == []


@each_pack
def test_no_word_is_a_form_or_part_of_another(name):
    words = set(shipped(name))
    assert [word for word in words if judge(word, words - {word})] == []


@each_pack
def test_the_parts_of_compounds_are_refused_and_no_other_word_is_split(name):
    compounds = {word.replace("-", ""): word.split("-") for word in COMPOUNDS.upper().split()}
    for word in shipped(name):
        ends = [end for cut in range(3, len(word) - 2) for end in (word[:cut], word[cut:])]
        refused = {end for end in ends if (objection := judge(end, [word])) and objection.sure}
        parts = set(compounds.get(word, ()))
        assert refused - {f"{part}S" for part in parts} == parts, word
