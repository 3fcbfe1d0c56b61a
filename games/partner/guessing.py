"""Which word to guess, and when to stop."""

from math import exp

from games.partner.odds import Odds, odds
from games.rules import AGENTS, Bank, Guess, Phase, Stop, View

_ASSASSIN_COST = 3.0  # in agents
_PACE = 1.7  # the agents that a team finds in a turn
_LUCK = 1.6  # how far from that pace a game strays, in agents
_HUNCH = 0.55  # below these odds a word is left for a later clue
_CERTAIN = 0.85


def best_guess(view: View) -> Guess | Stop | None:
    position, chances = view.position, odds(view)
    if position.phase is Phase.SUDDEN_DEATH:
        word = max(chances, key=lambda word: chances[word].agent)
        # The other side's guesses may cover a word that is an agent for both.
        can_wait = view.side.other in position.to_move
        return None if can_wait and chances[word].agent < _CERTAIN else Guess(word)
    word = max(chances, key=lambda w: chances[w].agent - _ASSASSIN_COST * chances[w].assassin)
    must_guess = not position.turns[-1].guesses
    return Guess(word) if must_guess or _is_worth_trying(view, chances[word]) else Stop()


def _is_worth_trying(view: View, chance: Odds) -> bool:
    position = view.position
    bank, left = position.bank, AGENTS - len(position.found)
    turns_to_next_clue = 1 if view.side in position.finished else 2
    if bank.turns <= turns_to_next_clue and bank.mistakes:
        return True  # no clue will follow, and the same miss in sudden death would lose
    bystander = 1 - chance.agent - chance.assassin
    trying = chance.agent * _hope(left - 1, bank.after_stop())
    trying += bystander * _hope(left, bank.after_miss())
    return chance.agent >= _HUNCH and trying > _hope(left, bank.after_stop())


def _hope(agents: int, bank: Bank | None) -> float:
    """Roughly, the chance of finding so many agents with what is in the bank."""
    if not agents:
        return 1
    return 1 / (1 + exp((agents - 1 - _PACE * bank.turns) / _LUCK)) if bank else 0
