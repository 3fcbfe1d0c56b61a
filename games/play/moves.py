"""Plays moves: vet, apply, append, and queue the mail."""

from collections.abc import Sequence
from typing import NamedTuple

from games import models
from games.models import Game, Player
from games.play import notify
from games.play.vetting import Plan, vet
from games.rules import Clue, Guess, Move, Position, Side, find_fault, write_move
from games.text import Phrase
from games.wording import Notice, Refused, Why
from games.wording.story import describe


class Result(NamedTuple):
    played: tuple[Move, ...] = ()
    pending: Plan | None = None  # to be played only after a yes
    notes: tuple[Phrase, ...] = ()  # for the mover alone


def submit(
    game: Game,
    player: Player,
    moves: Sequence[Move],
    *,
    seen: int | None,
    doubts: Sequence[Phrase] = (),
    confirmed: bool = False,
    by_mail: bool = True,
) -> Result:
    """Plays `moves` if there is no reason to ask first. Raises Refused, having changed nothing.

    `seen` is the number of moves made in the position that the player was looking at. `doubts`
    are the caller's own reasons to ask. `confirmed` says that the player has been asked.
    A pending plan has its weightiest reason first.
    """
    scene = game.require_scene(player)
    plan = vet(scene, moves)
    reasons = [] if confirmed and not plan.is_respelt else list(plan.doubts)
    reasons += [Why.OVERTAKEN()] if seen not in (None, game.move_count) else []
    reasons += [] if confirmed else doubts
    reasons += [Why.UNSEEN()] if seen is None else []
    if reasons:
        return Result(pending=plan._replace(doubts=tuple(reasons)))

    before, side = game.duet.position, scene.view.side
    result = apply_moves(game, side, plan.moves)
    _append(game, player, side, result.played)
    _note_experience(player, result.played)
    notify.after_moves(game, before, player, answered=by_mail)
    return result


def apply_moves(game: Game, side: Side, moves: tuple[Move, ...]) -> Result:
    """Plays up to the end of the turn, and then the clue that follows, if there is one."""
    start = game.duet.position
    played: list[Move] = []
    next_clue = moves[-1] if len(moves) > 1 and isinstance(moves[-1], Clue) else None
    for move in moves[:-1] if next_clue else moves:
        if played and not _goes_on(game.duet.position, start, side, move):
            break
        game.duet = game.duet.play(side, move)
        played.append(move)

    unplayed = [move for move in moves[len(played) :] if isinstance(move, Guess)]
    notes = (Notice.TURN_ENDED(guesses=describe(unplayed)),) if unplayed else ()
    if next_clue is None or game.duet.position.over:
        return Result(tuple(played), notes=notes)
    try:
        plan = vet(game.scene(side), [next_clue])
    except Refused as refusal:
        not_given = Notice.CLUE_NOT_GIVEN(clue=next_clue, reason=refusal.phrase)
        return Result(tuple(played), notes=(*notes, not_given))
    # Without guesses the board is as it was, so its doubts have been raised already.
    doubts = plan.doubts if isinstance(moves[0], Guess) else ()
    if game.duet.position.missed != start.missed:
        doubts = (*doubts, Why.MISSED())
    if doubts:
        return Result(tuple(played), plan._replace(doubts=doubts), notes)
    game.duet = game.duet.play(side, next_clue)
    return Result((*played, next_clue), notes=notes)


def _goes_on(now: Position, start: Position, side: Side, move: Move) -> bool:
    """Whether the next move of a list is still legal, and in the phase that it was meant for."""
    return now.phase is start.phase and find_fault(now, side, move) is None


def _append(game: Game, player: Player, side: Side, played: Sequence[Move]) -> None:
    models.Move.objects.bulk_create(
        models.Move(game=game, number=number, side=side, fields=write_move(move), player=player)
        for number, move in enumerate(played, game.move_count + 1)
    )
    game.summarise(game.duet.position, game.move_count + len(played))
    game.save(update_fields=Game.SUMMARY)


def _note_experience(player: Player, played: Sequence[Move]) -> None:
    """Mail stops guiding them through a kind of move once they have made one."""
    for field, kind in (("has_clued", Clue), ("has_guessed", Guess)):
        if not getattr(player, field) and any(isinstance(move, kind) for move in played):
            setattr(player, field, True)
            Player.objects.filter(pk=player.pk).update(**{field: True})
