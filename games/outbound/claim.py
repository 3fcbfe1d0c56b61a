"""Takes due mail from the outbox under a short lease, writing each mail on its first turn."""

import logging
from datetime import datetime

from django.conf import settings
from django.db import DatabaseError, transaction
from django.utils import timezone

from games.clock.quiet import after_quiet, read_quiet
from games.models import Kind, Outbound, Silence
from games.models.quick import OUTBOUND, lock_due_mail
from games.models.rows import among, fetch
from games.models.table import Table
from games.outbound import outbox, reminders, results
from games.outbound.carriers.base import Deferred
from games.outbound.message import Message
from games.outbound.post import write

log = logging.getLogger(__name__)

BATCH = 16
LEASE_SWEEPS = 8
_WRITTEN = ("to", "move_count", "copy", "written_at", "message", "wake_at", "question_id")


@transaction.atomic
def claim() -> list[Outbound] | None:
    """Mail to send before its `wake_at`, when others may take it. None if nothing was due."""
    now = timezone.now()
    due = lock_due_mail(now, BATCH)
    if not due:
        return None
    tables = Table.load_all({mail.game_id for mail in due if mail.game_id and not mail.written_at})
    told = _positions_told(due)
    claimed = []
    for mail in due:
        table = tables.get(mail.game_id or 0)
        if not _wanted(mail, table, told):
            results.finish([mail], Outbound.State.DROPPED)
        elif (allowed := _earliest(mail, now)) > now:
            Outbound.objects.filter(pk=mail.pk).update(wake_at=allowed)
        elif mail.written_at or _write(mail, table, now):
            mail.wake_at = now + LEASE_SWEEPS * settings.DUET_SWEEP
            OUTBOUND.update(mail, _WRITTEN)
            told.add((mail.player_id, mail.game_id, mail.move_count))
            claimed.append(mail)
    return claimed


Told = set[tuple[int, int | None, int | None]]  # player, game, move count


def _positions_told(due: list[Outbound]) -> Told:
    games = {mail.game_id for mail in due if mail.kind in (Kind.TURN, Kind.NEWS)}
    written = f"games_outbound WHERE game_id {among(games)} AND written_at IS NOT NULL"
    return set(fetch(f"SELECT player_id, game_id, move_count FROM {written}", *games))


def _wanted(mail: Outbound, table: Table | None, told: Told) -> bool:
    player = mail.player
    asked_for = mail.kind in outbox.PROMPT_KINDS
    silenced = player.silence and mail.to in ("", player.email)
    # Someone who has unsubscribed still gets what they ask for.
    if silenced and not (asked_for and player.silence == Silence.UNSUBSCRIBED):
        return False
    if mail.written_at or asked_for:
        return True
    if table is None:
        return mail.question is None or mail.question.stands(None)
    if table.scene_for(player) is None:
        return mail.kind == Kind.NOTICE  # which tells them that their seat has been handed on
    if mail.kind == Kind.REMINDER:
        return mail.move_count == table.game.move_count
    carried = (player.pk, table.game.pk, table.game.move_count) in told
    return not (carried and mail.kind in (Kind.TURN, Kind.NEWS))


def _earliest(mail: Outbound, now: datetime) -> datetime:
    if mail.kind in outbox.PROMPT_KINDS or not mail.player.quiet:
        return now
    return after_quiet(now, mail.player.zone, read_quiet(mail.player.quiet))


def _write(mail: Outbound, table: Table | None, now: datetime) -> bool:
    if table and mail.kind in (Kind.REMINDER, Kind.NUDGE):
        mail.question = reminders.unanswered(table.game, mail.player)
    try:
        post = write(mail, table)
    except DatabaseError:
        raise
    except Exception as problem:
        log.exception("Mail %s could not be written", mail.pk)
        results.record_failure(mail, Deferred(type(problem).__name__))
        return False
    if table and Message.from_json(mail.message).shows(table.game):
        mail.move_count = table.game.move_count
        if mail.kind == Kind.REMINDER:
            outbox.post(reminders.drafts(table.game, mail.player))
    mail.to, mail.copy, mail.written_at, mail.message = post.to, post.pack(), now, None
    return True
