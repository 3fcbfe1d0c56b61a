"""Which clues and board words the partner knows."""

from pathlib import Path

import pytest

from games import partner
from games.partner import knows_clue, next_move, unknown_words
from games.partner.table import table
from games.partner.vocabulary import rows_of
from games.rules import Clue, Guess, Side
from games.words.packs import SHIPPED, shipped
from tests.support.deals import WORDS, duet


@pytest.mark.parametrize(
    "clue",
    [
        *("Salad", "GEESE", "swimming", "tweezers", "café", "piñata", "colour", "aeroplanes"),
        *("Shakespeare", "Hogwarts", "Pikachu", "Einstein's", "NASA", "U.S.A.", "x-ray"),
        *("New York", "The Lord of the Rings", "World War 2", "stickiness"),
    ],
)
def test_it_knows_what_people_type(clue):
    assert knows_clue(clue)


@pytest.mark.parametrize("clue", ["qzxv", "Schmetterling", "собака", "big qzxv", "?!", ""])
def test_it_admits_what_it_does_not_know(clue):
    assert not knows_clue(clue)


@pytest.mark.parametrize(
    ("clue", "word"), [("INSECTS", "ANT"), ("Apollo Eleven", "MOON"), ("Julius", "CAESAR")]
)
def test_another_form_of_a_clue_means_the_same(clue, word):
    assert next_move(duet().play(Side.A, Clue(clue, 1)).view(Side.B)) == Guess(word)


def test_it_names_the_words_of_a_list_that_it_cannot_play():
    assert unknown_words([*WORDS, "QZXV", "SCHMETTERLING"]) == ["QZXV", "SCHMETTERLING"]


@pytest.mark.parametrize("pack", SHIPPED)
def test_every_word_of_a_pack_has_a_rich_list(pack):
    assert [w for w in shipped(pack) if len(table().written.of(rows_of(w)[0])[0]) < 20] == []


def test_its_data_is_under_25_megabytes():
    files = Path(partner.__file__).parent.glob("*.*")
    assert sum(file.stat().st_size for file in files) < 25e6
