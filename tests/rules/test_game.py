from collections import Counter
from random import Random

import pytest

from games.rules.bank import Bank
from games.rules.duet import Duet, View
from games.rules.key import Key, Mark, Side
from games.rules.legality import Fault, IllegalMove
from games.rules.position import HouseRule, Loss, Phase
from tests.support.deals import ALL_BUT_CASTLE, ALL_OF_A, KEY, SALAD, WON, WORDS, duet

A, B = Side.A, Side.B
SUDDEN_DEATH = f"{SALAD}; b RANCH, stop"  # with a bank of one


def test_the_example_in_the_rules():
    position = duet(
        "a salad 3; b RANCH, RUSSIA; b Waterloo 2; a NAPOLEON, RUSSIA, stop;"
        " a miniature 2; b DOLL, LUNCH, CAESAR, ANT, stop"
    ).position
    assert (len(position.found), position.bank.turns, position.to_move) == (7, 6, (B,))


def test_a_dealt_key_gives_each_side_nine_agents_and_three_assassins():
    keys = {Key.shuffled(Random(seed)) for seed in range(20)}
    assert len(keys) == 20
    for key in keys:
        assert Counter(key.a) == Counter(key.b) == {"G": 9, "X": 3, ".": 13}
        assert sum("G" in pair for pair in zip(key.a, key.b, strict=True)) == 15


def test_a_key_with_the_wrong_overlap_is_refused():
    with pytest.raises(ValueError, match="3 words marked G for a and G for b, not 9"):
        Key(KEY.a, KEY.a)


def test_a_board_needs_25_words_that_differ_by_more_than_spelling():
    with pytest.raises(ValueError, match="25 different words"):
        Duet.start([*WORDS[:24], "ICE-CREAM"], KEY, Bank.of(9, 9))


def test_either_side_gives_the_first_clue_and_then_they_alternate():
    assert duet().position.to_move == (A, B)
    assert duet("b weather 1; a STORM, stop").position.to_move == (A,)


def test_a_bystander_is_closed_to_its_guesser_only():
    position = duet(f"{SALAD}; b RUSSIA").position
    assert "RUSSIA" not in position.open_to(B)
    assert "RUSSIA" in position.open_to(A)
    assert "RUSSIA" in position.visible


def test_a_bystander_guessed_by_both_sides_is_covered():
    assert "PIANO" not in duet(f"{SALAD}; b PIANO; b music 1; a PIANO").position.visible


def test_only_the_givers_key_judges_a_guess():
    assert duet(f"{SALAD}; b ICE CREAM").position.found == {"ICE CREAM"}
    assert duet(f"{SALAD}; b WHALE").position.loss is Loss.ASSASSIN


@pytest.mark.parametrize(
    ("turns", "mistakes", "ending", "left"),
    [
        (9, 5, "RANCH, stop", Bank(3, 5)),
        (9, 9, "RANCH, stop", Bank(0, 8)),
        (9, 5, "PIANO", Bank(4, 4)),
        (9, 0, "PIANO", Bank(7, 0)),
        (9, 5, "foul", Bank(3, 5)),
    ],
)
def test_a_turn_is_paid_for_with_the_right_token(turns, mistakes, ending, left):
    assert duet(f"{SALAD}; b {ending}", turns, mistakes).position.bank == left


def test_a_miss_that_cannot_be_paid_for_loses_without_sudden_death():
    assert duet(f"{SALAD}; b PIANO", 1, 0).position.loss is Loss.TIME
    assert duet(f"{SALAD}; b PIANO", 2, 0).position.phase is Phase.SUDDEN_DEATH


def test_finding_the_givers_last_agent_ends_the_turn_as_a_stop():
    position = duet(ALL_OF_A).position
    assert (position.finished, position.phase, position.bank.turns) == ({A}, Phase.CLUE, 8)
    assert position.turns[-1].stopped


def test_the_unfinished_side_gives_every_remaining_clue():
    assert duet(f"{ALL_OF_A}; b weather 1; a STORM, stop").position.to_move == (B,)


def test_a_side_finished_by_its_own_guess_goes_on_guessing():
    script = ALL_OF_A.replace("MOON, ", "") + ", stop; b night 1; a MOON"
    position = duet(script).position
    assert (position.finished, position.phase, position.to_move) == ({A}, Phase.GUESS, (A,))
    assert duet(f"{script}, stop").position.to_move == (B,)


def test_the_winning_turn_is_paid_for_and_scores_as_a_stop():
    position = duet(WON).position
    assert (position.phase, position.bank.turns, position.score) == (Phase.WON, 7, 23)


def test_winning_with_the_last_token_is_not_sudden_death():
    assert duet(WON, 2, 2).position.score == 2


def test_a_win_in_sudden_death_takes_no_token_and_costs_a_point():
    position = duet(f"{ALL_BUT_CASTLE}, stop; a CASTLE", 2, 2).position
    assert (position.phase, position.score) == (Phase.WON, 1)


def test_in_sudden_death_each_side_with_words_to_find_guesses_in_any_order():
    assert duet(f"{SUDDEN_DEATH}; a STORM; b DOLL; a RIFLE", 1, 1).position.to_move == (A, B)
    assert duet(ALL_OF_A, 1, 1).position.to_move == (A,)


def test_in_sudden_death_a_bystander_loses():
    assert duet(f"{SUDDEN_DEATH}; a PIANO", 1, 1).position.loss is Loss.SUDDEN_DEATH


def test_a_foul_earns_no_point_and_guessing_goes_on():
    assert duet(WON.replace("; b RANCH", "; a foul; b RANCH")).position.score == 20


def test_a_foul_that_empties_the_bank_starts_sudden_death():
    assert duet(f"{SALAD}; b foul", 1, 1).position.phase is Phase.SUDDEN_DEATH


def test_double_allows_two_clues_in_a_row_and_never_three():
    once = f"{SALAD}; b RANCH, stop"
    assert duet(once, house_rules=[HouseRule.DOUBLE]).position.to_move == (A, B)
    twice = f"{once}; a toy 1; b DOLL, stop"
    assert duet(twice, house_rules=[HouseRule.DOUBLE]).position.to_move == (B,)


def test_a_lost_game_has_no_score():
    position = duet("b resign").position
    assert (position.phase, position.loss, position.score) == (Phase.LOST, Loss.RESIGNED, None)


@pytest.mark.parametrize(
    ("script", "turns", "fault"),
    [
        (f"{WON}; a resign", 9, Fault.GAME_OVER),
        (f"{SALAD}; b RANCH, stop; a toy 1", 9, Fault.NOT_YOUR_CLUE),
        (f"{SALAD}; b toy 1", 9, Fault.CLUE_WHILE_GUESSING),
        (f"{SUDDEN_DEATH}; b toy 1", 1, Fault.NO_MORE_CLUES),
        ("a salad 10", 9, Fault.BAD_NUMBER),
        ("a !!! 1", 9, Fault.BAD_CLUE),
        ("a Icecream 1", 9, Fault.CLUE_ON_BOARD),
        ("a RANCH", 9, Fault.NO_CLUE_YET),
        (f"{SALAD}; a RANCH", 9, Fault.NOT_YOUR_GUESS),
        (f"{SALAD}; b TOMATO", 9, Fault.NOT_ON_BOARD),
        (f"{SALAD}; b RANCH, RANCH", 9, Fault.ALREADY_FOUND),
        (f"{SALAD}; b PIANO; b PIANO", 1, Fault.ALREADY_MISSED),
        ("a lazy 0; b stop", 9, Fault.STOP_TOO_SOON),
        (f"{SUDDEN_DEATH}; b DOLL, stop", 1, Fault.NO_STOPPING),
        ("a foul", 9, Fault.NOTHING_TO_FOUL),
        (f"{SALAD}; b foul; a foul", 9, Fault.ALREADY_FOULED),
    ],
)
def test_an_illegal_move_names_its_fault(script, turns, fault):
    with pytest.raises(IllegalMove) as refusal:
        duet(script, turns, turns)
    assert refusal.value.fault is fault


def test_a_view_lists_only_uncovered_words_of_its_own_key():
    view = duet(f"{SALAD}; b ICE CREAM, MOON").view(B)
    assert view.own(Mark.ASSASSIN) == ("TIGER", "LEMONADE")
    assert "MOON" not in view.own(Mark.AGENT)


def test_a_view_cannot_hold_a_running_game():
    running = duet(SALAD)
    with pytest.raises(ValueError, match="cannot be revealed"):
        View(A, running.position, KEY.a, running)
    assert duet(WON).view(A).revealed.key == KEY
