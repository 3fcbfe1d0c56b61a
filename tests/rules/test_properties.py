from collections import Counter
from random import Random

from hypothesis import assume, given
from hypothesis import strategies as st

from games.rules.key import Mark, Side
from games.rules.moves import read_move, write_move
from games.rules.position import Phase
from tests.support.deals import WORDS
from tests.support.random_games import random_game, twin

seeds = st.integers(0, 2**32)


@given(seeds)
def test_every_position_of_a_random_game_keeps_the_invariants(seed):
    duet, moves = random_game(Random(seed))
    agents = {s: {w for w in WORDS if duet.view(s).mark(w) is Mark.AGENT} for s in Side}
    for side, move in moves:
        before, duet = duet.position, duet.play(side, move)
        now = duet.position
        assert before.found <= now.found <= agents[Side.A] | agents[Side.B]
        assert 0 <= before.bank.turns - now.bank.turns <= 2
        assert 0 <= now.bank.mistakes <= before.bank.mistakes and now.bank.checks >= 0
        assert now.finished == {s for s in Side if agents[s] <= now.found}
        assert (now.phase is Phase.WON) == (len(now.found) == 15) == (now.score is not None)
        assert now.over or (now.phase is Phase.SUDDEN_DEATH) == (now.bank.turns == 0)
        assert bool(now.to_move) != now.over
        assert now.phase is not Phase.CLUE or not now.finished & set(now.to_move)
        assert read_move(write_move(move)) == move


def test_random_games_reach_every_ending():
    endings = Counter()
    for seed in range(300):
        start, moves = random_game(Random(seed))
        endings[start.replay(moves).position.loss] += 1
    assert set(endings) == {None, "assassin", "time", "sudden-death"}


@given(seeds, st.sampled_from(Side))
def test_a_view_is_the_same_whatever_the_other_key_and_the_sealed_words(seed, viewer):
    random = Random(seed)
    start, moves = random_game(random)
    moves = moves[: random.randrange(len(moves))]
    other = twin(start, moves, viewer, random)
    assume(other)
    assert other[0].replay(other[1]).view(viewer) == start.replay(moves).view(viewer)
