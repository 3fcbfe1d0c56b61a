"""Whether a move is allowed. The position alone decides, so a refusal reveals nothing."""

from enum import StrEnum

from games.languages import ENGLISH
from games.rules.key import Side
from games.rules.moves import Clue, Foul, Guess, Move, Stop, Undo
from games.rules.position import Phase, Position
from games.rules.referee.morphology import morphology_of
from games.rules.spelling import fold

LONGEST_CLUE = 60


class Fault(StrEnum):
    GAME_OVER = "the game is over"
    NOT_YOUR_CLUE = "it is the other side's turn to give a clue"
    CLUE_WHILE_GUESSING = "a clue is still being guessed"
    NO_MORE_CLUES = "there are no clues in sudden death"
    BAD_NUMBER = "a clue's number is from 0 to 9"
    BAD_CLUE = f"a clue is a word of at most {LONGEST_CLUE} characters"
    CLUE_ON_BOARD = "the clue is a word on the board"
    NO_CLUE_YET = "there is no clue to guess yet"
    NOT_YOUR_GUESS = "it is the other side's turn to guess"
    NOT_ON_BOARD = "the word is not on the board"
    ALREADY_FOUND = "the word is already covered"
    ALREADY_MISSED = "this side has already found the word to be a bystander"
    STOP_TOO_SOON = "a turn needs at least one guess"
    NO_STOPPING = "there is no stopping in sudden death"
    NOTHING_TO_FOUL = "a foul can be called only while a clue is being guessed"
    ALREADY_FOULED = "a foul has already been called on this clue"
    NOTHING_TO_UNDO = "only a side's own clue can be withdrawn, while it waits for a guess"
    GUESS_STANDS = "a guess is never taken back"
    CLUE_STANDS = "the clue has been guessed on, or a foul has been called on it"


class IllegalMove(Exception):
    def __init__(self, fault: Fault, move: Move) -> None:
        super().__init__(fault.value)
        self.fault, self.move = fault, move


def find_fault(position: Position, side: Side, move: Move) -> Fault | None:
    if position.over:
        return Fault.GAME_OVER
    match move:
        case Clue():
            return _clue_timing(position, side) or _clue_form(position, move)
        case Guess(word):
            return _guess_timing(position, side) or word_fault(position, side, word)
        case Stop():
            return _guess_timing(position, side) or _stop_fault(position)
        case Undo():
            return _undo_fault(position, side)
        case Foul() if position.phase is not Phase.GUESS:
            return Fault.NOTHING_TO_FOUL
        case Foul() if position.turns[-1].fouled:
            return Fault.ALREADY_FOULED
    return None


def word_fault(position: Position, side: Side, word: str) -> Fault | None:
    """Why `side` may not guess `word`, whoever's turn it is."""
    if word not in position.words:
        return Fault.NOT_ON_BOARD
    if word in position.found:
        return Fault.ALREADY_FOUND
    return Fault.ALREADY_MISSED if (side, word) in position.missed else None


def _clue_timing(position: Position, side: Side) -> Fault | None:
    if position.phase is Phase.SUDDEN_DEATH:
        return Fault.NO_MORE_CLUES
    if position.phase is Phase.GUESS:
        return Fault.CLUE_WHILE_GUESSING
    return None if side in position.givers else Fault.NOT_YOUR_CLUE


def _clue_form(position: Position, clue: Clue) -> Fault | None:
    if not 0 <= clue.number <= 9:
        return Fault.BAD_NUMBER
    if len(clue.word) > LONGEST_CLUE or not clue.word.isprintable() or not fold(clue.word):
        return Fault.BAD_CLUE
    # Elsewhere an accent can make another word, as in campaña, so the referee weighs it.
    key = fold if position.language == ENGLISH else morphology_of(position.language).key
    return Fault.CLUE_ON_BOARD if key(clue.word) in map(key, position.visible) else None


def _guess_timing(position: Position, side: Side) -> Fault | None:
    if position.phase is Phase.CLUE:
        return Fault.NO_CLUE_YET
    return None if side in position.to_move else Fault.NOT_YOUR_GUESS


def _stop_fault(position: Position) -> Fault | None:
    if position.phase is Phase.SUDDEN_DEATH:
        return Fault.NO_STOPPING
    return None if position.turns[-1].guesses else Fault.STOP_TOO_SOON


def _undo_fault(position: Position, side: Side) -> Fault | None:
    if any(guess.side is side for guess in position.last_chances):
        return Fault.GUESS_STANDS
    if not position.turns or position.withdrawn:
        return Fault.NOTHING_TO_UNDO
    turn = position.turns[-1]
    if turn.giver is not side:
        return Fault.GUESS_STANDS if turn.guesses else Fault.NOTHING_TO_UNDO
    return Fault.CLUE_STANDS if turn.guesses or turn.fouled else None
