"""The statements that every move runs, which take the ORM far longer to build than to run.

tests/models/test_sql.py holds the ORM form of each, and requires the same result.
"""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.db import connection

from games.models.game import Game, Move, Seat
from games.models.inbound import Inbound, Outcome
from games.models.outbound import Outbound
from games.models.player import Player


def games(ids: Collection[int], *, lock: bool) -> list[Game]:
    query = f"SELECT * FROM games_game WHERE id IN ({_marks(ids)}) ORDER BY id"
    return list(Game.objects.raw(query + _locking() if lock else query, list(ids)))


def seats_with_players(game_ids: Collection[int]) -> list[Seat]:
    theirs = f"FROM games_seat WHERE game_id IN ({_marks(game_ids)})"
    seats = list(Seat.objects.raw(f"SELECT * {theirs} ORDER BY id", list(game_ids)))
    query = f"SELECT * FROM games_player WHERE id IN (SELECT player_id {theirs})"
    players = {player.pk: player for player in Player.objects.raw(query, list(game_ids))}
    for seat in seats:
        seat.player = players[seat.player_id]
    return seats


def moves(game_ids: Collection[int]) -> list[Move]:
    query = f"SELECT * FROM games_move WHERE game_id IN ({_marks(game_ids)}) ORDER BY number"
    return list(Move.objects.raw(query, list(game_ids)))


def append_moves(game: Game, player: Player, side: str, played: Sequence[dict[str, Any]]) -> None:
    """Saves the moves, and the game's summary, which already counts them."""
    at, first = _time(game.active_at), game.move_count - len(played) + 1
    for number, fields in enumerate(played, first):
        _execute(
            "INSERT INTO games_move (game_id, number, side, fields, player_id, at)"
            " VALUES (%s, %s, %s, %s, %s, %s)",
            [game.pk, number, str(side), json.dumps(fields), player.pk, at],
        )
    _execute(
        "UPDATE games_game SET move_count = %s, state = %s, to_move = %s, score = %s,"
        " active_at = %s WHERE id = %s",
        [game.move_count, game.state, game.to_move, game.score, at, game.pk],
    )


def note_experience(player: Player) -> None:
    """Saves the kinds of move that they have made, and forgets none."""
    flags = "has_clued = (has_clued OR %s), has_guessed = (has_guessed OR %s)"
    values = [player.has_clued, player.has_guessed, player.pk]
    _execute(f"UPDATE games_player SET {flags} WHERE id = %s", values)


def insert_outbound(mails: Iterable[Outbound]) -> None:
    """For mail that has not been written yet. The instances do not learn their ids."""
    for m in mails:
        message = None if m.message is None else json.dumps(m.message)
        about = [m.token, str(m.kind), m.player_id, m.game_id, m.question_id, m.move_count]
        _execute(
            "INSERT INTO games_outbound (token, kind, player_id, game_id, question_id, move_count,"
            ' message, in_reply_to, "to", due_at, wake_at, state, tries, error)'
            " VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, 'waiting', 0, '')",
            [*about, message, m.in_reply_to, m.to, _time(m.due_at), _time(m.wake_at)],
        )


def lock_due_mail(now: datetime, most: int) -> list[Outbound]:
    """Each player's next mail, unless another worker has locked it or has one of theirs in hand.

    Each row's `position_sent` says whether its player has had a mail with the present position.
    `last_shown` is the number of moves in the last mail of the game that did not fail.
    """
    query = (
        "SELECT *, EXISTS (SELECT 1 FROM games_game game JOIN games_outbound sent"
        " ON sent.game_id = game.id AND sent.move_count = game.move_count"
        " WHERE game.id = mail.game_id AND sent.player_id = mail.player_id"
        " AND sent.written_at IS NOT NULL) AS position_sent,"
        " (SELECT MAX(move_count) FROM games_outbound told WHERE told.game_id = mail.game_id"
        " AND told.player_id = mail.player_id AND told.written_at IS NOT NULL"
        " AND told.state IN ('waiting', 'sent')) AS last_shown"
        " FROM games_outbound mail WHERE wake_at <= %s AND NOT EXISTS (SELECT 1"
        " FROM games_outbound other WHERE other.player_id = mail.player_id"
        " AND other.wake_at IS NOT NULL AND CASE WHEN other.written_at IS NULL"
        " THEN mail.written_at IS NULL AND (other.wake_at, other.id) < (mail.wake_at, mail.id)"
        " ELSE (mail.written_at IS NULL OR other.written_at < mail.written_at)"
        " AND (other.tries < %s OR other.wake_at <= %s) END) ORDER BY wake_at, id LIMIT %s"
    )
    values = [now, Outbound.TRIES_IN_ORDER, now, most]
    return list(Outbound.objects.raw(query + _locking("OF mail SKIP LOCKED"), values))


def save_lease(mail: Outbound) -> None:
    """Saves the written mail, and the time at which another worker may take it."""
    written = [mail.to, mail.move_count, mail.copy, mail.question_id, _time(mail.written_at)]
    _execute(
        'UPDATE games_outbound SET "to" = %s, move_count = %s, copy = %s, question_id = %s,'
        " written_at = %s, message = NULL, wake_at = %s WHERE id = %s",
        [*written, _time(mail.wake_at), mail.pk],
    )


def delete_unwritten_mail(game: Game, kinds: Collection[str]) -> None:
    unwritten = f"game_id = %s AND written_at IS NULL AND kind IN ({_marks(kinds)})"
    _execute(f"DELETE FROM games_outbound WHERE {unwritten}", [game.pk, *map(str, kinds)])


def has_computer_turns() -> bool:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM games_computerturn LIMIT 1")
        return cursor.fetchone() is not None


def insert_inbound(mail: Inbound) -> int | None:
    """Ties the mail to ours by its token, and makes it due. None if it is a repeat."""
    now, token = _time(mail.received_at), mail.token
    values: list[Any] = [mail.fingerprint, mail.sender, mail.null_sender, mail.oversize, mail.raw]
    values.append(mail.before_restore)
    with _cursor_for(mail.raw or b"") as cursor:
        cursor.execute(
            "INSERT INTO games_inbound (fingerprint, sender, null_sender, oversize, raw,"
            " before_restore, outcome, detail, tries, received_at, wake_at, token, replies_to_id,"
            " game_id) VALUES (%s, %s, %s, %s, %s, %s, 'waiting', '', 0, %s, %s, %s,"
            " (SELECT id FROM games_outbound WHERE token = %s),"
            " (SELECT game_id FROM games_outbound WHERE token = %s))"
            " ON CONFLICT (fingerprint) DO NOTHING RETURNING id",
            [*values, now, now, token, token, token],
        )
        rows = cursor.fetchall()
    return int(rows[0][0]) if rows else None


def finish_inbound(mail: Inbound, outcome: Outcome, detail: str) -> bool:
    """False if another worker has finished it already."""
    changes = "UPDATE games_inbound SET outcome = %s, detail = %s, wake_at = NULL"
    return (
        _execute(
            f"{changes} WHERE id = %s AND wake_at IS NOT NULL", [outcome.value, detail, mail.pk]
        )
        > 0
    )


@contextmanager
def _cursor_for(value: bytes | memoryview) -> Iterator[Any]:
    """On PostgreSQL, Django's cursor makes several copies of a large value, in hexadecimal."""
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql" and len(value) > 2**18:
            import psycopg  # which a server on SQLite never loads

            with psycopg.Cursor(connection.connection) as binding_on_the_server:
                yield binding_on_the_server
        else:
            yield cursor


def _execute(statement: str, parameters: list[Any]) -> int:
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters)
        return int(cursor.rowcount)


def _locking(options: str = "") -> str:
    """SQLite has no row locks, and needs none: its transactions take turns."""
    return f" FOR NO KEY UPDATE {options}" if connection.features.has_select_for_update else ""


def _marks(values: Collection[object]) -> str:
    return ", ".join(["%s"] * len(values))


def _time(moment: datetime | None) -> str | None:
    return connection.ops.adapt_datetimefield_value(moment)
