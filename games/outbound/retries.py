"""What follows a failure: the wait before the next try, or a pause that holds all mail."""

import logging
import math
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.models import Outbound, Pause
from games.outbound import outbox
from games.outbound.carriers.failures import Blocked, Deferred, Paused, Undelivered
from games.text import one_line
from games.text.redaction import redact

log = logging.getLogger(__name__)

PATIENCE = timedelta(days=5)
LONGEST_WAIT = timedelta(hours=1)
LONGEST_PAUSE = timedelta(minutes=15)


def wait(tries: int, longest: timedelta = LONGEST_WAIT) -> timedelta:
    """1, 2, 4… sweeps, after the first, second, third… failure."""
    sweeps: timedelta = settings.DUET_SWEEP * 2 ** min(tries - 1, 20)
    return min(sweeps, longest)


def retry_time(tries: int, longest: timedelta = LONGEST_WAIT) -> datetime:
    return timezone.now() + wait(tries, longest)


def _reason(failure: Undelivered) -> str:
    return redact(one_line(str(failure)))[:300]


def record_failure(mail: Outbound, failure: Undelivered, *, pausing: bool = False) -> bool:
    """Sets the time of the mail's next try, or gives up on it. Whether it will be tried again."""
    row, again = outbox.unchanged([mail]), True
    if pausing:  # it waits out the pause, behind the other mail
        row.update(wake_at=timezone.now())
    elif isinstance(failure, Paused) or (isinstance(failure, Deferred) and has_patience(mail)):
        delay = wait(mail.tries + 1)
        counts = not isinstance(failure, Paused) and _other_mail_goes(mail)
        waited = mail.waited + counts * math.ceil(delay.total_seconds())
        row.update(wake_at=timezone.now() + delay, waited=waited)
    else:
        outbox.finish([mail], Outbound.State.FAILED)
        again = False
    note_error(mail, failure)
    return again


def has_patience(mail: Outbound) -> bool:
    """Only the waits between tries count, so time while the server was off uses up none."""
    return mail.waited < PATIENCE.total_seconds()


def _other_mail_goes(mail: Outbound) -> bool:
    """Whether the newest mail to anybody else went out, which shows that the way out is open."""
    since = Outbound.objects.filter(
        copy__isnull=False, written_at__gte=mail.written_at or mail.due_at
    )
    others = since.exclude(player=mail.player_id).order_by("-written_at", "-id")
    return others.values_list("sent_at", flat=True).first() is not None


def note_error(mail: Outbound, failure: Undelivered) -> None:
    error, blocked = _reason(failure), isinstance(failure, Blocked)
    level, kind = logging.ERROR if blocked else logging.WARNING, type(failure).__name__.lower()
    log.log(level, "Mail %s was not sent (%s): %s", mail.pk, kind, error)
    Outbound.objects.filter(pk=mail.pk).update(
        tries=min(mail.tries + 1, 9999), error=error, blocked_at=timezone.now() if blocked else None
    )


@transaction.atomic
def pause(failure: Undelivered) -> None:
    """Each pause in a row is twice as long. Failures during one do not count."""
    row, _ = Pause.objects.get_or_create(pk=1)
    if row.until <= timezone.now():
        row.failures += 1
        row.until, row.reason = retry_time(row.failures, LONGEST_PAUSE), _reason(failure)
        row.save()


def end_pause() -> None:
    Pause.objects.filter(until__lte=timezone.now()).delete()


def retry_now() -> None:
    """Ends the wait of mail that has been put off, since a restart may have mended the cause."""
    now = timezone.now()
    Pause.objects.update(until=now, failures=0)
    Outbound.objects.filter(wake_at__range=(now, now + LONGEST_WAIT), tries__gt=0).update(
        wake_at=now
    )
