"""Decides which due mail goes now, writes each mail once, and reserves it for one sender."""

import logging
from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta
from functools import cache

from django.conf import settings
from django.db import DatabaseError, transaction
from django.db.models import Exists, F, OuterRef, Q, Value
from django.db.models.lookups import IsNull
from django.utils import timezone, translation

from games.clock.quiet import after_quiet, read_quiet
from games.models import ComputerTurn, Game, Kind, Outbound, Seat, Silence
from games.models.transactions import write_lock
from games.outbound import emails, limits, outbox, overview, practice, reminders, retries
from games.outbound.carriers.failures import Deferred
from games.wording import Message

log = logging.getLogger(__name__)

BATCH = 32
LEASE_SWEEPS = 8
WAIT_FOR_COMPUTER = timedelta(seconds=90)
_NOT_FAILED = (Outbound.State.WAITING, Outbound.State.SENT)
_SET_BY_LEASING = ("to", "move_count", "copy", "question", "written_at", "message", "wake_at")

_Written = list[tuple[int, str]]  # the move count and the state of each mail that showed a position


def lease_due_mail() -> list[Outbound] | None:
    """Writes the due mail, and reserves it until its new `wake_at`. None if nothing was due."""
    with write_lock(), transaction.atomic():
        now = timezone.now()
        due = _lock_due_mail(now)
        if not due:
            return None
        leased = _prepare(due, now)
        for mail in leased:
            mail.wake_at = now + LEASE_SWEEPS * settings.DUET_SWEEP
        # The rows exist and are locked, so this only updates. It is much quicker than bulk_update.
        Outbound.objects.bulk_create(
            leased, update_conflicts=True, unique_fields=["id"], update_fields=_SET_BY_LEASING
        )
        return leased


def _lock_due_mail(now: datetime) -> list[Outbound]:
    """Each player's next mail, unless another worker has locked it."""
    due = Outbound.objects.alias(now=Value(now)).filter(~_has_mail_ahead(), wake_at__lte=now)
    return list(
        due.order_by("wake_at", "id").select_for_update(no_key=True, skip_locked=True)[:BATCH]
    )


@cache  # it is slow to build
def _has_mail_ahead() -> Exists:
    """Whether the player has another mail that must go first.

    Written mail goes first, in the order that it was written, and holds up the rest while it is
    leased or awaits one of its first retries. Unwritten mail goes by its `wake_at`.
    """
    is_unwritten = IsNull(OuterRef("written_at"), True)
    written_earlier = Q(
        Q(written_at__lt=OuterRef("written_at")) | Q(is_unwritten, written_at__isnull=False),
        Q(tries__lt=Outbound.TRIES_IN_ORDER) | Q(wake_at__lte=OuterRef("now")),
    )
    tied = Q(wake_at=OuterRef("wake_at"), pk__lt=OuterRef("pk"))
    due_earlier = Q(is_unwritten, Q(wake_at__lt=OuterRef("wake_at")) | tied, written_at=None)
    theirs = Outbound.objects.filter(player=OuterRef("player"), wake_at__isnull=False)
    return Exists(theirs.filter(written_earlier | due_earlier))


def _prepare(due: list[Outbound], now: datetime) -> list[Outbound]:
    """Drops, puts off or writes each mail. Returns those that can be sent now."""
    game_ids = {mail.game_id for mail in due if mail.game_id and not mail.written_at}
    games = Game.load_all(game_ids)
    players = {seat.player_id: seat.player for game in games.values() for seat in game.all_seats}
    positions = _positions_written(game_ids)
    ready = []
    for mail in due:
        game = games.get(mail.game_id or 0)
        mail.player = players.get(mail.player_id) or mail.player
        earlier = positions[mail.game_id, mail.player_id]
        shown = max((n for n, state in earlier if state in _NOT_FAILED), default=None)
        if not _is_wanted(mail, game, earlier):
            outbox.finish([mail], Outbound.State.DROPPED)
        elif (allowed := _earliest_time(mail, now)) > now:
            outbox.unchanged([mail]).update(wake_at=allowed)
        elif game and _waits_for_computer(mail, game, now):
            outbox.unchanged([mail]).update(wake_at=mail.due_at + WAIT_FOR_COMPUTER)
        elif not mail.written_at and (together := _to_go_with(mail, now)):
            overview.queue_in_place_of([(mail, game), *together])
        elif not mail.written_at and _is_paced(mail, game) and not limits.CLUB_MAIL.take():
            outbox.unchanged([mail]).update(wake_at=now + limits.HOUR)
        elif mail.written_at or _write(mail, game, shown, now):
            ready.append(mail)
    return ready


def _positions_written(games: set[int]) -> dict[tuple[int | None, int], _Written]:
    """By game and player."""
    found: dict[tuple[int | None, int], _Written] = defaultdict(list)
    written = Outbound.objects.filter(game__in=games, written_at__isnull=False)
    for game, player, moves, state in written.values_list("game", "player", "move_count", "state"):
        if moves is not None:
            found[game, player].append((moves, state))
    return found


def _is_wanted(mail: Outbound, game: Game | None, earlier: _Written) -> bool:
    player = mail.player
    people = [player, *(seat.player for seat in game.all_seats)] if game else [player]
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
    if game is None:
        return bool(mail.to) or mail.question is None or mail.question.stands(None)
    if game.scene_for(player) is None:
        return mail.kind == Kind.NOTICE  # which tells them that their seat has been handed on
    if mail.kind == Kind.REMINDER:
        return mail.move_count == game.move_count
    had_position = any(moves == game.move_count for moves, _ in earlier)
    return not (had_position and mail.kind in (Kind.TURN, Kind.NEWS))


def _to_go_with(mail: Outbound, now: datetime) -> list[tuple[Outbound, Game | None]]:
    """The player's other mail for which one overview will do, together with this one."""
    others = overview.companions_of(mail, now)
    if not others:
        return []
    games = Game.load_all({other.game_id for other in others if other.game_id})
    positions, wanted = _positions_written(set(games)), []
    for other in others:
        about, other.player = games.get(other.game_id or 0), mail.player
        if _is_wanted(other, about, positions[other.game_id, mail.player_id]):
            wanted.append((other, about))
    return wanted


def _is_paced(mail: Outbound, game: Game | None) -> bool:
    """A club's deal and its report wait for room in the day. Moves and answers never do."""
    is_a_deal = game is not None and game.round_id is not None and game.move_count == 0
    return mail.kind == Kind.REPORT or (is_a_deal and mail.kind in (Kind.TURN, Kind.REMINDER))


def _waits_for_computer(mail: Outbound, game: Game, now: datetime) -> bool:
    """So that one mail tells of a player's move and of the computer's reply to it."""
    if mail.written_at or not game.computer or now >= mail.due_at + WAIT_FOR_COMPUTER:
        return False
    return ComputerTurn.objects.filter(game=game).exists()


def _earliest_time(mail: Outbound, now: datetime) -> datetime:
    if settings.DUET_PRACTICE and not mail.player.practice:
        return now + settings.DUET_SWEEP  # real mail waits for a real way out
    if mail.kind == Kind.REMINDER and not mail.written_at:
        now = reminders.earliest(mail, now)
    if overview.waits_for_digest(mail):
        now = max(now, overview.morning_after(mail.due_at, mail.player))
    if mail.kind in outbox.IMMEDIATE_KINDS or not mail.player.quiet:
        return now
    return after_quiet(now, mail.player.zone, read_quiet(mail.player.quiet))


def _write(mail: Outbound, game: Game | None, shown: int | None, now: datetime) -> bool:
    """Composes the mail, and puts its copy on the row. Whether that worked.

    `shown` is the number of moves in the last position that its player was sent.
    """
    last_position = game.position_after(shown) if game and shown is not None else None
    if game and mail.kind in (Kind.REMINDER, Kind.NUDGE):
        mail.question = reminders.unanswered(game, mail.player)
    try:
        with translation.override(mail.player.effective_language):
            if game and mail.kind == Kind.REMINDER:
                message = reminders.message(mail, game)
            else:
                message = Message.from_json(mail.message)
            if game and shown != game.move_count:
                message = message._replace(brief=False)  # there is news
            email = emails.build(mail, message, game, last_position)
    except DatabaseError:
        raise
    except Exception as problem:
        log.exception("Mail %s could not be written", mail.pk)
        retries.record_failure(mail, Deferred(type(problem).__name__))
        return False
    if game and (seat := game.seat_of(mail.player)) and seat.unsent_talk:
        Seat.objects.filter(pk=seat.pk).update(unsent_talk=None)
    if game and (message.brief or message.shows_position(game.over)):
        mail.move_count = game.move_count
        if mail.kind == Kind.REMINDER:
            outbox.queue_all(reminders.following(mail, game))
    mail.to, mail.copy, mail.written_at, mail.message = email.to[0], emails.pack(email), now, None
    return True


def renew(mails: Collection[Outbound]) -> None:
    """Extends the leases that are half used, since a mail server may take minutes to answer."""
    now, lease = timezone.now(), LEASE_SWEEPS * settings.DUET_SWEEP
    if old := [mail for mail in mails if mail.wake_at and mail.wake_at < now + lease / 2]:
        outbox.unchanged(old).update(wake_at=now + lease)
        for mail in old:
            mail.wake_at = now + lease


def release(mails: Collection[Outbound]) -> None:
    if mails:
        outbox.unchanged(mails).update(wake_at=F("due_at"))
