"""Which clues and board words the partner knows."""

from pathlib import Path

import pytest

from games import languages
from games.partner import knows_clue, nearest_spellings, next_move, unknown_words
from games.partner.table import table
from games.partner.vocabulary import rows_of, spelling
from games.rules import Bank, Clue, Duet, Guess, Side
from games.words.packs import SHIPPED, shipped
from tests.support.deals import WORDS, duet


@pytest.mark.parametrize(
    "clue",
    [
        *("Salad", "GEESE", "swimming", "tweezers", "café", "piñata", "colour", "aeroplanes"),
        *("Shakespeare", "Hogwarts", "Pikachu", "Einstein's", "NASA", "U.S.A.", "x-ray"),
        *("New York", "The Lord of the Rings", "World War 2", "stickiness", "footrace"),
        *("Taylor Swift", "TaylorSwift", "Beatles", "Star Wars", "hot dogs"),
    ],
)
def test_it_knows_what_people_type(clue):
    assert knows_clue(clue)


@pytest.mark.parametrize(
    "clue", ["qzxv", "Schmetterling", "собака", "big qzxv", "?!", "", "Gordon Finch", "monky"]
)
def test_it_admits_what_it_does_not_know(clue):
    assert not knows_clue(clue)


@pytest.mark.parametrize(
    ("clue", "word"), [("INSECTS", "ANT"), ("Apollo Eleven", "MOON"), ("Julius", "CAESAR")]
)
def test_another_form_of_a_clue_means_the_same(clue, word):
    assert next_move(duet().play(Side.A, Clue(clue, 1)).view(Side.B)) == Guess(word)


def test_it_names_the_words_of_a_list_that_it_cannot_play():
    assert unknown_words([*WORDS, "QZXV", "SCHMETTERLING"]) == ["QZXV", "SCHMETTERLING"]


def test_a_name_is_read_whole_and_not_by_one_of_its_words():
    words = ["FLOCK", "ALBUM", "SPARROW", "SPEED", *WORDS[4:]]
    game = Duet.start(words, duet().key, Bank.of(9, 9)).play(Side.A, Clue("Taylor Swift", 1))
    assert next_move(game.view(Side.B)) == Guess("ALBUM")


@pytest.mark.parametrize(
    ("language", "clues"),
    [
        ("de", ["Züge", "Zuege", "KÜCHE", "Strasse", "Zirkusgiraffe", "Kölner Dom"]),
        ("es", ["flores", "ÁRBOLES", "arboles", "musica", "Don Quijote"]),
        ("fr", ["chevaux", "ete", "l’été", "oeil", "Tour Eiffel"]),
    ],
)
def test_it_knows_forms_and_plain_spellings_in_other_languages(language, clues):
    assert [clue for clue in (*clues, "qzxv") if not knows_clue(clue, language)] == ["qzxv"]


def test_an_accent_tells_words_apart():
    assert rows_of("pêche", "fr") != rows_of("péché", "fr")


@pytest.mark.parametrize(
    ("language", "typed", "meant"),
    [
        ("en", "horoscop", "horoscope"),
        ("en", "horscope", "horoscope"),
        ("en", "horoscopesign", "horoscope"),
        ("en", "dectective", "detective"),
        ("en", "Tayler Swift", "taylor swift"),
        ("de", "Schmeterling", "schmetterling"),
        ("es", "orquestra", "orquesta"),
        ("fr", "ecureil", "écureuil"),
    ],
)
def test_it_finds_the_word_that_was_misspelt_or_run_together(language, typed, meant):
    assert nearest_spellings(typed, language)[0] == meant


@pytest.mark.parametrize("language", ["en", "de", "es", "fr"])
def test_every_word_of_a_pack_has_a_rich_list(language):
    words, lists = [w for p in SHIPPED for w in shipped(p, language)], table(language).written
    assert [word for word in words if len(lists.of(rows_of(word, language)[0])[0]) < 12] == []


def test_its_data_is_under_40_megabytes():
    assert 1e6 < sum(file.stat().st_size for file in languages.ROOT.glob("*/partner*")) < 40e6


@pytest.mark.parametrize("language", ["en", "de", "es", "fr"])
def test_it_never_says_an_unwelcome_word(language):
    path = Path(__file__).parents[2] / "scripts" / "partner" / "unwelcome" / f"{language}.txt"
    words = path.read_text("utf-8").replace("_", " ").splitlines()[1:]
    clues = {spelling(row, language) for row in table(language).familiarity.nonzero()[0]}
    assert words and clues.isdisjoint(words)
    assert [word for word in words[::5] if word in nearest_spellings(f"{word}x", language)] == []


@pytest.mark.parametrize(
    ("language", "typed", "rude"), [("en", "shiit", "shit"), ("es", "putta", "puta")]
)
def test_a_word_that_nobody_has_screened_is_understood_but_not_suggested(language, typed, rude):
    assert knows_clue(rude, language) and rude not in nearest_spellings(typed, language)
