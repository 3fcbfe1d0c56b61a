"""Which clue to give: the one that leaves the best chance of winning with the tokens left."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from games.partner import listener
from games.partner.outlook import MOST_MEANT, Clues, Outlook
from games.partner.style import Style
from games.partner.table import Floats, Rows, cosines, table
from games.partner.vocabulary import read_card, rows_of, spelling
from games.rules import AGENTS, Clue, Mark, View, judge

_NEAREST = 30  # candidates taken from the vectors for each agent
_BETWEEN = 300  # and for lying near two agents
_SPARE = 60  # common words, for a board that it knows nothing of
_SAME_IDEA = 0.8  # the cosine between two clues that say the same
_HOPELESS = 0.04  # no plan counts on a clue for several words that has less chance
_ASSASSIN = 6  # how many misses an assassin counts for, between two clues for the same words
_OTHER_AGENT = 0.3  # and how much of a miss an agent is that the clue did not mean
_LAPSE = 0.04  # the odds that a person misses even an obvious word


class Group(NamedTuple):
    """Agents, the best clue for them, and how a turn on that clue may end."""

    clue: Clue  # its words are in the order that they should be found
    stopped: float  # the chance that all are found
    missed: tuple[float, ...]  # that a bystander comes first, second, and so on


def best_clue(view: View, style: Style) -> Clue:
    position, agents = view.position, _agents(view)
    if is_last_clue(view):
        return next(groups(view, style, sizes=[len(agents)])).clue
    found = list(groups(view, style, range(1, MOST_MEANT + 1)))
    hopeful = [one for one in found if one.clue.number == 1 or one.stopped > _HOPELESS]
    # A state has a bit for each agent that is left.
    states = range(2 ** len(agents))
    one_fewer = [[state - 2**n for n in range(len(agents)) if state & 2**n] for state in states]
    outlook = Outlook(_clues_in(states, hopeful, agents), one_fewer, style)
    worths = outlook.of_clues(_clues_in(states[-1:], hopeful, agents), position.bank)
    only_theirs = AGENTS - len(position.found) - len(agents)
    return hopeful[worths[:, only_theirs].round(9).argmax()].clue


def is_last_clue(view: View) -> bool:
    """Whether the tokens run out before it may give another."""
    return view.position.bank.turns <= (1 if view.side.other in view.position.finished else 2)


def groups(view: View, style: Style, sizes: Sequence[int]) -> Iterator[Group]:
    """Every group of its agents that has one of these sizes."""
    words, agents = view.position.open_to(view.side.other), _agents(view)
    clues = _unlike_earlier(_candidates(agents, view.position.language), view)
    pulls = listener.pulls_of_clues(clues, view, words, listener.sharpness(view, style))
    marks = np.array([view.mark(word).value for word in words])
    ours, bystanders, assassins = (
        pulls[:, marks == mark] for mark in (Mark.AGENT, Mark.BYSTANDER, Mark.ASSASSIN)
    )
    all_ours, harmless, fatal = (
        part.sum(axis=1)[:, None] for part in (ours, bystanders, assassins)
    )
    allowed: dict[int, bool] = {}
    for members in (list(one) for size in sizes for one in combinations(range(len(agents)), size)):
        # At each step the listener picks among the meant words that are left, and the wrong ones.
        meant = np.cumsum(np.sort(ours[:, members], axis=1), axis=1)[:, ::-1]
        astray = harmless + _OTHER_AGENT * (all_ours - meant[:, :1]) + _LAPSE * meant
        everything = meant + astray + fatal
        found = np.cumprod(meant / everything, axis=1)
        reached = np.hstack([np.ones((len(clues), 1)), found[:, :-1]]) / everything
        merit = np.log(found[:, -1]) - _ASSASSIN * (reached * fatal).sum(axis=1)
        for at in map(int, np.argsort(-merit.round(9), kind="stable")):
            word = spelling(clues[at], view.position.language)
            if at not in allowed:
                allowed[at] = _is_allowed(view, word)
            if allowed[at]:
                break
        in_order = sorted(members, key=lambda member: -ours[at, member])
        yield Group(
            Clue(word, len(members), tuple(agents[member] for member in in_order)),
            float(found[at, -1]),
            tuple((reached[at] * astray[at]).tolist()),
        )


def _agents(view: View) -> list[str]:
    return list(view.own(Mark.AGENT))


def _clues_in(states: Sequence[int], found: Sequence[Group], agents: list[str]) -> Clues:
    """Each group, in each state that has all of its agents."""
    taken, stopped, missed = np.zeros((3, len(found), MOST_MEANT + 1))
    for row, one in enumerate(found):
        number = one.clue.number
        taken[row, 1 : number + 1] = [2 ** agents.index(word) for word in one.clue.meant]
        stopped[row, number], missed[row, :number] = one.stopped, one.missed
    gone, before = taken.cumsum(axis=1).astype(np.intp), np.array(states)[:, None]
    state, group = np.nonzero(before & gone[:, -1] == gone[:, -1])
    return Clues(before[state] - gone[group], stopped[group], missed[group])


def _candidates(agents: list[str], language: str) -> Rows:
    """The familiar words that are linked to an agent, or near one, or near two."""
    meanings = table(language)
    familiar = np.flatnonzero(meanings.familiarity)
    rows = [row for agent in agents for part in read_card(agent, language) for row in part]
    found = [familiar[:_SPARE]]
    if rows:
        ours, blocks = meanings.vectors(np.array(rows)), np.array_split(familiar, 8)
        alike: Floats = np.vstack([cosines(meanings.vectors(block), ours) for block in blocks])
        second_best = np.sort(alike, axis=1)[:, -2:].min(axis=1)
        found.append(familiar[np.argsort(-alike, axis=0, kind="stable")[:_NEAREST].ravel()])
        found.append(familiar[np.argsort(-second_best, kind="stable")[:_BETWEEN]])
        found += [links.of(row)[0] for links in meanings.graphs for row in rows]
    return np.intersect1d(np.concatenate(found), familiar)


def _unlike_earlier(clues: Rows, view: View) -> Rows:
    """Those that repeat none of its clues. Whoever made nothing of PIG makes nothing of HOG."""
    language, own = view.position.language, table(view.position.language)
    given = [turn.word for turn in view.position.turns if turn.giver is view.side]
    earlier = np.array([row for word in given for row in rows_of(word, language)], np.intp)
    return clues[(cosines(own.vectors(clues), own.vectors(earlier)) < _SAME_IDEA).all(axis=1)]


def _is_allowed(view: View, clue: str) -> bool:
    """Whether the referee has nothing to say about it, beside the board or the earlier clues."""
    position = view.position
    taken = (*position.visible, *(turn.word for turn in position.turns))
    return judge(clue, taken, language=position.language) is None
