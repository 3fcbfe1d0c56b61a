"""What has happened, in sentences."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from django.utils.translation import gettext as _

from games.rules import AGENTS, Guessed, Loss, Mark, Phase, Turn
from games.rules.moves import Clue, Foul, Guess, Move, Resign, Stop, Undo
from games.text import Joint, Phrase, counted, joined, listed
from games.wording.questions import Wish
from games.wording.scene import Scene
from missions.catalogue import START

RESULTS = {Mark.AGENT: "agent", Mark.BYSTANDER: "bystander", Mark.ASSASSIN: "assassin"}
_WISHES = {Stop(): Wish.STOP, Foul(): Wish.FOUL, Resign(): Wish.RESIGN, Undo(): Wish.UNDO}
_LOSSES = {
    Loss.ASSASSIN: "An assassin was found, and that loses the game.",
    Loss.TIME: "That miss cost two turns, with only one left. You ran out of time.",
    Loss.SUDDEN_DEATH: "In sudden death a bystander loses the game. You ran out of time.",
}


def latest(scene: Scene) -> list[str]:
    """What just happened: all that was played since a clue was last guessed."""
    position = scene.position
    if position.withdrawn and not position.over:
        turn = position.withdrawn
        return [
            _("%(who)s withdrew the clue %(clue)s, so it no longer counts. That cost nothing.")
            % {"who": scene.who(turn.giver, opening=True), "clue": turn.clue}
        ]
    if not position.turns and not position.over:
        return [
            f"A new game with {scene.partner}! You win together by finding all {AGENTS} agents"
            f" hidden in the grid, within {counted(position.bank.turns, 'turn')}."
        ]
    if position.last_chances:
        return [*last_chances(scene), *_consequences(scene)]
    fresh_clue = position.phase is Phase.GUESS and not position.turns[-1].guesses
    recent = position.turns[-2:] if fresh_clue else position.turns[-1:]
    return [*(_turn(scene, turn) for turn in recent), *_consequences(scene)]


def history(scene: Scene) -> list[str]:
    lines = []
    for turn in scene.position.turns:
        outcome = _guesses(turn.guesses) or "nothing guessed yet"
        foul = "; a foul was called" if turn.fouled else ""
        lines.append(f"{turn.clue} from {scene.who_in(turn, turn.giver)}: {outcome}{foul}.")
    return lines + last_chances(scene)


def review(scene: Scene, turn: Turn, meant: Iterable[str]) -> tuple[str, ...]:
    sides = turn.giver, turn.giver.other
    giver, guesser = (scene.who_in(turn, side, opening=True) for side in sides)
    lines = [_("%(who)s gave the clue %(clue)s.") % {"who": giver, "clue": turn.clue}]
    if words := listed(meant):
        lines.append(_("It was meant for %s.") % words)
    if turn.guesses:
        guessed = {"who": guesser, "words": _guesses(turn.guesses)}
        lines.append(_("%(who)s guessed %(words)s.") % guessed)
    if turn.fouled:
        lines.append(_("A foul was called."))
    return tuple(lines)


def twist(scene: Scene) -> str:
    """Explains a tight time bank to the side to move, until the first guess, foul or undo."""
    position, bank = scene.position, scene.position.bank
    begun = position.withdrawn or any(turn.guesses or turn.fouled for turn in position.turns)
    if begun or scene.view.side not in position.to_move:
        return ""
    facts = {"mission": scene.title, "turns": bank.turns, "mistakes": bank.mistakes}
    if not bank.checks:
        wording = _("The twist in %(mission)s: with only %(turns)d turns, your clues must be bold.")
        return wording % facts if bank.turns < START.turns else ""
    if not bank.mistakes:
        wording = _(
            "The twist in %(mission)s: you have %(turns)d turns and no room for mistakes, so every"
            " bystander that is guessed costs two turns."
        )
        return wording % facts
    wording = _(
        "The twist in %(mission)s: of your %(turns)d turns, only %(mistakes)d may end on a"
        " bystander. Mistake number %(next)d, and each one after it, costs two turns, so stop when"
        " you are unsure."
    )
    return wording % (facts | {"next": bank.mistakes + 1})


def last_chances(scene: Scene) -> list[str]:
    guesses = scene.position.last_chances
    return [
        f"In sudden death, {scene.who(side)} guessed"
        f" {_guesses(guess for guess in guesses if guess.side is side)}."
        for side in dict.fromkeys(guess.side for guess in guesses)
    ]


def describe(moves: Sequence[Move]) -> Phrase:
    """Moves as an instruction: `guess RANCH, then stop`."""
    steps = []
    for before, move in pairwise((None, *moves)):
        if isinstance(move, Guess):
            again = isinstance(before, Guess)
            steps.append(Phrase(move.word) if again else Wish.GUESS(word=move.word))
        else:
            steps.append(Wish.CLUE(clue=move) if isinstance(move, Clue) else _WISHES[move]())
    return joined(steps, Joint.THEN)


def _turn(scene: Scene, turn: Turn) -> str:
    foul = " A foul was called on it, which cost a turn." if turn.fouled else ""
    if not turn.guesses:
        return f"{scene.who_in(turn, turn.giver, opening=True)} gave the clue {turn.clue}.{foul}"
    if turn.guesses[-1].result is Mark.BYSTANDER:
        ending = " A bystander ends the turn."
    else:
        ending = " The turn stopped there." if turn.stopped and not scene.position.over else ""
    guesser = scene.who_in(turn, turn.giver.other)
    return f"For the clue {turn.clue}, {guesser} guessed {_guesses(turn.guesses)}.{foul}{ending}"


def _guesses(guesses: Iterable[Guessed]) -> str:
    return listed(f"{guess.word} ({RESULTS[guess.result]})" for guess in guesses)


def _consequences(scene: Scene) -> list[str]:
    position = scene.position
    if position.resigned_by:
        return [_("%s resigned the game.") % scene.who(position.resigned_by, opening=True)]
    if position.over:
        return [_LOSSES[position.loss] if position.loss else f"All {AGENTS} agents are found."]
    if scene.view.side in position.finished:
        return ["Every agent on your key has been found, so from now on you only guess."]
    if position.finished:
        return [f"Every agent on {scene.partner}'s key has been found: you have no more to guess."]
    return []
