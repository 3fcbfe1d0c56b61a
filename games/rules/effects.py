"""What a legal move does to the position."""

from games.rules.bank import Bank
from games.rules.key import AGENTS, Key, Mark, Side
from games.rules.moves import Clue, Foul, Guess, Move, Resign, Stop, Undo
from games.rules.position import Guessed, Loss, Phase, Position, Turn


def advance(position: Position, key: Key, side: Side, move: Move) -> Position:
    match move:
        case Clue(word, number):
            turns = (*position.turns, Turn(side, word, number))
            return position._replace(phase=Phase.GUESS, turns=turns, withdrawn=None)
        case Guess(word):
            result = Mark(key.face(side.other)[position.words.index(word)])
            return _guess(position, key, Guessed(side, word, result))
        case Stop():
            return _stop(position)
        case Foul():
            fouled = _amend(position, position.turns[-1]._replace(fouled=True))
            return _pay(fouled, position.bank.after_stop(), then=Phase.GUESS)
        case Resign():
            return _lose(position._replace(resigned_by=side), Loss.RESIGNED)
        case Undo():
            *earlier, last = position.turns
            return position._replace(phase=Phase.CLUE, turns=tuple(earlier), withdrawn=last)


def _guess(position: Position, key: Key, guessed: Guessed) -> Position:
    sudden_death = position.phase is Phase.SUDDEN_DEATH
    if sudden_death:
        position = position._replace(last_chances=(*position.last_chances, guessed))
    else:
        turn = position.turns[-1]
        position = _amend(position, turn._replace(guesses=(*turn.guesses, guessed)))

    if guessed.result is Mark.ASSASSIN:
        return _lose(position, Loss.ASSASSIN)
    if guessed.result is Mark.BYSTANDER:
        return _lose(position, Loss.SUDDEN_DEATH) if sudden_death else _miss(position, guessed)

    position = _cover(position, key, guessed.word)
    if not sudden_death and guessed.side.other in position.finished:
        position = _stop(position)
    return position._replace(phase=Phase.WON) if len(position.found) == AGENTS else position


def _cover(position: Position, key: Key, word: str) -> Position:
    found = position.found | {word}
    rest = [index for index, other in enumerate(position.words) if other not in found]
    faces = {Side.A: key.a, Side.B: key.b}
    finished = [side for side, face in faces.items() if "G" not in map(face.__getitem__, rest)]
    return position._replace(found=found, finished=frozenset(finished))


def _miss(position: Position, guessed: Guessed) -> Position:
    position = position._replace(missed=position.missed | {(guessed.side, guessed.word)})
    bank = position.bank.after_miss()
    if bank is None:
        return _lose(position._replace(bank=Bank(0, 0)), Loss.TIME)
    return _pay(position, bank, then=Phase.CLUE)


def _stop(position: Position) -> Position:
    stopped = _amend(position, position.turns[-1]._replace(stopped=True))
    return _pay(stopped, position.bank.after_stop(), then=Phase.CLUE)


def _pay(position: Position, bank: Bank, then: Phase) -> Position:
    return position._replace(bank=bank, phase=then if bank.turns else Phase.SUDDEN_DEATH)


def _lose(position: Position, loss: Loss) -> Position:
    return position._replace(phase=Phase.LOST, loss=loss)


def _amend(position: Position, turn: Turn) -> Position:
    return position._replace(turns=(*position.turns[:-1], turn))
