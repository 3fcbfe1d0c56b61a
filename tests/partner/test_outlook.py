"""The chance of winning, by what is left."""

import numpy as np
import pytest

from games.partner import Style
from games.partner.outlook import Clues, Outlook, by_counts
from games.rules import Bank


def test_more_tokens_and_fewer_agents_are_better():
    worth = by_counts(Style.NORMAL).before_our_clue
    assert (worth(Bank.of(9, 9)) > worth(Bank.of(9, 0)))[1:].all()
    assert (worth(Bank.of(9, 9)) > worth(Bank.of(8, 8))).all()
    assert (np.diff(worth(Bank.of(7, 7)), axis=1) < 0).all()


def test_it_saves_a_pair_for_the_last_turn_and_clues_the_odd_word_first():
    """Agents 1 and 2 go together. Agent 4 goes with neither, and its own clue is the least sure."""
    groups = {1: 0.99, 2: 0.99, 4: 0.9, 3: 0.85}

    def clues(states):
        rows = [(s, g) for s in states for g in groups if s & g == g]
        stopped = np.array([[0, groups[g]] for _, g in rows])
        return Clues(np.array([[s, s - g] for s, g in rows]), stopped, 0 * stopped)

    one_fewer = [[state - bit for bit in (1, 2, 4) if state & bit] for state in range(8)]
    outlook = Outlook(clues(range(8)), one_fewer, Style.CAREFUL)
    one, two, odd, pair = outlook.of_clues(clues([7]), Bank.of(2, 2))[:, 0]
    assert odd == pytest.approx(0.9 * 0.85) == pair
    assert one == two == pytest.approx(0.99 * 0.99 * 0.2)
