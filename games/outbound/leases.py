"""Reserves the outbox's due mail, writes each mail once, and records how it went."""

import logging
import math
from collections.abc import Collection
from datetime import datetime, timedelta

from django.conf import settings
from django.db import DatabaseError, transaction
from django.db.models import F, Q
from django.utils import timezone, translation

from games.clock.quiet import after_quiet, read_quiet
from games.models import ComputerTurn, Kind, Outbound, Seat, Silence, Table, sql
from games.models.outbound import OutboundQuerySet
from games.outbound import emails, outbox, practice, reminders, retries
from games.outbound.carriers.failures import Blocked, Deferred, Paused, Undelivered
from games.wording import Message

log = logging.getLogger(__name__)

BATCH = 32
LEASE_SWEEPS = 8
PATIENCE = timedelta(days=5)
WAIT_FOR_COMPUTER = timedelta(seconds=90)


@transaction.atomic
def lease_due_mail() -> list[Outbound] | None:
    """Writes the due mail, and reserves it until its new `wake_at`. None if nothing was due."""
    now = timezone.now()
    due = sql.lock_due_mail(now, BATCH)
    if not due:
        return None
    tables = Table.load_all({mail.game_id for mail in due if mail.game_id and not mail.written_at})
    players = {seat.player_id: seat.player for table in tables.values() for seat in table.seats}
    leased = []
    for mail in due:
        table = tables.get(mail.game_id or 0)
        mail.player = players.get(mail.player_id) or mail.player
        if not _wanted(mail, table, vars(mail)["position_sent"]):
            finish([mail], Outbound.State.DROPPED)
        elif (allowed := _earliest(mail, now)) > now:
            _rows([mail]).update(wake_at=allowed)
        elif table and _waits_for_computer(mail, table, now):
            _rows([mail]).update(wake_at=mail.due_at + WAIT_FOR_COMPUTER)
        elif mail.written_at or _compose_and_keep(mail, table, now):
            mail.wake_at = now + LEASE_SWEEPS * settings.DUET_SWEEP
            sql.save_lease(mail)
            leased.append(mail)
    return leased


def _wanted(mail: Outbound, table: Table | None, knows_position: bool) -> bool:
    player = mail.player
    people = [player, *(seat.player for seat in table.seats)] if table else [player]
    practised = practice.is_practising(player) or any(one.practice for one in people)
    if practised and not settings.DUET_PRACTICE:
        return False
    if mail.kind == Kind.PROBE:
        return player.silence == Silence.BOUNCED
    asked_for = mail.kind in outbox.IMMEDIATE_KINDS
    silenced = not player.gets_mail and mail.to in ("", player.email)
    # Someone who has unsubscribed still gets what they ask for.
    if silenced and not (asked_for and player.silence == Silence.UNSUBSCRIBED):
        return False
    if mail.written_at or asked_for:
        return True
    if table is None:
        return bool(mail.to) or mail.question is None or mail.question.stands(None)
    if table.scene_for(player) is None:
        return mail.kind == Kind.NOTICE  # which tells them that their seat has been handed on
    if mail.kind == Kind.REMINDER:
        return mail.move_count == table.game.move_count
    return not (knows_position and mail.kind in (Kind.TURN, Kind.NEWS))


def _waits_for_computer(mail: Outbound, table: Table, now: datetime) -> bool:
    """So that one mail tells of a player's move and of the computer's reply to it."""
    if mail.written_at or not table.computer or now >= mail.due_at + WAIT_FOR_COMPUTER:
        return False
    return ComputerTurn.objects.filter(game=table.game).exists()


def _earliest(mail: Outbound, now: datetime) -> datetime:
    if settings.DUET_PRACTICE and not mail.player.practice:
        return now + settings.DUET_SWEEP  # real mail waits for a real way out
    if mail.kind == Kind.REMINDER and not mail.written_at:
        now = reminders.earliest(mail, now)
    if mail.kind in outbox.IMMEDIATE_KINDS or not mail.player.quiet:
        return now
    return after_quiet(now, mail.player.zone, read_quiet(mail.player.quiet))


def _compose_and_keep(mail: Outbound, table: Table | None, now: datetime) -> bool:
    shown = vars(mail)["last_shown"]
    seen = table.position_after(shown) if table and shown is not None else None
    if table and mail.kind in (Kind.REMINDER, Kind.NUDGE):
        mail.question = reminders.unanswered(table.game, mail.player)
    try:
        with translation.override(mail.player.reads):
            if table and mail.kind == Kind.REMINDER:
                message = reminders.message(mail, table.game)
            else:
                message = Message.from_json(mail.message)
            if table and shown != table.game.move_count:
                message = message._replace(brief=False)  # there is news
            email = emails.build(mail, message, table, seen)
    except DatabaseError:
        raise
    except Exception as problem:
        log.exception("Mail %s could not be written", mail.pk)
        record_failure(mail, Deferred(type(problem).__name__))
        return False
    if table and (seat := table.seat_of(mail.player)) and seat.unsent_talk:
        Seat.objects.filter(pk=seat.pk).update(unsent_talk=None)
    if table and (message.brief or message.shows_position(table.game.over)):
        mail.move_count = table.game.move_count
        if mail.kind == Kind.REMINDER:
            outbox.queue_all(reminders.following(mail, table.game))
    mail.to, mail.copy, mail.written_at, mail.message = email.to[0], emails.pack(email), now, None
    return True


def renew(mails: Collection[Outbound]) -> None:
    """Extends the leases that are half used, since a mail server may take minutes to answer."""
    now, lease = timezone.now(), LEASE_SWEEPS * settings.DUET_SWEEP
    if old := [mail for mail in mails if mail.wake_at and mail.wake_at < now + lease / 2]:
        _rows(old).update(wake_at=now + lease)
        for mail in old:
            mail.wake_at = now + lease


def release(mails: Collection[Outbound]) -> None:
    if mails:
        _rows(mails).update(wake_at=F("due_at"))


def finish(mails: Collection[Outbound], state: Outbound.State) -> None:
    _rows(mails).finish(state)
    links = [mail.pk for mail in mails if mail.kind == Kind.SIGN_IN]
    if links and not settings.DUET_PRACTICE:
        Outbound.objects.filter(pk__in=links).update(copy=None)  # only the link's hash is kept


def record_failure(mail: Outbound, failure: Undelivered, *, pausing: bool = False) -> bool:
    """Whether the mail will be tried again."""
    if pausing:  # it waits out the pause, behind the other mail
        _rows([mail]).update(wake_at=timezone.now())
    elif again := isinstance(failure, Paused) or (
        isinstance(failure, Deferred) and has_patience(mail)
    ):
        wait = retries.wait(mail.tries + 1)
        counts = not isinstance(failure, Paused) and _others_go(mail)
        waited = mail.waited + counts * math.ceil(wait.total_seconds())
        _rows([mail]).update(wake_at=timezone.now() + wait, waited=waited)
    else:
        finish([mail], Outbound.State.FAILED)
    note_error(mail, failure)
    return pausing or again


def has_patience(mail: Outbound) -> bool:
    """It goes by the waits that we chose, so time that passed with nothing running is not lost."""
    return mail.waited < PATIENCE.total_seconds()


def _others_go(mail: Outbound) -> bool:
    """Whether the newest mail to anybody else went out, which shows that the way out is open."""
    since = Outbound.objects.filter(
        copy__isnull=False, written_at__gte=mail.written_at or mail.due_at
    )
    others = since.exclude(player=mail.player_id).order_by("-written_at", "-id")
    return others.values_list("sent_at", flat=True).first() is not None


def note_error(mail: Outbound, failure: Undelivered) -> None:
    error, blocked = retries.reason(failure), isinstance(failure, Blocked)
    level, kind = logging.ERROR if blocked else logging.WARNING, type(failure).__name__.lower()
    log.log(level, "Mail %s was not sent (%s): %s", mail.pk, kind, error)
    Outbound.objects.filter(pk=mail.pk).update(
        tries=min(mail.tries + 1, 9999), error=error, blocked_at=timezone.now() if blocked else None
    )


def _rows(mails: Collection[Outbound]) -> OutboundQuerySet:
    """Those that are as they were leased, since a quick notice may have been recorded already."""
    same = Q(pk__in=[])
    for tries in {mail.tries for mail in mails}:
        same |= Q(pk__in=[mail.pk for mail in mails if mail.tries == tries], tries=tries)
    return Outbound.objects.filter(same, wake_at__isnull=False)
