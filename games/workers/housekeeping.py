"""The chores of each sweep."""

from datetime import timedelta

from django.conf import settings
from django.db.models import F, Q, Value
from django.utils import timezone

from games.accounts import signin, subscription
from games.clubs import rounds
from games.inbound import junk
from games.models import (
    ComputerTurn,
    Game,
    Inbound,
    Kind,
    Outbound,
    Pause,
    Player,
    Question,
    Receipt,
    Tally,
    Topic,
)
from games.models.transactions import atomic_without_fsync
from games.outbound import backlog, limits, reminders
from games.outbound.leasing import LEASE_SWEEPS
from games.outbound.retries import LONGEST_PAUSE, LONGEST_WAIT
from games.teams import invitations
from games.workers import health

PURGE_BATCH = 2000
SKEW = timedelta(minutes=1)  # by which the clocks of two of our machines may differ
_NOT_REMINDERS = [kind for kind in Kind if kind != Kind.REMINDER]  # an index can look these up


def sweep() -> None:
    """What is done once every DUET_SWEEP."""
    _correct_future_times()
    rounds.correct_future_times(SKEW)
    rounds.do_due_work()
    junk.forget_surplus()
    if backlog.is_read():
        subscription.probe_bounced_players()
    purge()
    if settings.DUET_PING_URL:
        health.note_sweep()


def purge() -> None:
    """Forgets old mail's contents. The rows stay: they stop repeats and keep tokens working."""
    cutoff = timezone.now() - settings.DUET_KEEP_MAIL
    received = Inbound.objects.filter(raw__isnull=False, received_at__lt=cutoff, wake_at=None)
    Inbound.objects.filter(pk__in=received[:PURGE_BATCH]).update(raw=None, detail="")
    if backlog.is_read():  # a reply that has waited for us needs what it answers
        sent = Outbound.objects.filter(copy__isnull=False, written_at__lt=cutoff, wake_at=None)
        Outbound.objects.filter(pk__in=sent[:PURGE_BATCH]).update(copy=None)
        for question in Question.objects.filter(kept_since__lt=cutoff)[: PURGE_BATCH // 10]:
            question.forget()
    Receipt.objects.filter(at__lt=timezone.now() - Receipt.LIFETIME).delete()
    junk.forget_old()
    limits.forget_old()
    signin.forget_expired()


@atomic_without_fsync()
def _correct_future_times() -> None:
    """Brings back the work that was scheduled while the clock was fast.

    That shows as a row written in the future, or one that waits longer than its kind ever does.
    """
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
    longest = max(LONGEST_WAIT, LEASE_SWEEPS * settings.DUET_SWEEP)
    begun = Outbound.objects.filter(wake_at__isnull=False, written_at__lte=ahead, sent_at=None)
    # A difference, so that the database finds these by `written_at` and passes over reminders.
    retrying = begun.alias(wait=F("wake_at") - Value(ahead)).filter(
        player__quiet="", wait__gt=longest
    )
    retrying.update(wake_at=now)
    queued = later.filter(written_at=None, kind__in=_NOT_REMINDERS)
    for rows, delay in (
        (queued.filter(kind=Kind.NEWS), settings.DUET_NEWS_DELAY),
        (queued.filter(question__topic=Topic.RESEND), invitations.PATIENCE),
        (queued.exclude(kind=Kind.NEWS).exclude(question__topic=Topic.RESEND), timedelta()),
    ):
        rows.filter(due_at__gt=ahead + delay).update(due_at=now + delay, wake_at=now + delay)

    early = Game.objects.filter(active_at__gt=ahead)
    reminding = Outbound.objects.unwritten().filter(game__in=early, kind=Kind.REMINDER)
    players = list(Player.objects.filter(pk__in=reminding.values("player")))
    early.update(active_at=now)
    for player in players:
        reminders.reschedule(player)
