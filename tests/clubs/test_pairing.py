from collections import Counter
from itertools import product
from random import Random

import pytest

from games.clubs import pairing, results
from tests.support import deals


def season(size, count, couples=()):
    rounds = []
    for _ in range(count):
        rounds.append(pairing.tables(range(size), couples, pairing.PastRounds(rounds)))
    return rounds


def meetings(rounds):
    return Counter(frozenset(x) for tables in rounds for a, b in tables for x in product(a, b))


@pytest.mark.parametrize("size", [2, 4, 6, 8, 10, 14])
def test_an_even_club_meets_everybody_before_anybody_twice(size):
    assert set(meetings(season(size, size - 1)).values()) == {1}


@pytest.mark.parametrize(("size", "count"), [(5, 2), (7, 4), (9, 6), (15, 8), (31, 8)])
def test_an_odd_club_has_no_early_repeat_and_takes_turns_to_share_a_side(size, count):
    rounds = season(size, count)
    assert set(meetings(rounds).values()) == {1}
    shared = Counter(x for tables in rounds for table in tables for s in table if s[1:] for x in s)
    assert shared.total() == 2 * count
    assert max(shared.values()) <= 1 + (2 * count - 1) // size + 1


@pytest.mark.parametrize("size", [3, 6, 9, 20])
def test_the_two_sides_of_the_key_are_shared_out(size):
    lead = pairing.PastRounds(season(size, 8)).lead_of_a
    assert max(map(abs, lead.values())) <= 2


@pytest.mark.parametrize("seed", range(20))
def test_everybody_gets_one_seat_whoever_comes_and_goes(seed):
    random, rounds = Random(seed), []
    for _ in range(5):
        present = random.sample(range(12), random.randint(2, 12))
        couples = [
            (present[at], present[at + 1]) for at in range(0, random.randrange(len(present)), 2)
        ]
        tables = pairing.tables(present, couples, pairing.PastRounds(rounds))
        assert sorted(x for table in tables for side in table for x in side) == sorted(present)
        assert sorted(len(a + b) for a, b in tables)[-1] == 2 + len(present) % 2
        assert len(tables) == len(present) // 2
        assert set(map(frozenset, couples)) <= set(meetings([tables]))
        rounds.append(tables)


@pytest.mark.parametrize(
    ("scripts", "percents"),
    [
        (["a resign"], [50]),
        (["a resign", "b resign"], [50, 50]),
        ([deals.WON, f"{deals.ALL_BUT_CASTLE}, TIGER", "a resign"], [100, 50, 0]),
        (["a x 1; b RANCH, LEMONADE", "a x 1; b DOLL, stop; a resign", "a resign"], [75, 75, 0]),
        ([f"b x 1; a PIANO; {deals.WON}", deals.WON], [0, 100]),
    ],
)
def test_wins_are_ranked_by_score_and_losses_by_agents_found(scripts, percents):
    assert results.percents([deals.duet(script).position for script in scripts]) == percents


def test_equal_results_share_a_place():
    assert results.places([100, 50, 50, 0]) == [1, 2, 2, 4]
