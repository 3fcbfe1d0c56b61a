"""How long failed work waits, and the pause that holds all mail while none can go out."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.models import Outbound, Pause
from games.outbound.carriers.failures import Undelivered
from games.text import one_line
from games.text.redaction import redact

LONGEST_WAIT = timedelta(hours=1)
LONGEST_PAUSE = timedelta(minutes=15)


def wait(tries: int, longest: timedelta = LONGEST_WAIT) -> timedelta:
    """1, 2, 4… sweeps, after the first, second, third… failure."""
    sweeps: timedelta = settings.DUET_SWEEP * 2 ** min(tries - 1, 20)
    return min(sweeps, longest)


def retry_time(tries: int, longest: timedelta = LONGEST_WAIT) -> datetime:
    return timezone.now() + wait(tries, longest)


def reason(failure: Undelivered) -> str:
    return redact(one_line(str(failure)))[:300]


def current_pause() -> Pause | None:
    """It may have run out, and wait for a mail to show that the way is open."""
    return next(iter(Pause.objects.all()), None)


@transaction.atomic
def pause(failure: Undelivered) -> None:
    """Each pause in a row is twice as long. Failures during one do not count."""
    row, _ = Pause.objects.get_or_create(pk=1)
    if row.until <= timezone.now():
        row.failures += 1
        row.until, row.reason = retry_time(row.failures, LONGEST_PAUSE), reason(failure)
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
