"""The answer to something that a player has done."""

from typing import NamedTuple

from games.models import Game, Outcome, Question
from games.wording import Message


class Answer(NamedTuple):
    message: Message = Message()
    question: Question | None = None
    game: Game | None = None  # set when it shows another game than the one they wrote about
    # The rest matters only if they did it by mail.
    outcome: Outcome = Outcome.DONE
    detail: str = ""  # for the operator, once the game is over
    named: tuple[str, ...] = ()  # the guesses and clues that it plays, proposes or refuses
    send: bool = True  # false if it has been queued already, or none is due
