"""The partner's moves are legal, and depend on nothing but its own view."""

import os
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from games.partner import next_move
from games.rules import Bank, Clue, Duet, Guess, Key, Mark, Phase, Side, Stop, judge
from games.words.packs import shipped
from tests.support.deals import WON, duet
from tests.support.random_games import random_game, twin


def python(script, **env):
    command = [sys.executable, "-c", script]
    return subprocess.check_output(command, cwd=Path(__file__).parents[2], env=os.environ | env)


def check(game, side):
    """Plays the partner's move, which raises if it is illegal. None if it chose to wait."""
    view = game.view(side)
    move = next_move(view)
    if move is None:
        assert view.position.phase is Phase.SUDDEN_DEATH
        assert side.other in view.position.to_move
        return None
    assert isinstance(move, Clue | Guess | Stop)
    if isinstance(move, Clue):
        assert judge(move.word, view.position.visible) is None
        assert move.word not in [turn.word for turn in view.position.turns]
        assert len(set(move.meant)) == move.number > 0
        assert set(move.meant) <= set(view.own(Mark.AGENT))
    return game.play(side, move)


def test_changing_the_hidden_key_never_changes_its_move():
    compared = 0
    for seed in range(12):
        random = Random(seed)
        start, moves = random_game(random)
        moves = moves[: random.randrange(len(moves))]
        game = start.replay(moves)
        side = game.position.to_move[0]
        if found := twin(start, moves, side, random):
            other = found[0].replay(found[1])
            if other.position == game.position:
                assert other.key != game.key
                assert next_move(other.view(side)) == next_move(game.view(side))
                compared += 1
    assert compared > 6


@pytest.mark.parametrize("seed", range(4))
def test_it_has_a_legal_move_throughout_a_random_game(seed):
    game, moves = random_game(Random(seed))
    for side, move in moves:
        check(game, side)
        game = game.play(side, move)


@pytest.mark.parametrize(
    "words",
    [
        Random(1).sample(shipped("standard"), 25),
        Random(2).sample(shipped("simple"), 25),
        [f"QZX{letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXY"],
    ],
    ids=["standard", "simple", "unknown words"],
)
def test_it_plays_both_sides_with_new_clues_that_the_referee_passes(words):
    game = Duet.start(words, Key.shuffled(Random(3)), Bank.of(7, 7))
    while game and not game.position.over:
        last, game = game, check(game, game.position.to_move[0])
    assert last.position.turns


def test_it_has_no_move_out_of_turn_or_after_the_end():
    assert next_move(duet("a salad 3").view(Side.A)) is None
    assert next_move(duet(WON).view(Side.B)) is None


def test_every_process_makes_the_same_moves():
    script = """
from games.partner import next_move
from tests.support.deals import Side, duet
for script in ("", "a emperors 2", "a toys 2; b DOLL"):
    print(repr(next_move(duet(script).view(Side.B))))
"""
    first, second = (python(script, PYTHONHASHSEED=n, OPENBLAS_NUM_THREADS=n) for n in "12")
    assert first == second
    assert b"Clue(" in first and b"Guess(" in first


def test_nothing_heavy_is_loaded_before_its_first_move():
    script = """
import sys, games.partner
print(games.partner.knows_clue("salad"), {"numpy", "django"} & set(sys.modules))
"""
    assert python(script).split() == [b"True", b"set()"]
