"""Every game's record, for the operator. It holds both keys."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Prefetch

from games.languages import ENGLISH
from games.models import Game, Move, Seat
from games.records import FORMAT, FORMAT_WITH_UNDO
from games.rules import HouseRule, Side
from games.teams.terms import Terms


def records() -> Iterator[dict[str, Any]]:
    games = Game.objects.order_by("id").prefetch_related(
        Prefetch("seats", Seat.objects.filter(left_at=None).select_related("player")),
        Prefetch("moves", Move.objects.select_related("player")),
    )
    return map(_record, games.iterator(chunk_size=500))


def _record(game: Game) -> dict[str, Any]:
    moves, seats = list(game.moves.all()), list(game.seats.all())
    position = game.replay(moves).position
    foreign = {"language": game.language} if game.language != ENGLISH else {}
    movers = (*(seat.player for seat in seats), *(move.player for move in moves))
    solo = any(player and player.is_computer for player in movers)
    newer = foreign or solo or any("undo" in move.fields for move in moves)
    return {
        "format": FORMAT_WITH_UNDO if newer else FORMAT,
        "game": game.code,
        "mission": game.mission or None,
        "turns": game.turns,
        "mistakes": game.mistakes,
        # Readers of format 1 know three house rules, and `silent` changes no move.
        "house_rules": [rule for rule in game.house_rules if rule != HouseRule.SILENT],
        **({"silent": True} if HouseRule.SILENT in game.house_rules else {}),
        **({"for_fun": True} if game.city != Terms.like(game).city else {}),
        "sides": {side: [s.player.email for s in seats if s.side == side] for side in Side},
        **foreign,
        "words": game.words,
        "key": {"a": game.key_a, "b": game.key_b},
        "moves": [
            {"side": move.side, **move.fields, "at": move.at.isoformat(timespec="seconds")}
            | ({"player": move.player.email} if move.player else {})
            for move in moves
        ],
        "state": position.phase,
        "turns_left": position.bank.turns,
        "agents_found": len(position.found),
        "score": position.score,
    }
