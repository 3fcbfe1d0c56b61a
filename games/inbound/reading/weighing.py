"""Weighs a reply's statements together: one move in one sentence can be undone by the next."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from games.inbound.reading import sense, surroundings
from games.inbound.reading.situation import Command, Reading, Situation
from games.inbound.reading.statements import Statement
from games.inbound.reading.vocabulary import NUMBERS, WAVERING
from games.rules.moves import Clue, Guess, Move, Stop

_RESERVATION = re.compile(r"(?i)\?|\b(?:but|except|although|though|however|not|\w+n't)\b(?! wait)")


def weigh(said: Sequence[Statement], situation: Situation) -> Reading:
    said = _join_split_clue(said, situation)
    reading = _moves(said, situation)
    assent = next((s.assent for s in said if s.assent), None)
    commands = tuple(_commands(said, bool(reading.moves) or (situation.asked and bool(assent))))
    chat = any(s.sense.chat for s in said) or len(commands) < sum(bool(s.command) for s in said)
    only_talk = all(s.sense.in_talk for s in said if s.sense.moves or s.sense.problem)

    if assent == "yes" and situation.asked:
        if any(s.takes_back or _has_reservation(s) for s in said) or reading.problem:
            assent = None
        elif _repeats_question(reading, situation):
            reading = Reading()
        elif not situation.asked_moves:
            reading, chat = Reading(), chat or bool(reading.moves)
        elif reading.moves:
            both = [*situation.asked_moves, *reading.moves]
            assent, reading = None, _in_order(both, (), [sense.TWO_MOVES], situation)
    elif assent and reading.moves and not situation.asked:
        reading = reading._replace(doubts=(*reading.doubts, *[sense.UNSURE] * (assent != "yes")))
        assent = None
    if (commands or assent) and only_talk and not situation.guessing:
        reading = Reading()
    if not (reading.moves or reading.problem or commands or assent):
        reading = Reading(problem=_stray_problem(said, situation))
    return reading._replace(commands=commands, assent=assent, chat=chat)


def _moves(said: Sequence[Statement], situation: Situation) -> Reading:
    moving = [at for at, s in enumerate(said) if s.sense.moves]
    doubts: list[str] = []
    taken_back = [at for at, s in enumerate(said) if moving and at > moving[0] and s.takes_back]
    if taken_back:
        said, doubts = said[taken_back[-1] :], [sense.SECOND_THOUGHTS]
        if not any(s.sense.moves for s in said):
            return Reading(problem=sense.TAKEN_BACK)

    plain = [s for s in said if s.sense.moves and not s.sense.in_talk]
    for statement in said:
        if statement.sense.problem and not (plain and statement.sense.in_talk):
            return Reading(problem=statement.sense.problem)
        doubts += statement.sense.doubts or [sense.IN_TALK] * bool(statement.sense.problem)
    chosen = plain or [s for s in said if s.sense.moves]
    if not chosen:
        return Reading()
    doubts += surroundings.doubts(said, situation)
    certain = [s for s in chosen if not s.sense.doubts]
    if situation.cluing and len(certain) == 1 < len(chosen):
        chosen, doubts = certain, [sense.TWO_MOVES]  # "salad 3", and below it "Suite 4"
    signed = len(chosen) > 1 and _may_be_signed(chosen[-1].sense.doubts)
    moves = [move for s in (chosen[:-1] if signed else chosen) for move in s.sense.moves]
    meant = tuple(word for s in said for word in s.sense.meant)
    return _in_order(moves, meant, doubts, situation)


def _in_order(
    moves: list[Move], meant: tuple[str, ...], doubts: list[str], situation: Situation
) -> Reading:
    """Guesses, then a stop, then one clue. Anything else is asked about or refused."""
    moves = list(dict.fromkeys(moves))
    clues = [move for move in moves if isinstance(move, Clue)]
    guesses = [move for move in moves if isinstance(move, Guess)]
    grave = [move for move in moves if not isinstance(move, Clue | Guess | Stop)]
    if grave:
        return Reading((grave[0],), (sense.TWO_MOVES,) * (len(moves) > 1))
    if len(clues) > 1:
        return Reading(problem=sense.TWO_CLUES)
    if clues and guesses and (situation.cluing or moves[-1] is not clues[0]):
        doubts.append(sense.IN_TALK if situation.cluing else sense.TWO_MOVES)
        moves = [move for move in moves if isinstance(move, Clue) == situation.cluing]
    elif Stop() in moves and guesses and moves.index(guesses[-1]) > moves.index(Stop()):
        return Reading(problem=sense.AFTER_STOP)
    elif clues and moves[-1] is not clues[0]:
        moves.remove(Stop())  # "salad 3. Done!"
    if isinstance(moves[-1], Clue):
        moves[-1] = replace(moves[-1], meant=tuple(dict.fromkeys((*moves[-1].meant, *meant))))
    return Reading(tuple(moves), tuple(dict.fromkeys(doubts)))


def _has_reservation(statement: Statement) -> bool:
    text = statement.text
    nearby = statement.assent or len(text.split()) <= 4
    return not statement.command and bool(
        nearby and (_RESERVATION.search(text) or WAVERING.search(text))
    )


def _repeats_question(reading: Reading, situation: Situation) -> bool:
    """Whether "yes, ranch" names just what was asked about, or a signature stands after a yes."""
    signed = _may_be_signed(reading.doubts) and len(reading.moves) == 1
    typed = [str(move).upper() for move in reading.moves]
    return signed or typed == [str(move).upper() for move in situation.asked_moves]


def _commands(said: Sequence[Statement], beside_more: bool) -> Iterator[Command]:
    """Leaves out what only looks like one: "Team Leader" below a move, or "Team effort!"."""
    for statement in said:
        command, text = statement.command, statement.text
        if command is None:
            continue
        capital = text[:1].isupper()
        printed = beside_more and capital and command.verb in ("team", "name", "address", "back")
        remark = capital and command.verb in ("team", "name") and command.argument[:1].islower()
        cheer = beside_more and command == Command("play")  # "Yes! Let's play"
        if not (printed or cheer or (remark and ":" not in text and " is " not in text)):
            yield command


def _join_split_clue(said: Sequence[Statement], situation: Situation) -> Sequence[Statement]:
    """A word on one line and its number on the next."""
    for at, (word, below) in enumerate(pairwise(said)):
        figure = re.sub(r"(?i)^(?:number|count|for)\W*|\W", "", below.text).lower()
        number = int(figure) if len(figure) == 1 and figure.isdecimal() else NUMBERS.get(figure)
        if situation.cluing and word.sense.stray and number is not None:
            clue = sense.Sense((Clue(word.sense.stray, number),), (sense.UNCLEAR_CLUE,))
            return [*said[:at], word._replace(sense=clue), *said[at + 2 :]]
    return said


def _stray_problem(said: Sequence[Statement], situation: Situation) -> str:
    strays = [s.sense.stray for s in said if s.sense.stray]
    if len(strays) != 1 or situation.asked or not (situation.cluing or situation.guessing):
        return ""
    return sense.needs_number(strays[0]) if situation.cluing else sense.not_on_board(strays[0])


def _may_be_signed(doubts: Sequence[str]) -> bool:
    return any(sense.MAY_BE_A_NAME in doubt for doubt in doubts)
