"""What the reader has to do now, and the advice that applies to it."""

from dataclasses import dataclass

from django.utils.translation import get_language, gettext_lazy

from games import languages
from games.rules import HouseRule, Phase, Position, Stop, Undo, View, find_fault, fold
from games.text import BLANK, Code, Phrase
from games.text.translation import gettext as _
from games.wording.scene import Scene

HOUSE_RULES = {
    HouseRule.PHRASES: gettext_lazy(
        "a clue may be a name, title, acronym or compound of several words"
    ),
    HouseRule.WORDPLAY: gettext_lazy("homonyms and puns are welcome as clues"),
    HouseRule.DOUBLE: gettext_lazy("a side may give two clues in a row, never three"),
    HouseRule.SILENT: gettext_lazy("no talk crosses the table until the game ends"),
}


class Instruction(Code):
    THINK_OF_A_CLUE = (
        "Think of one word that would lead {partner} to some of your agents, and away from your"
        " assassins."
    )
    SEND_A_CLUE = 'Reply with that word and how many agents it points to, like "{sample} 2".'
    ONE_IN_MIND = "{partner} had 1 word on the board in mind."
    SEVERAL_IN_MIND = "{partner} had {count} words on the board in mind."
    NONE_IN_MIND = (
        "A clue for 0 usually warns you off what it suggests. You still guess at least once."
    )
    SEND_GUESSES = (
        'Reply with a word from the board, or several, surest first, like "{one}, {two}". Add'
        ' "stop" at the end to finish your turn there.'
    )
    SAME_CLUE = "The clue is still {clue}. You may guess for as long as you find agents."
    STOP_OR_GUESS = (
        'Reply "stop" to end your turn safely, or reply with another word from the board.'
    )
    STOP_GUESS_OR_CLUE = (
        'Reply with another word from the board, or "stop" to end your turn safely. Or reply with'
        ' your next clue, like "{sample} 2", which ends your turn too.'
    )
    SUDDEN_DEATH = (
        "The time bank is empty, so there are no more clues. Go by the earlier ones. Any guess that"
        " is not an agent loses the game."
    )
    SEND_A_GUESS = 'Reply with a word from the board, like "{sample}".'
    FIRST_CLUE = (
        "Your first clue, step by step",
        "First look at your agents, the starred words on the board. {partner} cannot see which they"
        " are, and your clue is how you point them out.",
        "Pick one, two or three that have something in common, and think of a single word for it.",
        "Make sure that your word does not also suggest one of your assassins, marked with a cross."
        " Then press Reply, write your word and how many you picked, and send.",
    )
    FIRST_GUESS = (
        "Your first guess, step by step",
        "Look for the words on the board that the clue makes you think of. Only the key that"
        " {partner} holds counts for this, so pay no attention to your own agents.",
        "Press Reply, write the word that you are surest of, and send. One word is enough: we write"
        " back at once to say how it went.",
        "If it is an agent, you may guess again or stop. A harmless bystander ends your turn, and"
        " an assassin ends the game.",
    )
    COMPUTER_WAITS = (
        'The computer is not sure of its next word, and waits for you. If you send a "nudge", it'
        " guesses now."
    )
    HOW_TO_UNDO = 'Until a guess is made, you can reply "undo" to withdraw the clue.'
    TEAMMATES = (
        "You share your side and your key with {names}, and any of you may move. Start a reply with"
        ' "whisper" to write to your side alone.'
    )
    WAIT = "Nothing to do for now. We will write when it is your move."


@dataclass(frozen=True, slots=True)
class Task:
    expect: str  # clue, guess or nothing
    headline: str  # says whose move it is
    explanation: Phrase
    how_to_reply: Phrase = BLANK
    warning: str = ""  # what must be read before moving
    tips: tuple[str, ...] = ()
    basics: tuple[str, ...] = ()  # for a game's first turns, unless a guide says it at length


def current_task(scene: Scene) -> Task:
    if scene.view.must_clue:
        return _clue(scene)
    if not scene.view.must_guess:
        return _wait(scene)
    return _sudden_death(scene) if scene.position.phase is Phase.SUDDEN_DEATH else _guess(scene)


def may_clue_instead(view: View) -> bool:
    """Whether a guesser may stop now, and would then be able to give the next clue."""
    position = view.position
    may_stop = find_fault(position, view.side, Stop()) is None
    return may_stop and position.bank.turns > 1 and view.side in position.givers


def _clue(scene: Scene) -> Task:
    position = scene.position
    partner = {"partner": scene.partner}
    tips = [_("The clue may not be a word on the board, or a form or part of one.")]
    basics = (_("%(partner)s sees the same words, but not which are your agents.") % partner,)
    if len(position.givers) == 2 and not scene.with_computer:
        either = _("%(partner)s may give this clue instead: the first to arrive counts.")
        tips.insert(0, either % partner)
    if position.language != get_language():
        tips.append(_("The language of this board is %s.") % languages.own_name(position.language))
    return Task(
        "clue",
        _("Your turn to give a clue"),
        Instruction.THINK_OF_A_CLUE(partner=scene.partner),
        Instruction.SEND_A_CLUE(sample=_samples(position)[0]),
        _cost_of_a_miss(position),
        tuple(tips),
        basics if len(position.turns) < 2 else (),
    )


def _guess(scene: Scene) -> Task:
    position = scene.position
    turn = position.turns[-1]
    one, two = _samples(position)[:2]
    tips = []
    if any(_has_loose_ends(position, index) for index in range(len(position.turns) - 1)):
        tips.append(_("Earlier clues still count: you may guess words for them too."))
    if turn.guesses:
        return Task(
            "guess",
            _("%d right! Your move: guess on, or stop") % len(turn.guesses),
            Instruction.SAME_CLUE(clue=turn.clue),
            Instruction.STOP_GUESS_OR_CLUE(sample=one)
            if may_clue_instead(scene.view)
            else Instruction.STOP_OR_GUESS(),
            _cost_of_a_miss(position),
            tuple(tips),
        )
    basics = (_("An agent lets you go on, a bystander ends your turn, and an assassin loses."),)
    in_mind = {0: Instruction.NONE_IN_MIND, 1: Instruction.ONE_IN_MIND}
    pointing = in_mind.get(turn.number, Instruction.SEVERAL_IN_MIND)
    return Task(
        "guess",
        _("Your guess: %(clue)s") % {"clue": turn.clue},
        pointing(partner=scene.partner, count=turn.number),
        Instruction.SEND_GUESSES(one=one, two=two),
        _cost_of_a_miss(position),
        tuple(tips),
        basics if len(position.turns) <= 2 else (),
    )


def _sudden_death(scene: Scene) -> Task:
    both_to_guess = len(scene.position.to_move) > 1
    return Task(
        "guess",
        _("Your guess: sudden death"),
        Instruction.SUDDEN_DEATH(),
        Instruction.SEND_A_GUESS(sample=_samples(scene.position)[0]),
        Instruction.COMPUTER_WAITS() if scene.with_computer and both_to_guess else "",
    )


def _wait(scene: Scene) -> Task:
    position = scene.position
    if position.phase is Phase.GUESS:
        facts = {"partner": scene.partner, "clue": position.turns[-1].clue}
        headline = _("Waiting for %(partner)s to guess your clue %(clue)s") % facts
    elif position.phase is Phase.CLUE:
        headline = _("Waiting for %s to give a clue") % scene.partner
    else:
        headline = _("Waiting for %s to guess in sudden death") % scene.partner
    may_undo = find_fault(position, scene.view.side, Undo()) is None
    how_to_reply = Instruction.HOW_TO_UNDO() if may_undo else BLANK
    return Task("nothing", headline, Instruction.WAIT(), how_to_reply)


def _cost_of_a_miss(position: Position) -> str:
    bank = position.bank
    if bank.mistakes:
        return _("This is the last turn before sudden death.") if bank.turns == 1 else ""
    return _("A miss now costs two turns.") if bank.turns > 1 else _("A miss now loses the game.")


def _has_loose_ends(position: Position, index: int) -> bool:
    """Whether that clue came from the present giver and found fewer agents than it promised."""
    turn = position.turns[index]
    right = sum(guess.word in position.found for guess in turn.guesses)
    return turn.giver is position.turns[-1].giver and right < turn.number


def _samples(position: Position) -> list[str]:
    """Example words that are not on this board, so that they suggest no guess."""
    board = set(map(fold, position.words))
    examples: list[str] = languages.table(position.language, "language")["examples"]
    return [word for word in examples if fold(word) not in board] + ["…", "…"]
