"""Reads stored mail in batches, and each game's in the order that it arrived.

Nothing is claimed beforehand. Marking a mail done is part of its transaction, and fails if
another worker has got there first, so a killed worker leaves nothing to recover.
"""

import logging
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime

from django.db import InterfaceError, OperationalError, connection
from django.db.models import F, Q
from django.db.models.functions import Length
from django.utils import timezone

from games.inbound import bounces, junk
from games.models import Game, Inbound, Outcome
from games.models.transactions import atomic_without_fsync
from games.outbound.outbox import Answer
from games.outbound.retries import retry_time
from games.replies.answers import no_answer
from games.replies.reply import Reply, parse_reply, unreadable_reply
from games.replies.senders import handle_reply, was_typed_by_player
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


def process_batch(ids: Collection[int] | None = None, due_by: datetime | None = None) -> bool:
    """Reads the oldest mail, or the oldest in the games of `ids`. Whether more may be due.

    Replies share a transaction only on SQLite, where transactions take turns. Elsewhere they would
    lock rows in any order, and hide from other workers what they have counted against the limits.
    """
    batch, more = _next_batch(ids, due_by or timezone.now())
    if batch[1:] and connection.vendor == "sqlite":
        with suppress(Exception):  # nothing was kept, and one at a time finds the mail at fault
            _process_together(_load(batch))
            return more
    held_up: set[int | None] = set()
    for inbound in _load(batch) if batch else ():
        if inbound.game_id and inbound.game_id in held_up:
            continue
        try:
            _process_together([inbound])
        except _DoneElsewhere:
            return True  # that worker may have done the rest too, so look again
        except (OperationalError, InterfaceError):
            raise  # an outage uses up none of its tries
        except Exception:
            log.exception("Mail %s could not be read", inbound.pk)
            _count_failure(inbound)
            held_up.add(inbound.game_id)
    return more or bool(held_up)


def _next_batch(ids: Collection[int] | None, due_by: datetime) -> tuple[list[int], bool]:
    """The batch's ids, and whether due mail is left over.

    A mail that awaits a retry holds up the rest of its game. A sender's second mail ends the
    batch, since the first may change how it must be parsed.
    """
    waiting = Inbound.objects.waiting().order_by("id")
    if ids is not None:
        games = Inbound.objects.filter(pk__in=ids).values("game")
        waiting = waiting.filter(Q(pk__in=ids) | Q(game__in=games))
    rows = waiting.values_list("id", "game_id", "sender", "wake_at", Length("raw"))[:_WINDOW]
    by_sender: dict[str, int] = {}
    held_up, room = set(), BATCH_BYTES
    for number, game, sender, wake_at, size in rows:
        if wake_at > due_by or (game and game in held_up):
            held_up.add(game)
        elif sender in by_sender or len(by_sender) == BATCH or room <= 0:
            return list(by_sender.values()), True
        else:
            by_sender[sender] = number
            room -= size or 0
    return list(by_sender.values()), bool(by_sender) and len(rows) == _WINDOW


def _load(ids: list[int]) -> list[Inbound]:
    waiting = Inbound.objects.waiting().filter(pk__in=ids)
    return list(waiting.select_related("replies_to__player").order_by("id"))


def _count_failure(inbound: Inbound) -> None:
    row = Inbound.objects.waiting().filter(pk=inbound.pk)
    tries = 1 + sum(row.values_list("tries", flat=True))
    again = retry_time(tries) if tries < MOST_TRIES else timezone.now()
    row.update(tries=F("tries") + 1, wake_at=again)
    if tries > MOST_TRIES:  # telling its sender has failed too, so give up
        row.update(outcome=Outcome.SET_ASIDE, wake_at=None)


def _process_together(mails: list[Inbound]) -> None:
    """Acts on all of these mails in one transaction, or on none."""
    replies = [
        parse_reply(inbound)
        if inbound.tries < MOST_TRIES
        else unreadable_reply(inbound, Refusal.READER_CRASHED())
        for inbound in mails
    ]
    with atomic_without_fsync():
        game_ids = {r.inbound.game_id for r in replies if r.inbound.game_id and not r.machine}
        games = Game.load_all(game_ids, lock=True)
        for reply in replies:
            answer = _answer(reply, games)
            outcome = answer.outcome if reply.inbound.tries < MOST_TRIES else Outcome.SET_ASIDE
            # Shrink it first, because SQLite copies the whole row for every update.
            ignored = outcome in _IGNORED and not answer.send
            junk.shrink(reply.inbound, reply.content, ignored=ignored)
            row = Inbound.objects.filter(pk=reply.inbound.pk, wake_at__isnull=False)
            if not row.update(outcome=outcome, detail=one_line(answer.detail)[:1000], wake_at=None):
                raise _DoneElsewhere
            # Later replies must load afresh any game that this one may have changed. A move can
            # change only its own player's games, and anything else can change any.
            if outcome == Outcome.PLAYED:
                games = {pk: game for pk, game in games.items() if not game.seat_of(reply.player)}
            else:
                games = {}


def _answer(reply: Reply, games: dict[int, Game]) -> Answer:
    """An earlier reply of the batch may have changed the player, so they are loaded afresh."""
    if reply.machine:
        if reply.original:
            reply.player.refresh_from_db()
        bounced = bounces.act_on(reply.inbound, reply.content)
        return no_answer(Outcome.BOUNCE if bounced else Outcome.MACHINE, reply.machine)
    if game := reply.inbound.game_id:
        reply.game = games.get(game) or Game.lock(game)
    if reply.game and (seat := reply.game.seat_of(reply.player)):
        reply.player = seat.player
    elif reply.original:
        reply.player.refresh_from_db()
    if reply.suspicion and not was_typed_by_player(reply):
        return no_answer(Outcome.MACHINE, reply.suspicion)
    return handle_reply(reply)
