"""Every game's record, for the operator. It holds both keys."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Prefetch, QuerySet

from games.models import Game, Move, Round, Seat
from games.records import FORMAT
from games.rules import Side
from games.teams.terms import Terms


def records() -> Iterator[dict[str, Any]]:
    games = (
        Game.objects.order_by("id")
        .select_related("deal", "round__club__organiser")
        .prefetch_related(
            Prefetch("seats", Seat.objects.filter(left_at=None).select_related("player")),
            Prefetch("moves", Move.objects.select_related("player")),
        )
    )
    return map(_record, games.iterator(chunk_size=500))


def _record(game: Game) -> dict[str, Any]:
    moves, seats = list(game.moves.all()), list(game.seats.all())
    position = game.replay(moves).position
    return {
        "format": FORMAT,
        "game": game.code,
        "mission": game.mission or None,
        "turns": game.turns,
        "mistakes": game.mistakes,
        "house_rules": game.house_rules,
        **({"for_fun": True} if game.team_id and game.city != Terms.like(game).city else {}),
        **(_place_in(game.round, game) if game.round else {}),
        "sides": {side: [s.player.email for s in seats if s.side == side] for side in Side},
        "language": game.language,
        "words": game.words,
        "key": {"a": game.deal.key_a, "b": game.deal.key_b},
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


def _place_in(current: Round, game: Game) -> dict[str, Any]:
    return {
        "club": current.club.code,
        "club_name": current.club.name,
        "round": current.number,
        "season": current.season,
        "round_closed": current.closed_at is not None,
        "percent": game.percent,
        "organiser": current.club.organiser and current.club.organiser.email,
        "members": _addresses(current.club.members.present().filter(player__seats__game=game)),
        "seen_by": [] if game.over else _others_who_know(current),
    }


def _others_who_know(current: Round) -> list[str]:
    """Those who have had the report or have left a seat, and sit at no table."""
    seats = Seat.objects.filter(game__round=current)
    known = {*_addresses(current.deal.witnesses.all()), *_addresses(seats.exclude(left_at=None))}
    return sorted(known - set(_addresses(seats.filter(left_at=None))))


def _addresses(rows: QuerySet[Any]) -> list[str]:
    return sorted(rows.values_list("player__email", flat=True))
