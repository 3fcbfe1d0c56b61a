"""What one sentence turned out to be, and the wording of each doubt about it."""

from typing import NamedTuple

from games.rules.moves import Move


class Sense(NamedTuple):
    moves: tuple[Move, ...] = ()
    doubts: tuple[str, ...] = ()
    problem: str = ""
    in_talk: bool = False  # the moves were picked out of other talk
    meant: tuple[str, ...] = ()  # what a clue is for
    stray: str = ""  # one unknown word by itself
    chat: bool = False


CHAT = Sense(chat=True)

UNSURE = "You sounded unsure."
IN_TALK = "Your mail has words from the board among other talk."
SECOND_THOUGHTS = "You seemed to have second thoughts."
MORE_SAID = "You wrote more about your move, and we cannot tell whether that changes it."
TWO_MOVES = "Your mail seems to hold more than one move."
UNCLEAR_CLUE = "We were not sure that this was your clue."
UNCLEAR_PLACE = "We could not tell whether you typed this, or it came with a quote or signature."
FORMS_DIFFER = "Your mail's plain and formatted versions differ."
MAY_BE_A_NAME = "is on the board, but may be somebody's name here."
GRID_ORDER = "Those words stand side by side on the board, so they may have come from a quote."

TAKEN_BACK = "You seemed to take your move back, so we have played nothing."
NOT_CHOSEN = "You named words from the board, but did not choose one. Reply with just your choice."
TWO_CLUES = "You named more than one clue or number. Reply with just the one that you choose."
ONE_WORD = "A clue is a single word, followed by a number from 0 to 9."
AFTER_STOP = 'You went on guessing after "stop". Put it last, or leave it out.'
EMPTY = "We found nothing that you had typed. Write your reply at the very top, above our mail."


def shown(text: str) -> str:
    return text[:40].upper()


def not_on_board(text: str) -> str:
    return f"{shown(text)} is not on the board."


def needs_number(text: str) -> str:
    return f'A clue needs a number from 0 to 9 after it, as in "{text[:40].lower()} 2".'
