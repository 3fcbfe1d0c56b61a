"""The tables that a move touches, and the joins that it needs. See `rows` for why."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any

from games.models.game import Game, Move, Seat
from games.models.inbound import Inbound
from games.models.outbound import Outbound
from games.models.player import Player
from games.models.rows import Rows, among, fetch, locking

GAMES, MOVES, SEATS = Rows(Game), Rows(Move), Rows(Seat)
PLAYERS, INBOUND, OUTBOUND = Rows(Player), Rows(Inbound), Rows(Outbound)


def seats_in(game_ids: Collection[int]) -> list[Seat]:
    """With their players."""
    seats = []
    for row in fetch(
        f"SELECT {SEATS.columns}, {PLAYERS.columns} FROM {SEATS.table}"
        f" JOIN {PLAYERS.table} ON player.id = seat.player_id"
        f" WHERE seat.game_id {among(game_ids)} ORDER BY seat.id",
        *game_ids,
    ):
        seats.append(SEATS.build(row))
        seats[-1].player = PLAYERS.build(SEATS.rest(row))
    return seats


def lock_due_mail(now: datetime, most: int) -> list[Outbound]:
    """With their players, and passing over what another worker has locked."""
    due = fetch(
        f"SELECT {OUTBOUND.columns}, {PLAYERS.columns} FROM {OUTBOUND.table}"
        f" JOIN {PLAYERS.table} ON player.id = outbound.player_id WHERE outbound.wake_at <= %s"
        f" ORDER BY outbound.wake_at, outbound.id LIMIT %s {locking('OF outbound SKIP LOCKED')}",
        now,
        most,
    )
    return [_mail(row) for row in due]


def waiting_inbound(number: int) -> Inbound | None:
    """With its game, the mail that it answers and that mail's player. None if it is done."""
    for row in fetch(
        f"SELECT {INBOUND.columns}, {OUTBOUND.columns}, {PLAYERS.columns}, {GAMES.columns}"
        f" FROM {INBOUND.table} LEFT JOIN {OUTBOUND.table} ON outbound.id = inbound.replies_to_id"
        f" LEFT JOIN {PLAYERS.table} ON player.id = outbound.player_id"
        f" LEFT JOIN {GAMES.table} ON game.id = inbound.game_id"
        " WHERE inbound.id = %s AND inbound.wake_at IS NOT NULL",
        number,
    ):
        inbound, mail = INBOUND.build(row), INBOUND.rest(row)
        game = PLAYERS.rest(OUTBOUND.rest(mail))
        inbound.replies_to = _mail(mail) if mail[0] else None
        inbound.game = GAMES.build(game) if game[0] else None
        return inbound
    return None


def _mail(row: Sequence[Any]) -> Outbound:
    mail = OUTBOUND.build(row)
    mail.player = PLAYERS.build(OUTBOUND.rest(row))
    return mail
