"""What each word is likely to be on the other side of the key.

Of the other side's nine agents, three are among one's own agents, five among one's bystanders
and one among one's assassins. That allows 324,324 sets. Each is weighed by how well it explains
the guesses and every clue so far, so an unfinished clue keeps counting.
"""

from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.partner.association import scores
from games.partner.table import Floats
from games.partner.vocabulary import knows_clue
from games.rules import Mark, Position, Turn, View
from games.rules.key import PAIRS

_MISCOUNT = 0.03  # the odds that a clue fits one word fewer than its number says
_OBVIOUS = 5.0  # the score from which a clue for 0 is taken to be about a word

Sets = NDArray[np.intp]  # a row of board positions for each way to choose agents


class Odds(NamedTuple):
    agent: float
    assassin: float


def odds(view: View) -> dict[str, Odds]:
    """For each word that this side may guess."""
    position = view.position
    groups = [_possible_agents(view, mark) for mark in Mark]
    weights = _unfinished(view, groups)
    covered: set[str] = set()
    for turn in position.turns:
        if turn.giver is not view.side and knows_clue(turn.word, position.language):
            weights *= _fit(turn, position, covered, groups)
            weights /= weights.sum()
        covered |= {guess.word for guess in turn.guesses if guess.result is Mark.AGENT}

    found = {}
    for axis, (mark, sets) in enumerate(zip(Mark, groups, strict=True)):
        shares = weights.sum(axis=tuple({0, 1, 2} - {axis})) / weights.sum()
        words = [word for word in position.words if view.mark(word) is mark]
        missed = sum((view.side, word) in position.missed for word in words)
        others = len(words) - sets.shape[1] - missed  # one of which is an assassin
        for word in words:
            agent = float(shares[(sets == position.words.index(word)).any(axis=1)].sum())
            found[word] = Odds(round(agent, 9), round((1 - agent) / others, 9))
    return {word: found[word] for word in position.open_to(view.side)}


def _possible_agents(view: View, mark: Mark) -> Sets:
    """The ways to choose the other side's agents among words that have this mark on ours."""
    position = view.position
    guesses = [*(g for turn in position.turns for g in turn.guesses), *position.last_chances]
    seen = {guess.word: guess.result for guess in guesses if guess.side is view.side}
    places = {at: seen.get(w) for at, w in enumerate(position.words) if view.face[at] == mark}
    sure = [at for at, result in places.items() if result is Mark.AGENT]
    unseen = [at for at, result in places.items() if result is None]
    rests = combinations(unseen, PAIRS[mark + Mark.AGENT] - len(sure))
    return np.array([(*sure, *rest) for rest in rests])


def _unfinished(view: View, groups: list[Sets]) -> Floats:
    """1 for each set that has an agent left, as it must while this side is asked to guess."""
    is_covered = np.array([word in view.position.found for word in view.position.words])
    return 1 - _outer([is_covered[sets].all(axis=1).astype(float) for sets in groups])


def _fit(turn: Turn, position: Position, covered: set[str], groups: list[Sets]) -> Floats:
    """How likely each set of agents was to prompt a clue, up to a common factor."""
    was_open = np.array([word not in covered for word in position.words])
    score = scores(turn.word, position.words, position.language)
    if turn.number == 0:
        allowed = 1 / (1 + was_open * np.exp(score - _OBVIOUS))
        return _outer([allowed[sets].prod(axis=1) for sets in groups])

    pull = was_open * np.exp(score)
    on_board = _choices(pull[None, :], turn.number)[0]
    first, second, third = (_choices(pull[sets], turn.number) for sets in groups)
    rest = np.zeros((turn.number + 1, len(first), len(third)))
    for count in range(turn.number + 1):
        for some in range(count + 1):
            rest[count] += np.outer(first[:, some], third[:, count - some])
    fit = np.zeros((len(first), len(second), len(third)))
    for count in range(turn.number + 1):
        share = _MISCOUNT ** (turn.number - count) / on_board[count]
        fit += share * np.einsum("kac,bk->abc", rest[count::-1], second[:, : count + 1])
    return fit


def _choices(pulls: Floats, most: int) -> Floats:
    """For each row and each count up to `most`: the sum of the products of that many pulls."""
    sums = np.zeros((len(pulls), most + 1))
    sums[:, 0] = 1
    for pull in pulls.T:
        sums[:, 1:] += sums[:, :-1] * pull[:, None]
    return sums


def _outer(factors: list[Floats]) -> Floats:
    product: Floats = np.einsum("a,b,c->abc", *factors)
    return product
