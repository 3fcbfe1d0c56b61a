"""Which clue to give: the one that a person is expected to find the most agents with."""

from collections.abc import Iterator
from math import ceil

import numpy as np
from numpy.typing import NDArray

from games.partner.association import score_rows, scores
from games.partner.table import Floats, Rows, cosines, table
from games.partner.vocabulary import rows_of, spelling
from games.rules import Clue, Mark, View, judge
from games.rules.referee.family import family_of

_MOST_MEANT = 4
_NEAREST = 40  # candidates taken from the vectors for each agent
_BETWEEN = 400  # and for lying near two agents
_FAINT = 3.0  # the score at which a person is as likely to see a tie as to guess wildly
_PLAIN = 7.5  # past this score a tie is obvious, and gains little by being closer
_UNWRITTEN = 0.5  # a tie that no list has is less sure than its score says
_ASSASSIN_MARGIN = 0.7  # and an assassin may be nearer than its score says
_ASSASSIN_COST = 4.0  # in agents, like the next four
_MISS_COST = 0.2
_DEAR_MISS_COST = 1.5  # with no mistake token left
_RARE_COST = 0.25  # for each step of Zipf frequency under `_COMMON`
_COMMON = 3.6
_CLEAR = 0.015  # for each point of the first word's score, which picks the plainest of safe clues
_EASY_PACE = 1.5  # agents a clue
_LEAST_HASTE = 1.3
_HINTED = 0.7  # the worth of an agent that an earlier clue already points to


def best_clue(view: View) -> Clue:
    words = view.position.open_to(view.side.other)
    agents = [word for word in words if view.mark(word) is Mark.AGENT]
    return next(clue for clue in _ranked(view, words, agents) if _is_allowed(view, clue.word))


def _ranked(view: View, words: tuple[str, ...], agents: list[str]) -> Iterator[Clue]:
    """Clues from the best to the worst, and then any word at all."""
    clues = _candidates(agents)
    score = score_rows(clues, words)
    score = np.minimum(score, _PLAIN + (score - _PLAIN) / 2)
    marks = np.array([view.mark(word).value for word in words])
    ours = score[:, marks == Mark.AGENT] - _UNWRITTEN * ~_is_written(clues, agents)
    order = np.argsort(-ours, axis=1, kind="stable")
    values = _values(
        pulls=np.exp(np.take_along_axis(ours, order, axis=1)),
        worths=_worths(view, agents)[order],
        bystanders=np.exp(score[:, marks == Mark.BYSTANDER]).sum(axis=1),
        assassins=np.exp(score[:, marks == Mark.ASSASSIN] + _ASSASSIN_MARGIN).sum(axis=1),
        haste=_haste(view, len(agents)),
        miss_cost=_MISS_COST if view.position.bank.mistakes else _DEAR_MISS_COST,
    )
    values += _CLEAR * ours.max(axis=1, keepdims=True)
    values -= _RARE_COST * np.maximum(0, _COMMON - table().familiarity[clues, None] / 10)
    for at in np.argsort(-values.max(axis=1).round(6), kind="stable"):
        number = int(values[at].argmax()) + 1
        yield Clue(spelling(clues[at]), number, tuple(agents[i] for i in order[at, :number]))
    for row in np.flatnonzero(table().familiarity).tolist():
        yield Clue(spelling(row), 1, (agents[0],))


def _values(
    pulls: Floats,
    worths: Floats,
    bystanders: Floats,
    assassins: Floats,
    haste: float,
    miss_cost: float,
) -> Floats:
    """What each clue is worth with each number, to a guesser who picks in proportion to pull.

    `pulls` has a row for each clue, with its agents from the strongest to the weakest. In haste,
    mistakes cost less, and each further agent is worth more than the one before.
    """
    wild = np.exp(_FAINT) / haste
    values, total, reached = [], np.zeros(len(pulls)), np.ones(len(pulls))
    for step in range(min(_MOST_MEANT, pulls.shape[1])):
        everything = pulls[:, step:].sum(axis=1) + bystanders + assassins + wild
        right = pulls[:, step] / (everything - pulls[:, step + 1 :].sum(axis=1))
        fatal = (assassins + wild / 8) / everything
        cost = (miss_cost * (1 - right) + _ASSASSIN_COST * fatal) / haste
        total = total + reached * (right * worths[:, step] * haste ** (step / 2) - cost)
        reached = reached * right
        is_tied = (pulls[:, step] > np.exp(_FAINT + 1)) | (step == 0)
        values.append(np.where(is_tied, total, -np.inf))
    return np.stack(values, axis=1)


def _haste(view: View, agents: int) -> float:
    """How far it is behind an easy pace. Pairs are best found early, so it never dawdles."""
    turns = view.position.bank.turns
    clues = turns if view.side.other in view.position.finished else ceil(turns / 2)
    if clues == 1 and agents > 1:
        return 4.0
    return min(max(agents / clues / _EASY_PACE, _LEAST_HASTE), 3.0)


def _worths(view: View, agents: list[str]) -> Floats:
    worths = np.ones(len(agents))
    for turn in view.position.turns:
        found = sum(guess.result is Mark.AGENT for guess in turn.guesses)
        if turn.giver is view.side and found < turn.number:
            worths[scores(turn.word, agents) > _FAINT + 1] = _HINTED
    return worths


def _candidates(agents: list[str]) -> Rows:
    """The familiar words that are linked to an agent, or near one, or near two."""
    meanings = table()
    familiar = np.flatnonzero(meanings.familiarity)
    rows = np.array([row for agent in agents for row in rows_of(agent)], np.intp)
    if not len(rows):
        return familiar[:1]
    ours = meanings.vectors(rows)
    blocks = np.array_split(familiar, 8)
    alike = np.vstack([cosines(meanings.vectors(block), ours) for block in blocks])
    second_best = np.sort(alike, axis=1)[:, -2:].min(axis=1)
    found = [
        familiar[np.argsort(-alike, axis=0, kind="stable")[:_NEAREST].ravel()],
        familiar[np.argsort(-second_best, kind="stable")[:_BETWEEN]],
    ]
    for links in (meanings.written, meanings.recalled, meanings.wordnet):
        found += [links.of(row)[0] for row in rows]
    return np.intersect1d(np.concatenate(found), familiar)


def _is_written(clues: Rows, agents: list[str]) -> NDArray[np.bool_]:
    """Whether a list ties each clue to each agent, in either direction."""
    graphs = (table().written, table().recalled)
    ends = ([end for row in rows_of(a) for g in graphs for end in g.of(row)[0]] for a in agents)
    return np.stack([np.isin(clues, linked) for linked in ends], axis=1)


def _is_allowed(view: View, clue: str) -> bool:
    """Whether it is new to this game, and the referee has nothing to say about it."""
    stems = family_of(clue).stems
    is_new = all(stems.isdisjoint(family_of(turn.word).stems) for turn in view.position.turns)
    return is_new and judge(clue, view.position.visible) is None
