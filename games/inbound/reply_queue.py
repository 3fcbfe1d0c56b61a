"""Reads stored mail in batches, and each game's in the order that it arrived.

Nothing is claimed beforehand. Marking a mail done is part of its transaction, and fails if
another worker has got there first, so a killed worker leaves nothing to recover.
"""

import logging
from collections.abc import Collection
from contextlib import suppress

from django.db import InterfaceError, OperationalError, connection
from django.db.models import F, Q
from django.db.models.functions import Length
from django.utils import timezone

from games.inbound import junk
from games.inbound.replies.answers import no_answer
from games.inbound.replies.reply import Reply, parse_reply, unreadable_reply
from games.inbound.replies.senders import handle_reply, is_a_players
from games.inbound.screening import bounces
from games.models import Inbound, Outcome, Table, sql
from games.models.transactions import atomic_without_fsync
from games.outbound.answer import Answer
from games.outbound.retries import retry_time
from games.text import one_line
from games.wording import Refusal

log = logging.getLogger(__name__)

BATCH = 16
BATCH_BYTES = 2**20  # a batch ends with the mail that passes this
MOST_TRIES = 3
_WINDOW = 500
_IGNORED = (Outcome.JUNK, Outcome.MACHINE, Outcome.UNKNOWN_SENDER, Outcome.OVER_LIMIT)


class _DoneElsewhere(Exception):
    pass


def process_batch(ids: Collection[int] | None = None) -> bool:
    """Reads the oldest mail, or the oldest in the games of `ids`. Whether it found any.

    Replies share a transaction only on SQLite, where transactions take turns. Elsewhere they would
    lock rows in any order, and hide from other workers what they have counted against the limits.
    """
    batch = _next_batch(ids)
    if batch[1:] and connection.vendor == "sqlite":
        with suppress(Exception):  # nothing was kept, and one at a time finds the mail at fault
            _process_together([number for number, _ in batch])
            return True
    held_up: set[int | None] = set()
    for number, game in batch:
        if (game and game in held_up) or not _process_alone(number):
            held_up.add(game)
    return bool(batch)


def _next_batch(ids: Collection[int] | None) -> list[tuple[int, int | None]]:
    """The id and the game of each mail. One that awaits a retry holds up the rest of its game.

    A sender's second mail ends the batch, since the first may change how it must be parsed.
    """
    waiting = Inbound.objects.waiting().order_by("id")
    if ids is not None:
        games = Inbound.objects.filter(pk__in=ids).values("game")
        waiting = waiting.filter(Q(pk__in=ids) | Q(game__in=games))
    rows = waiting.values_list("id", "game_id", "sender", "wake_at", Length("raw"))[:_WINDOW]
    batch: dict[str, tuple[int, int | None]] = {}
    held_up, room, now = set(), BATCH_BYTES, timezone.now()
    for number, game, sender, wake_at, size in rows:
        if wake_at > now or (game and game in held_up):
            held_up.add(game)
        elif sender in batch or len(batch) == BATCH or room <= 0:
            break
        else:
            batch[sender] = number, game
            room -= size or 0
    return list(batch.values())


def _process_alone(number: int) -> bool:
    """Whether the mail is done with. An outage is raised, and uses up none of its tries."""
    try:
        _process_together([number])
    except _DoneElsewhere:
        pass
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        log.exception("Mail %s could not be read", number)
        mail = Inbound.objects.waiting().filter(pk=number)
        tries = 1 + sum(mail.values_list("tries", flat=True))
        again = retry_time(tries) if tries < MOST_TRIES else timezone.now()
        mail.update(tries=F("tries") + 1, wake_at=again)
        if tries > MOST_TRIES:  # telling its sender has failed too, so give up
            mail.update(outcome=Outcome.SET_ASIDE, wake_at=None)
        return False
    return True


def _process_together(ids: list[int]) -> None:
    """Acts on all of these mails in one transaction, or on none."""
    waiting = Inbound.objects.waiting().filter(pk__in=ids).select_related("replies_to__player")
    replies = [
        parse_reply(inbound)
        if inbound.tries < MOST_TRIES
        else unreadable_reply(inbound, Refusal.READER_CRASHED())
        for inbound in waiting.order_by("id")
    ]
    with atomic_without_fsync():
        games = {r.inbound.game_id for r in replies if r.inbound.game_id and not r.machine}
        tables = Table.load_all(games, lock=True)
        for reply in replies:
            answer = _answer(reply, tables)
            outcome = answer.outcome if reply.inbound.tries < MOST_TRIES else Outcome.SET_ASIDE
            # Shrink it first, because SQLite copies the whole row for every update.
            ignored = outcome in _IGNORED and not answer.send
            junk.shrink(reply.inbound, reply.content, ignored=ignored)
            if not sql.finish_inbound(reply.inbound, outcome, one_line(answer.detail)[:1000]):
                raise _DoneElsewhere
            # Drop the tables that this reply may have changed. A move changes only its player's.
            moved = outcome == Outcome.PLAYED
            tables = {n: t for n, t in tables.items() if moved and not t.seat_of(reply.player)}


def _answer(reply: Reply, tables: dict[int, Table]) -> Answer:
    """An earlier reply of the batch may have changed the player, so they are loaded afresh."""
    if reply.machine:
        if reply.original:
            reply.player.refresh_from_db()
        bounced = bounces.act_on(reply.inbound, reply.content)
        return no_answer(Outcome.BOUNCE if bounced else Outcome.MACHINE, reply.machine)
    if game := reply.inbound.game_id:
        reply.table = tables.get(game) or Table.lock(game)
    if reply.table and (seat := reply.table.seat_of(reply.player)):
        reply.player = seat.player
    elif reply.original:
        reply.player.refresh_from_db()
    if reply.suspicion and not is_a_players(reply):
        return no_answer(Outcome.MACHINE, reply.suspicion)
    return handle_reply(reply)
