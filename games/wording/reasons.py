"""The computer's account of a finished game."""

from collections.abc import Iterable

from games.rules.reasons import Rationale
from games.text import Code


class Explanation(Code):
    """All but the first are named after a `Thought`."""

    HINDSIGHT = "Clues for the agents that got away"
    CHOSE = "The computer took {words} for {clue}, with odds of {agent}% on an agent."
    GAMBLED = (
        "The computer took {words} as its best chance, at {agent}%, with no clear clue for it."
    )
    AVOIDED = "The computer kept away from {clue}, and took {words} at {agent}%."
    LEFT = (
        "The computer left {words}, though it fits {clue}: its odds were {agent}% on an agent and"
        " {assassin}% on an assassin."
    )
    DONE = "The computer stopped, as no clue pointed clearly to another word."
    NEXT_CHOICE = "The computer saw that {words} fits {clue}, but its turn ended first."
    SAW_NO_TIE = "The computer saw no clear clue for {words}, and gave it {agent}%."
    LAST_CLUE = "The computer expected no further clue, so this one covered all its agents."
    RISKED = "The computer knew that {clue} might also lead to {words}, and took that risk."
    SAW_NO_RISK = "The computer saw no wrong word that {clue} could lead to."
    OUR_BETTER_CLUE = "The computer could have given {clue}, for {words}."
    THEIR_BETTER_CLUE = "The clue {clue} might have led the computer to {words}."


def worded(reasons: Iterable[Rationale]) -> tuple[str, ...]:
    return tuple(Explanation[reason.thought.name](**reason._asdict()) for reason in reasons)


def in_turn(reasons: Iterable[Rationale], turn: int) -> tuple[str, ...]:
    """Turns count from 1, and sudden death is 0."""
    return worded(reason for reason in reasons if reason.step and reason.turn == turn)


def in_hindsight(reasons: Iterable[Rationale]) -> tuple[str, ...]:
    return worded(reason for reason in reasons if not reason.step)
