"""What has happened, in sentences."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from django.utils.translation import gettext_lazy

from games.rules import AGENTS, Guessed, Mark, Phase, Side, Turn
from games.rules.moves import Clue, Foul, Guess, Move, Resign, Stop, Undo
from games.text import Code, Joint, Phrase, Plural, joined, listed
from games.text.translation import gettext as _
from games.wording.questions import Wish
from games.wording.scene import Scene, about
from missions.catalogue import START

RESULTS = {
    Mark.AGENT: gettext_lazy("agent"),
    Mark.BYSTANDER: gettext_lazy("bystander"),
    Mark.ASSASSIN: gettext_lazy("assassin"),
}
_WORDS_IN_A_SENTENCE = 3
_WISHES = {Stop(): Wish.STOP, Foul(): Wish.FOUL, Resign(): Wish.RESIGN, Undo(): Wish.UNDO}


class Story(Code):
    # The first wording is about names or "your side", and the second about the reader alone.
    GAVE = ("{who} gave the clue {clue}.", "You gave the clue {clue}.")
    GUESSED = ("{who} guessed {words}.", "You guessed {words}.")
    GUESSED_FOR = (
        "For the clue {clue}, {who} guessed {words}.",
        "For the clue {clue}, you guessed {words}.",
    )
    GUESSED_IN_SUDDEN_DEATH = (
        "In sudden death, {who} guessed {words}.",
        "In sudden death, you guessed {words}.",
    )
    WITHDREW = (
        "{who} withdrew the clue {clue}, so it no longer counts. That cost nothing.",
        "You withdrew the clue {clue}, so it no longer counts. That cost nothing.",
    )
    RESIGNED = ("{who} resigned the game.", "You resigned the game.")

    NEW_GAME = Plural(
        "A new game with {partner}! You win together by finding all {agents} agents hidden in the"
        " grid, within {count} turn.",
        "A new game with {partner}! You win together by finding all {agents} agents hidden in the"
        " grid, within {count} turns.",
    )
    TURN = "{clue} {giver}: {outcome}."
    FOULED_TURN = "{clue} {giver}: {outcome}; a foul was called."
    NOTHING_GUESSED = "nothing guessed yet"
    MEANT = "It was meant for {words}."
    ALSO_MEANT = "Also for {words}."
    FOUL = "A foul was called."
    FOUL_COST = "A foul was called on it, which cost a turn."
    MISS = "A bystander ends the turn."
    STOPPED = "The turn stopped there."
    ALL_FOUND = "All {agents} agents are found."
    YOURS_FOUND = "Every agent on your key has been found, so from now on you only guess."
    THEIRS_FOUND = "Every agent on {partner}'s key has been found: you have no more to guess."

    # These are named after a `Loss`.
    ASSASSIN = "An assassin was found, and that loses the game."
    TIME = "That miss cost two turns, with only one left. You ran out of time."
    SUDDEN_DEATH = "In sudden death a bystander loses the game. You ran out of time."


def latest(scene: Scene) -> list[str]:
    """What just happened: all that was played since a clue was last guessed."""
    position = scene.position
    if (turn := position.withdrawn) and not position.over:
        return [about(scene.who(turn.giver), Story.WITHDREW, clue=turn.clue)]
    if not position.turns and not position.over:
        return [Story.NEW_GAME(partner=scene.partner, agents=AGENTS, count=position.bank.turns)]
    if position.last_chances:
        # The computer goes straight on from the last turn, so no mail has told of that.
        own = any(guess.side is scene.view.side for guess in position.last_chances)
        untold = position.turns[-1:] if scene.with_computer and not own else ()
        told = [_turn(scene, turn) for turn in untold]
        return [*told, *last_chances(scene), *_consequences(scene)]
    fresh_clue = position.phase is Phase.GUESS and not position.turns[-1].guesses
    recent = position.turns[-2:] if fresh_clue else position.turns[-1:]
    if scene.with_computer and recent and recent[0].giver is scene.view.side:
        # The reader may have sent guesses with their clue, and this is the answer to both.
        recent = position.turns[-len(recent) - 1 :]
    return [*(_turn(scene, turn) for turn in recent), *_consequences(scene)]


def history(scene: Scene) -> list[str]:
    lines: list[str] = [
        (Story.FOULED_TURN if turn.fouled else Story.TURN)(
            clue=turn.clue,
            giver=scene.giver(turn),
            outcome=_guesses(turn.guesses) or Story.NOTHING_GUESSED(),
        )
        for turn in scene.position.turns
    ]
    return lines + last_chances(scene)


def review(scene: Scene, turn: Turn, meant: Iterable[str]) -> tuple[str, ...]:
    lines = [about(scene.who_in(turn, turn.giver), Story.GAVE, clue=turn.clue)]
    lines += in_short_sentences(tuple(meant), Story.MEANT, Story.ALSO_MEANT)
    if turn.guesses:
        guesser = scene.who_in(turn, turn.giver.other)
        lines.append(about(guesser, Story.GUESSED, words=_guesses(turn.guesses)))
    if turn.fouled:
        lines.append(Story.FOUL())
    return tuple(lines)


def in_short_sentences(
    words: Sequence[str], first: Code, more: Code, **parameters: object
) -> list[Phrase]:
    """A long list would wrap into lines of bare board words, which read as guesses."""
    return [
        (more if at else first)(words=words[at : at + _WORDS_IN_A_SENTENCE], **parameters)
        for at in range(0, len(words), _WORDS_IN_A_SENTENCE)
    ]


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

    def line(side: Side) -> str:
        words = _guesses(guess for guess in guesses if guess.side is side)
        return about(scene.who(side), Story.GUESSED_IN_SUDDEN_DEATH, words=words)

    return list(map(line, dict.fromkeys(guess.side for guess in guesses)))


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
    if turn.guesses:
        guesser, words = scene.who_in(turn, turn.giver.other), _guesses(turn.guesses)
        lines = [about(guesser, Story.GUESSED_FOR, clue=turn.clue, words=words)]
    else:
        lines = [about(scene.who_in(turn, turn.giver), Story.GAVE, clue=turn.clue)]
    if turn.fouled:
        lines.append(Story.FOUL_COST())
    if turn.guesses and turn.guesses[-1].result is Mark.BYSTANDER:
        lines.append(Story.MISS())
    elif turn.guesses and turn.stopped and not scene.position.over:
        lines.append(Story.STOPPED())
    return " ".join(lines)


def _guesses(guesses: Iterable[Guessed]) -> str:
    return listed(f"{guess.word} ({RESULTS[guess.result]})" for guess in guesses)


def _consequences(scene: Scene) -> list[str]:
    position = scene.position
    if position.resigned_by:
        return [about(scene.who(position.resigned_by), Story.RESIGNED)]
    if position.over:
        return [Story[position.loss.name]() if position.loss else Story.ALL_FOUND(agents=AGENTS)]
    if scene.view.side in position.finished:
        return [Story.YOURS_FOUND()]
    return [Story.THEIRS_FOUND(partner=scene.partner)] if position.finished else []
