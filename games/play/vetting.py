"""Checks a list of moves whole, before any is played. It sees one side's view and no more."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from games import partner
from games.rules import Fault, HouseRule, Phase, find_fault, judge
from games.rules.legality import LONGEST_CLUE, word_fault
from games.rules.moves import Clue, Foul, Guess, Move, Resign, Stop, Undo
from games.rules.referee import Objection
from games.text import Phrase, joined
from games.wording import Refusal, Refused, Scene, Why
from games.wording.instructions import may_clue_instead

_MOST_SPELLINGS = 5
_FOUL_BY_TURNS_LEFT = {1: Why.FOUL_ON_LAST_TURN, 2: Why.FOUL_LEAVES_ONE_TURN}


class Plan(NamedTuple):
    moves: tuple[Move, ...]
    doubts: tuple[Phrase, ...] = ()  # reasons to ask first
    is_respelt: bool = False  # its clue is not the one that was written, so no earlier yes counts


def vet(scene: Scene, moves: Sequence[Move]) -> Plan:
    """`moves` is guesses, a stop and a clue, each optional; or one other move.

    Raises Refused.
    """
    view, position = scene.view, scene.position
    plan = list(moves)
    foul = _FOUL_BY_TURNS_LEFT.get(position.bank.turns, Why.FOUL)
    needs_confirmation: dict[Move, Why] = {Foul(): foul, Resign(): Why.RESIGN}
    doubts = [needs_confirmation[move]() for move in plan if move in needs_confirmation]
    if isinstance(plan[-1], Clue):
        if view.must_clue and plan[0] == Stop():
            del plan[0]  # a miss has ended the turn already
        elif _could_stop(scene, plan) and Stop() not in plan:
            plan.insert(-1, Stop())
            told = plan[0] == Stop() and may_clue_instead(view)  # by the mail about their agent
            doubts += [] if told else [Why.NOT_STOPPED()]

    if fault := find_fault(position, view.side, plan[0]):
        raise Refused(explain(fault, plan[0], scene))
    for move in plan:
        if isinstance(move, Guess) and (fault := word_fault(position, view.side, move.word)):
            raise Refused(Refusal.NO_GUESS_PLAYED(reason=explain(fault, move, scene)))
        if isinstance(move, Clue) and not 0 <= move.number <= 9:
            raise Refused(explain(Fault.BAD_NUMBER, move, scene))

    if plan[0] == Undo():
        doubts.append(Why.UNDO(partner=scene.partner, clue=position.turns[-1].clue))
    # After guesses the board may have changed, so such a clue is refereed once they are played.
    if isinstance(clue := plan[-1], Clue) and not isinstance(plan[0], Guess):
        objection = _referee(scene, clue)
        if objection and objection.sure:
            raise Refused(Refusal.INVALID_CLUE(reason=objection.reason))
        doubts += [Why.SUSPECT_CLUE(reason=objection.reason)] if objection else []
        if scene.with_computer and not partner.knows_clue(clue.word, position.language):
            plan[-1] = respelt = _respelt(scene, clue)
            why = Why.COMPUTER_SUGGESTS(typed=clue.word.upper(), word=respelt.word.upper())
            return Plan(tuple(plan), (why,), is_respelt=True)
    return Plan(tuple(plan), tuple(doubts))


def _respelt(scene: Scene, clue: Clue) -> Clue:
    """The nearest clue that the computer knows and the referee passes. Raises Refused."""
    for word in partner.nearest_spellings(clue.word, scene.position.language)[:_MOST_SPELLINGS]:
        if _referee(scene, near := replace(clue, word=word)) is None:
            return near
    raise Refused(Refusal.COMPUTER_LACKS_CLUE(word=clue.word.upper()))


def _referee(scene: Scene, clue: Clue) -> Objection | None:
    position = scene.position
    return judge(
        clue.word,
        position.visible,
        phrases=HouseRule.PHRASES in position.house_rules,
        wordplay=HouseRule.WORDPLAY in position.house_rules,
        language=position.language,
    )


def _could_stop(scene: Scene, plan: list[Move]) -> bool:
    position = scene.position
    guessing = position.phase is Phase.GUESS and scene.view.must_guess
    return guessing and (isinstance(plan[0], Guess) or bool(position.turns[-1].guesses))


def explain(fault: Fault, move: Move, scene: Scene) -> Phrase:
    view, position = scene.view, scene.position
    refusal, hint = Refusal[fault.name], None
    turn = position.turns[-1] if position.turns else None
    word = move.word.upper() if isinstance(move, Clue | Guess) else ""
    match fault:
        case Fault.GAME_OVER if move == Undo():
            refusal = Refusal.NO_UNDO_WHEN_OVER
        case Fault.GUESS_STANDS:
            guesses = (*position.turns[-1].guesses, *position.last_chances)
            word = next(guess.word for guess in reversed(guesses) if guess.side is view.side)
        case Fault.NO_CLUE_YET if view.must_clue:
            refusal = Refusal.YOUR_CLUE_INSTEAD
        case Fault.NO_CLUE_YET if position.withdrawn:
            refusal, turn = Refusal.CLUE_WITHDRAWN, position.withdrawn
        case Fault.CLUE_WHILE_GUESSING if view.must_guess:
            refusal = Refusal.THEIR_CLUE_FIRST
        case Fault.CLUE_WHILE_GUESSING if not find_fault(position, view.side, Undo()):
            hint = Refusal.UNDO_FIRST()
    clue = turn.clue if turn else ""
    return joined((refusal(partner=scene.partner, clue=clue, word=word, most=LONGEST_CLUE), hint))
