"""What has happened, in sentences."""

from collections.abc import Iterable, Sequence
from itertools import pairwise, zip_longest

from django.utils.translation import gettext_lazy

from games.rules import AGENTS, Guessed, Mark, Phase, Position, Side, Turn
from games.rules.moves import Clue, Foul, Guess, Move, Resign, Stop, Undo
from games.text import Code, Joint, Phrase, Plural, joined, listed
from games.text.translation import gettext as _
from games.wording.questions import Wish
from games.wording.scene import Scene, about, by_subject
from missions.catalogue import START

RESULTS = {
    Mark.AGENT: gettext_lazy("agent"),
    Mark.BYSTANDER: gettext_lazy("bystander"),
    Mark.ASSASSIN: gettext_lazy("assassin"),
}
_WORDS_IN_A_SENTENCE = 3
_WISHES = {Stop(): Wish.STOP, Foul(): Wish.FOUL, Resign(): Wish.RESIGN, Undo(): Wish.UNDO}


class Story(Code):
    GAVE = by_subject("{who} gave the clue {clue}.", "You gave the clue {clue}.")
    GUESSED = by_subject("{who} guessed {words}.", "You guessed {words}.")
    GUESSED_FOR = by_subject(
        "For the clue {clue}, {who} guessed {words}.",
        "For the clue {clue}, you guessed {words}.",
    )
    GUESSED_IN_SUDDEN_DEATH = by_subject(
        "In sudden death, {who} guessed {words}.",
        "In sudden death, you guessed {words}.",
    )
    FOUND_ONE = by_subject(
        "{who} found an agent for the clue {clue}!", "You found an agent for the clue {clue}!"
    )
    FOUND_SEVERAL = by_subject(
        "{who} found {agents} agents for the clue {clue}!",
        "You found {agents} agents for the clue {clue}!",
    )
    WITHDREW = by_subject(
        "{who} withdrew the clue {clue}, so it no longer counts. That cost nothing.",
        "You withdrew the clue {clue}, so it no longer counts. That cost nothing.",
    )
    RESIGNED = by_subject("{who} resigned the game.", "You resigned the game.")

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
    FOUL_COST = "A foul was called on {clue}, which cost a turn."
    MISS = "A bystander ends the turn."
    THEN_A_MISS = "Then {word}, a bystander, ended the turn."
    STOPPED = "The turn ended without a mistake."
    ALL_FOUND = "All {agents} agents are found."
    YOURS_FOUND = "Every agent on your key has been found, so from now on you only guess."
    THEIRS_FOUND = "Every agent on {partner}'s key has been found: you have no more to guess."

    # These are named after a `Loss`.
    ASSASSIN = "An assassin was found, and that loses the game."
    TIME = "That miss cost two turns, with only one left. You ran out of time."
    SUDDEN_DEATH = "With no turns left, a bystander loses the game."


def latest(scene: Scene) -> list[str]:
    """What just happened, for somebody of whom we do not know what they have seen."""
    return since(scene, None)


def since(scene: Scene, seen: Position | None, *, brief: bool = False) -> list[str]:
    """What has happened since the position `seen`, and how the game ended, if it has.

    `brief` counts the agents that a clue found, for a mail that names them in its first line.
    """
    position, lines = scene.position, list[str]()
    if seen is None and not (_has_begun(position) or position.over):
        turns = position.bank.turns
        lines.append(Story.NEW_GAME(partner=scene.partner, agents=AGENTS, count=turns))
    seen = seen or _a_turn_ago(scene)
    lines += [
        about(scene.who(turn.giver), Story.WITHDREW, clue=turn.clue)
        for turn in _withdrawn(position, seen)
    ]
    lines += filter(None, (_turn(scene, *pair, brief) for pair in _turns(position, seen)))
    return [*lines, *last_chances(scene, len(seen.last_chances)), *_consequences(scene, seen)]


def guessed_since(scene: Scene, seen: Position | None) -> list[Guessed]:
    position, seen = scene.position, seen or _a_turn_ago(scene)
    in_turns = (guess for pair in _turns(position, seen) for guess in _new_guesses(*pair))
    return [*in_turns, *position.last_chances[len(seen.last_chances) :]]


def _a_turn_ago(scene: Scene) -> Position:
    """As much of an earlier position as `since` reads: all before the last clue to be guessed."""
    position, side = scene.position, scene.view.side
    if position.withdrawn or not position.turns:
        recent = 0
    elif position.last_chances:
        # The computer goes straight on from the last turn.
        recent = scene.with_computer and all(one.side is not side for one in position.last_chances)
    else:
        fresh_clue = position.phase is Phase.GUESS and not position.turns[-1].guesses
        recent = len(position.turns[-2:]) if fresh_clue else 1
        # The reader may have sent guesses with their clue, and the computer has answered both.
        recent += scene.with_computer and position.turns[-recent].giver is side
    earlier = position.turns[: max(0, len(position.turns) - recent)]
    return position._replace(turns=earlier, last_chances=(), finished=frozenset(), withdrawn=None)


def _turns(position: Position, seen: Position) -> list[tuple[Turn, Turn | None]]:
    """Each turn, beside what had been seen of it."""
    pairs = zip_longest(position.turns, seen.turns[: len(position.turns)])
    return [(turn, known if known and known.clue == turn.clue else None) for turn, known in pairs]


def _withdrawn(position: Position, seen: Position) -> list[Turn]:
    """A clue that had been seen and is gone, and the latest to be withdrawn."""
    standing = [known for _turn, known in _turns(position, seen) if known]
    gone = [*seen.turns[len(standing) :], position.withdrawn]
    return [turn for turn in dict.fromkeys(gone) if turn and turn != seen.withdrawn]


def _new_guesses(turn: Turn, known: Turn | None) -> tuple[Guessed, ...]:
    return turn.guesses[len(known.guesses) if known else 0 :]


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
    if _has_begun(position) or scene.view.side not in position.to_move:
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


def last_chances(scene: Scene, told: int = 0) -> list[str]:
    guesses = scene.position.last_chances[told:]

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


def _has_begun(position: Position) -> bool:
    return bool(position.withdrawn) or any(turn.guesses or turn.fouled for turn in position.turns)


def _turn(scene: Scene, turn: Turn, known: Turn | None, brief: bool) -> str:
    """What is new about a turn, of which the part `known` has been told."""
    if turn == known:
        return ""
    guesses, guesser = _new_guesses(turn, known), scene.who_in(turn, turn.giver.other)
    agents = sum(guess.result is Mark.AGENT for guess in guesses)
    missed = [guess.word for guess in guesses if guess.result is Mark.BYSTANDER]
    lines = []
    if brief and agents:
        found = Story.FOUND_ONE if agents == 1 else Story.FOUND_SEVERAL
        lines.append(about(guesser, found, clue=turn.clue, agents=agents))
        lines += [Story.THEN_A_MISS(word=word) for word in missed]
    elif guesses:
        lines.append(about(guesser, Story.GUESSED_FOR, clue=turn.clue, words=_guesses(guesses)))
        lines += [Story.MISS()] if missed else []
    elif known is None:
        lines.append(about(scene.who_in(turn, turn.giver), Story.GAVE, clue=turn.clue))
    if turn.fouled and not (known and known.fouled):
        lines.append(Story.FOUL_COST(clue=turn.clue))
    if turn.stopped and not scene.position.over:
        lines.append(Story.STOPPED())
    return " ".join(lines)


def _guesses(guesses: Iterable[Guessed]) -> str:
    return listed(f"{guess.word} ({RESULTS[guess.result]})" for guess in guesses)


def _consequences(scene: Scene, seen: Position) -> list[str]:
    position = scene.position
    if position.resigned_by:
        return [about(scene.who(position.resigned_by), Story.RESIGNED)]
    if position.over:
        return [Story[position.loss.name]() if position.loss else Story.ALL_FOUND(agents=AGENTS)]
    finished = position.finished - seen.finished
    if scene.view.side in finished:
        return [Story.YOURS_FOUND()]
    return [Story.THEIRS_FOUND(partner=scene.partner)] if finished else []
