"""Whether mail is moving."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db.models import Count, Min, QuerySet
from django.utils import timezone

from games.models import Inbound, MailboxCursor, Outbound, Pause, Tally
from games.outbound.retries import LONGEST_WAIT

PATIENCE_SWEEPS = 20  # twice as long as a dead worker's mail can take
LEAST_PATIENCE = timedelta(minutes=1)
BLOCKS_SHOWN_FOR = timedelta(days=1)
STUCK_AFTER = timedelta(hours=1)


class Gauge(NamedTuple):
    ok: bool
    late: int  # how many
    seconds: int | None  # for how long, at most


def gauges() -> dict[str, Gauge]:
    cutoff = timezone.now() - max(PATIENCE_SWEEPS * settings.DUET_SWEEP, LEAST_PATIENCE)
    unread = Inbound.objects.filter(wake_at__isnull=False, received_at__lt=cutoff)
    # `due_at` counts too, because answers have a fixed `wake_at` in the past.
    untried = Outbound.objects.filter(wake_at__lt=cutoff, due_at__lt=cutoff)
    if pause := Pause.current():  # which holds all mail, but a worker should have tried it since
        untried = untried if pause.until < cutoff else untried.none()
    found = {
        "unread": _gauge(unread, "received_at"),
        "unsent": _gauge(untried.exclude(written_at__gte=cutoff), "due_at"),
        "failing": _failing(cutoff, pause),
        "blocked": _gauge(blocked(), "blocked_at"),
    }
    if settings.IMAP_URL:
        cursors = MailboxCursor.objects.filter(account=settings.IMAP_URL.account)
        inbox = cursors.filter(folder="INBOX").first()
        full = inbox is not None and inbox.full
        found |= {"mailbox": _mailbox(inbox, cutoff), "room": Gauge(not full, int(full), None)}
    return found


def retrying() -> QuerySet[Outbound]:
    """Mail that has failed and will be tried again. The time bound keeps timers out of the scan."""
    horizon = timezone.now() + max(LONGEST_WAIT, PATIENCE_SWEEPS * settings.DUET_SWEEP)
    return Outbound.objects.filter(wake_at__lte=horizon, tries__gt=0)


def blocked() -> QuerySet[Outbound]:
    """Mail that was lately refused as spam, by policy or for failing SPF, DKIM or DMARC."""
    return Outbound.objects.filter(blocked_at__gt=timezone.now() - BLOCKS_SHOWN_FOR)


def _failing(cutoff: datetime, pause: Pause | None) -> Gauge:
    """The route is at fault if it is paused, or if several people's mail fails and none goes."""
    # Filtered here, or the database might prefer to walk the index of all kept mail.
    rows = retrying().values_list("written_at", "player_id")
    late = [(at, player) for at, player in rows if at and at < cutoff]
    if not late:
        return Gauge(True, 0, None)
    oldest = min(at for at, _ in late)
    sent_since = Outbound.objects.filter(
        copy__isnull=False, written_at__gte=oldest, state=Outbound.State.SENT
    )
    down = pause is not None or (
        len({player for _, player in late}) > 1 and not sent_since.exists()
    )
    return Gauge(not down, len(late), _age(oldest))


def _mailbox(inbox: MailboxCursor | None, cutoff: datetime) -> Gauge:
    ok = inbox is not None and inbox.checked_at >= cutoff
    return Gauge(ok, int(not ok), _age(inbox.checked_at if inbox else None))


def _gauge(late: QuerySet[Inbound] | QuerySet[Outbound], since: str) -> Gauge:
    found = late.aggregate(count=Count("id"), oldest=Min(since))
    return Gauge(not found["count"], found["count"], _age(found["oldest"]))


def _age(moment: datetime | None) -> int | None:
    return int((timezone.now() - moment).total_seconds()) if moment else None


def stuck() -> list[str]:
    """The gauges that have failed for an hour, or for a time that is not known."""
    failing = {name: gauge.seconds for name, gauge in gauges().items() if not gauge.ok}
    hour = STUCK_AFTER.total_seconds()
    return [name for name, seconds in failing.items() if seconds is None or seconds >= hour]


def note_sweep() -> None:
    if not Tally.objects.filter(bucket="sweep").update(at=timezone.now()):
        Tally.objects.create(bucket="sweep")


def latest_sweep() -> datetime | None:
    return Tally.objects.filter(bucket="sweep").values_list("at", flat=True).first()
