"""The chance of winning from the end of a turn, if both sides choose their clues well.

A state is which of our agents are left, and how many agents only the other side can see. Working
back from the last token, each side gives the clue that is worth most in each state.
"""

from collections.abc import Sequence
from functools import cache
from math import comb, log
from typing import NamedTuple

import numpy as np

from games.partner.style import Style
from games.partner.table import Floats, Rows
from games.rules import Bank

MOST_MEANT = 4
OWN_AGENTS, ONLY_THEIRS = 9, 6
_SHARED = 1 / 3  # of our agents are theirs too
_MOST_TURNS = 12  # any more make no difference
_LAST_CHANCE = 0.2  # of finding each agent that is left for sudden death
# What a turn left over adds to a win, which is worth 1.
_SPARE_TURN = {Style.CAREFUL: 0.01, Style.NORMAL: 0.06, Style.BOLD: 0.3}
# Fitted by `python -m bench.partner.fit`: the log odds that all the words of a clue for 1, 2, 3
# and 4 are found, if there is one group to choose from, and their rise with the log of the choice.
USUAL_CLUE = ((3.2, 0.0), (0.3, 0.6), (-1.7, 0.5), (-3.6, 0.5))
_FATAL = 0.1  # the share of misses that are assassins


class Clues(NamedTuple):
    """A row for each clue that can be given in a state, in the order of the states.

    A column for each count of agents that the turn may find, from 0.
    """

    states: Rows  # that it leaves
    stopped: Floats  # the chance that the turn ends there without a miss
    missed: Floats  # and on a bystander


class Outlook:
    """Its arrays have a row for each state of our agents, and a column for each count of theirs."""

    def __init__(self, ours: Clues, one_fewer: Sequence[Sequence[int]], style: Style) -> None:
        """`one_fewer` has the states that each may become by one find. State 0 has no agent."""
        self._ours, self._spare_turn = ours, _SPARE_TURN[style]
        self._firsts = np.unique(ours.states[:, 0], return_index=True)[1]
        self._left = np.zeros((len(one_fewer), 1))
        self._thinning = np.zeros((len(one_fewer), len(one_fewer)))
        for state, fewer in enumerate(one_fewer[1:], 1):
            self._left[state] = self._left[fewer[0]] + 1
            self._thinning[state, list(fewer)] = 1 / len(fewer)
        self.before_our_clue = cache(lambda bank: self._worth(bank, we_clue=True))
        self.before_their_clue = cache(lambda bank: self._worth(bank, we_clue=False))
        self._turns = cache(lambda bank: (self._our_turn(bank), self._their_turn(bank)))

    def of_clues(self, clues: Clues, bank: Bank) -> Floats:
        """What each of our clues is worth, for each count of theirs."""
        found = np.zeros((len(clues.states), ONLY_THEIRS + 1))
        endings = (clues.stopped, bank.after_stop()), (clues.missed, bank.after_miss())
        for chances, after in endings:
            if after:
                worths = self.before_their_clue(after)[clues.states]
                found += np.einsum("cj,cjt->ct", chances, worths)
        return found

    def _worth(self, bank: Bank, *, we_clue: bool) -> Floats:
        """A side that has no agent left gives no more clues."""
        if bank.turns > _MOST_TURNS:
            bank = Bank.of(_MOST_TURNS, min(bank.mistakes, _MOST_TURNS))
        if bank.turns:
            ours, theirs = self._turns(bank)
            found: Floats = (ours if we_clue else theirs).copy()
            found[0], found[:, 0] = theirs[0], ours[:, 0]
        else:
            found = _LAST_CHANCE ** (self._left + np.arange(ONLY_THEIRS + 1))
        found[0, 0] = 1 + self._spare_turn * bank.turns
        return found

    def _our_turn(self, bank: Bank) -> Floats:
        found = np.zeros((len(self._left), ONLY_THEIRS + 1))
        found[1:] = np.maximum.reduceat(self.of_clues(self._ours, bank), self._firsts)
        return found

    def _their_turn(self, bank: Bank) -> Floats:
        """Their clues are the usual ones, since we cannot see their key."""
        missing = bank.after_miss()
        stopped = self.before_our_clue(bank.after_stop())
        missed = self.before_our_clue(missing) if missing else 0 * stopped
        shared, theirs = _SHARED * self._left, np.arange(ONLY_THEIRS + 1)
        is_shared = shared / np.maximum(shared + theirs, _SHARED)

        def after_a_find(worth: Floats) -> Floats:
            one_of_theirs = worth[:, np.maximum(theirs - 1, 0)]
            found: Floats = is_shared * (self._thinning @ worth) + (1 - is_shared) * one_of_theirs
            return found

        agents = np.clip(np.round(shared + theirs), 1, OWN_AGENTS).astype(int)
        best, misses = np.zeros_like(stopped), []
        for number in range(1, MOST_MEANT + 1):
            misses.append(missed)
            stopped, missed = after_a_find(stopped), after_a_find(missed)
            each = np.array([_usual(count, number) for count in range(OWN_AGENTS + 1)])[agents]
            worth = each**number * stopped
            for finds, after_a_miss in enumerate(misses):
                worth += each**finds * (1 - each) * (1 - _FATAL) * after_a_miss
            best = np.maximum(best, worth * (number <= agents))
        return best


@cache
def by_counts(style: Style) -> Outlook:
    """For when our clues are the usual ones too. A state is the number of our agents."""
    rows = [(n, k) for n in range(1, OWN_AGENTS + 1) for k in range(1, min(n, MOST_MEANT) + 1)]
    agents, number = np.array(rows).T[:, :, None]
    finds, each = np.arange(MOST_MEANT + 1), np.array([[_usual(*row)] for row in rows])
    clues = Clues(
        np.maximum(agents - finds, 0),
        stopped=each**finds * (finds == number),
        missed=each**finds * (1 - each) * (1 - _FATAL) * (finds < number),
    )
    return Outlook(clues, [[count - 1] for count in range(OWN_AGENTS + 1)], style)


@cache
def _usual(agents: int, number: int) -> float:
    """The chance of each word of a clue for `number`, chosen from among so many agents."""
    alone, rise = USUAL_CLUE[number - 1]
    choice = comb(agents, number)
    return float(1 + np.exp(-alone - rise * log(choice))) ** (-1 / number) if choice else 0
