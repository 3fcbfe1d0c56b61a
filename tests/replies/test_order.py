"""Guesses are played, and proposed, only in the order in which they are written."""

from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.reading.results import Reason, Understood
from games.rules import Guess, Stop, write_move
from tests.replies.test_languages import BOARDS, read
from tests.support.deals import BOB, SALAD, WORDS, shorthand

THREE = {
    "en": ("MOON", "TIGER", "RANCH"),
    "de": ("MOND", "HUND", "APFEL"),
    "es": ("LUNA", "PERRO", "QUESO"),
    "fr": ("LUNE", "CHIEN", "POMME"),
}
WAYS = [
    ("en", "first {}|second {}|third {}"),
    ("en", "{} first|{} second|{} third"),
    ("en", "1st {}|2nd {}|3rd {}"),
    ("en", "{} 1st|{} 2nd|{} 3rd"),
    ("en", "1. {}|2. {}|3. {}"),
    ("en", "Firstly, {}|Secondly, {}|Finally, {}"),
    ("en", "my first guess is {}|my second is {}|my third guess is {}"),
    ("de", "zuerst {}|als zweites {}|zuletzt {}"),
    ("de", "{} zuerst|{} als zweites|{} als drittes"),
    ("de", "erster Tipp {}|zweiter Tipp {}|dritter Tipp {}"),
    ("es", "primero {}|segundo {}|por último {}"),
    ("es", "{} primero|{} en segundo lugar|{} en tercer lugar"),
    ("fr", "d'abord {}|en deuxième {}|pour finir {}"),
    ("fr", "{} en premier|{} en deuxième|{} en dernier"),
    ("fr", "premier mot : {}|deuxième mot : {}|troisième mot : {}"),
]


def outcome(typed, language="en", **context):
    reading = read(typed, language, BOARDS.get(language, WORDS), guessing=True, **context)
    verb = "play" if isinstance(reading, Understood) else "ask"
    return verb, shorthand(map(write_move, reading.moves))


@pytest.mark.parametrize(("language", "way"), WAYS)
def test_places_in_order_are_played_and_others_are_not_even_proposed(language, way):
    parts = tuple(way.format(*map(str.lower, THREE[language])).split("|"))
    for written in permutations(parts):
        want = ("play", ", ".join(THREE[language])) if written == parts else ("ask", "")
        for joint in (", ", "\n"):
            assert outcome(joint.join(written), language) == want, written


@pytest.mark.parametrize(
    ("typed", "verb", "moves"),
    [
        ("Moon first and tiger second", "play", "MOON, TIGER"),
        ("first moon second tiger", "play", "MOON, TIGER"),
        ("moon first tiger second", "play", "MOON, TIGER"),
        ("My two guesses are moon and tiger", "ask", "MOON, TIGER"),
        ("In this order: moon, tiger", "play", "MOON, TIGER"),
        ("Moon to start", "ask", "MOON"),
        ("Moon and tiger, and start with ranch", "ask", ""),
        ("Tiger second, moon", "ask", ""),
        ("moon, ranch, second tiger", "ask", ""),
        ("tiger (2), moon (1)", "ask", ""),
        ("Finally tiger and ranch. First moon", "ask", ""),
        ("Moon and tiger first", "ask", ""),
        ("moon\n1. tiger", "ask", ""),
        ("My two guesses are moon, tiger, doll", "ask", "MOON, TIGER, DOLL"),
        ("Lunch first", "ask", "LUNCH"),
        ("moon, tiger, as in the first film that we saw", "ask", "MOON, TIGER"),
        ("Moon first, then stop", "ask", "MOON, stop"),
        ("Moon, tiger and ranch to start with", "ask", ""),
        ("Moon, and tiger to start", "ask", ""),
        ("My final guesses: moon, tiger, ranch", "play", "MOON, TIGER, RANCH"),
        ("moon 1st, tiger 2nd, ranch 3rd, doll 4th", "play", "MOON, TIGER, RANCH, DOLL"),
        ("moon first tiger then ranch", "ask", "MOON, TIGER, RANCH"),
        ("moon, tiger (first)", "ask", ""),
        ("moon, tiger (first try)", "ask", ""),
        ("moon from last time, and tiger", "ask", "MOON, TIGER"),
        ("On second thought moon and tiger", "ask", ""),
        ("moon and tiger, before it's too late", "ask", "MOON, TIGER"),
        ("moon and tiger, stop after tiger", "ask", ""),
        ("Moon, tiger to start, then ranch", "ask", ""),
        ("First moon and tiger, second ranch", "ask", ""),
        ("Second guess: moon, tiger", "ask", ""),
        ("Castle, but knight first", "ask", ""),
        ("Moon (2nd), whale (1st), then stop", "ask", ""),
        ("doll, pencil, lunch - skip pencil", "ask", ""),
        ("pencil no wait piano", "ask", ""),
    ],
)
def test_a_place_or_a_count_must_agree_with_the_list(typed, verb, moves):
    assert outcome(typed) == (verb, moves)


def test_a_later_mail_of_a_turn_counts_on():
    typed = "My second guess is tiger, then moon"
    assert outcome(typed, may_stop=True) == ("ask", "TIGER, MOON")
    assert outcome(typed)[0] == "ask"
    assert outcome("tiger 2nd, moon", may_stop=True)[0] == "ask"


@pytest.mark.parametrize(
    ("language", "typed", "verb", "moves"),
    [
        ("de", "Mond danach, erstmal Hund", "ask", ""),
        ("de", "Hund, und erst dann Mond", "play", "HUND, MOND"),
        ("de", "Hund, dann erst Mond", "play", "HUND, MOND"),
        ("de", "Hund und Mond, dann Schluss", "play", "HUND, MOND, stop"),
        ("de", "Letzter Versuch: Hund, Mond", "ask", "HUND, MOND"),
        ("de", "Hund, Mond vom ersten Hinweis", "ask", "HUND, MOND"),
        ("de", "Hund und Mond, hatte vorher keine Zeit", "ask", ""),
        ("de", "Schule als erstes", "ask", "SCHULE"),
        ("es", "Perdón por no contestar antes. Perro y luna", "ask", "PERRO, LUNA"),
        ("es", "Paso, pero primero luna", "ask", "LUNA, stop"),
        ("fr", "chien et lune pour commencer", "ask", ""),
        ("fr", "chien, lune. En avant !", "ask", "CHIEN, LUNE"),
        ("fr", "pomme, chien, commence par lune", "ask", ""),
    ],
)
def test_a_word_of_order_counts_only_where_it_orders(language, typed, verb, moves):
    assert outcome(typed, language) == (verb, moves)


@pytest.mark.parametrize(
    ("typed", "verb", "moves"),
    [
        ("yes, and start with tiger", "ask", ""),
        ("yes, and tiger first, then ranch", "ask", ""),
        ("Yes. My second guess is tiger", "ask", "MOON, TIGER"),
        ("My second is tiger", "ask", "MOON, TIGER"),
        ("My next guess is tiger", "ask", "MOON, TIGER"),
        ("tiger second, ranch third", "ask", "MOON, TIGER, RANCH"),
        ("No, start with tiger", "play", "TIGER"),
        ("That's it for this turn", "ask", "MOON, stop"),
        ("End my turn", "ask", "MOON, stop"),
    ],
)
def test_an_answer_counts_the_guess_that_was_proposed(typed, verb, moves):
    assert outcome(typed, asked=True, asked_moves=(Guess("MOON"),), may_stop=True) == (verb, moves)


@pytest.mark.parametrize(
    ("language", "typed"),
    [
        ("en", "Guess MOON after STORM."),
        ("en", "Knight, and before that castle"),
        ("en", "Moon, storm, rainbow. Stop after storm."),
        ("en", "doll then russia, no, the other way round"),
        ("en", "Whale, ant. Change ant to tiger."),
        ("de", "Löwe, aber vorher Hund"),
        ("de", "Mond erst nach Wald, dann Stopp."),
        ("es", "tren y luego puente, no, al reves"),
        ("fr", "Rue, puis train, et pont entre les deux."),
    ],
)
def test_guesses_that_are_rearranged_are_not_proposed_as_they_stand(language, typed):
    reading = read(typed, language, BOARDS.get(language, WORDS), guessing=True)
    assert reading.moves == () and reading.problem.reason in (Reason.WHICH_ORDER, Reason.NOT_CHOSEN)


def test_guesses_out_of_order_are_named_and_no_yes_can_play_them(office):
    game = office.game(SALAD)
    answer = office.reply(BOB, "2. piano\n1. doll")
    assert "You named PIANO and DOLL, but we could not tell in which order" in answer.prose
    office.reply(answer, "yes")
    assert office.played(game, 1) == ""


PIECES = "moon tiger ranch first second last 1 2 , . ( ) and then stop yes no after hmm".split()


@given(
    st.lists(st.sampled_from([*PIECES, "start with", "to start", "\n"]), max_size=10),
    st.sampled_from([(), (Stop(),), (Guess("MOON"),), (Guess("DOLL"), Guess("TIGER"), Stop())]),
)
def test_ordering_neither_invents_nor_repeats_a_guess(pieces, asked):
    typed = " ".join(pieces)
    _, moves = outcome(typed, asked=bool(asked), asked_moves=asked, may_stop=True)
    words = [word for word in moves.split(", ") if word.isupper()]
    assert len(set(words)) == len(words)
    assert all(word.lower() in pieces or Guess(word) in asked for word in words)
