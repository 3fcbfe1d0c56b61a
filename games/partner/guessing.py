"""Which word to guess, and when to stop: whatever leaves the best chance of winning."""

from games.partner.odds import Odds, odds
from games.partner.outlook import by_counts
from games.partner.style import Style
from games.rules import AGENTS, Bank, Guess, Mark, Phase, Stop, View

_CERTAIN = 0.85
_FEAR = 1.6  # in the tuning cases, a wild guess met an assassin this much more often than its odds


def best_guess(view: View, style: Style, *, asked: bool) -> Guess | Stop | None:
    position, chances = view.position, odds(view)
    if position.phase is Phase.SUDDEN_DEATH:
        word = max(chances, key=lambda word: chances[word].agent)
        # The other side's guesses may cover a word that is an agent for both.
        can_wait = view.side.other in position.to_move and not asked
        return None if can_wait and chances[word].agent < _CERTAIN else Guess(word)
    worths = {word: _worth_of_trying(view, style, word, chances[word]) for word in chances}
    stopping = _worth(view, style, position.bank.after_stop())
    # A find lets it go on, so of the words that are worth trying, the surest comes first.
    if worth_trying := [word for word in worths if worths[word] > stopping]:
        return Guess(max(worth_trying, key=lambda w: chances[w].agent - chances[w].assassin))
    return Stop() if position.turns[-1].guesses else Guess(max(worths, key=worths.__getitem__))


def _worth_of_trying(view: View, style: Style, word: str, chance: Odds) -> float:
    bank, bystander = view.position.bank, 1 - chance.agent - _FEAR * chance.assassin
    found = chance.agent * _worth(view, style, bank.after_stop(), finding=word)
    return found + bystander * _worth(view, style, bank.after_miss())


def _worth(view: View, style: Style, bank: Bank | None, finding: str = "") -> float:
    """Of ending the turn with this bank. The next clue is ours."""
    if bank is None:
        return 0
    ours = sum(word != finding for word in view.own(Mark.AGENT))
    only_theirs = AGENTS - len(view.position.found) - bool(finding) - ours
    return float(by_counts(style).before_our_clue(bank)[ours, max(only_theirs, 0)])
