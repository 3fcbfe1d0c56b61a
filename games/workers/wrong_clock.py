"""Frees what a clock that was fast has put off into the future."""

from datetime import timedelta

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from games.models import ComputerTurn, Game, Inbound, Kind, Outbound, Pause, Player, Tally, Topic
from games.models.transactions import atomic_without_fsync
from games.outbound import leases, reminders
from games.outbound.retries import LONGEST_PAUSE, LONGEST_WAIT
from games.teams import invitations

SKEW = timedelta(minutes=1)  # by which the clocks of two of our machines may differ


@atomic_without_fsync()
def put_right() -> None:
    """A row that was written later than now, or that waits longer than its kind can, is due."""
    now = timezone.now()
    ahead = now + SKEW
    Pause.objects.filter(until__gt=ahead + LONGEST_PAUSE).update(since=now, until=now)
    Tally.objects.filter(at__gt=ahead).update(at=now)
    unread = Inbound.objects.waiting()
    unread.filter(received_at__gt=ahead).update(received_at=now, wake_at=now)
    unread.filter(wake_at__gt=ahead + LONGEST_WAIT).update(wake_at=now)
    too_long = Q(wake_at__gt=ahead + LONGEST_WAIT) | Q(wake_at__gt=ahead, tries=0)
    ComputerTurn.objects.filter(too_long).update(wake_at=now)

    Outbound.objects.filter(copy__isnull=False, written_at__gt=ahead, wake_at=None).update(
        written_at=now
    )
    later = Outbound.objects.filter(wake_at__gt=now)
    later.filter(written_at__gt=ahead).update(written_at=now, due_at=now, wake_at=now)
    longest = max(LONGEST_WAIT, leases.LEASE_SWEEPS * settings.DUET_SWEEP)
    retrying = later.filter(written_at__isnull=False, sent_at=None, player__quiet="")
    retrying.filter(wake_at__gt=ahead + longest).update(wake_at=now)
    queued = later.filter(written_at=None).exclude(kind=Kind.REMINDER)
    for rows, delay in (
        (queued.filter(kind=Kind.NEWS), settings.DUET_NEWS_DELAY),
        (queued.filter(question__topic=Topic.RESEND), invitations.PATIENCE),
        (queued.exclude(kind=Kind.NEWS).exclude(question__topic=Topic.RESEND), timedelta()),
    ):
        rows.filter(due_at__gt=ahead + delay).update(due_at=now + delay, wake_at=now + delay)

    reminding = later.filter(kind=Kind.REMINDER, game__active_at__gt=ahead)
    found = list(reminding.values_list("game", "player"))
    Game.objects.filter(pk__in={game for game, _ in found}).update(active_at=now)
    for player in Player.objects.filter(pk__in={player for _, player in found}):
        reminders.reschedule(player)
