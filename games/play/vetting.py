"""Checks a list of moves whole, before any is played. It sees one side's view and no more."""

from collections.abc import Sequence
from typing import NamedTuple

from games import partner
from games.play.explanations import explain
from games.rules import Fault, HouseRule, Phase, find_fault, judge
from games.rules.legality import word_fault
from games.rules.moves import Clue, Foul, Guess, Move, Resign, Stop, Undo
from games.rules.referee import Objection
from games.text import Phrase
from games.wording import Refusal, Refused, Scene, Why
from games.wording.instructions import may_clue_instead

_FOUL_BY_TURNS_LEFT = {1: Why.FOUL_ON_LAST_TURN, 2: Why.FOUL_LEAVES_ONE_TURN}


class Plan(NamedTuple):
    moves: tuple[Move, ...]
    doubts: tuple[Phrase, ...] = ()  # reasons to ask first


def vet(scene: Scene, moves: Sequence[Move]) -> Plan:
    """`moves` is guesses, a stop and a clue, each optional; or one other move.

    Raises Refused.
    """
    view, position = scene.view, scene.position
    plan = list(moves)
    foul = _FOUL_BY_TURNS_LEFT.get(position.bank.turns, Why.FOUL)
    grave: dict[Move, Why] = {Foul(): foul, Resign(): Why.RESIGN}
    doubts = [grave[move]() for move in plan if move in grave]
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
        if scene.with_computer and not partner.knows_clue(clue.word):
            raise Refused(Refusal.COMPUTER_LACKS_CLUE(word=clue.word.upper()))
    return Plan(tuple(plan), tuple(doubts))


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
