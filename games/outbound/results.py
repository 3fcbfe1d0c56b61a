"""Records how sending went, and when to try again."""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.models import Kind, Outbound
from games.models.rows import among, execute
from games.outbound.carriers.base import Deferred, Paused, Undelivered
from games.redaction import redact
from games.text import one_line

log = logging.getLogger(__name__)

PATIENCE = timedelta(days=5)
LONGEST_WAIT = timedelta(hours=1)


def retry_time(tries: int) -> datetime:
    """1, 2, 4… sweeps from now, after the first, second, third… failure."""
    wait: timedelta = settings.DUET_SWEEP * 2 ** min(tries - 1, 16)
    return timezone.now() + min(wait, LONGEST_WAIT)


def finish(mails: Sequence[Outbound], state: Outbound.State) -> None:
    ids = [mail.pk for mail in mails]
    # Only those still waiting, since a quick bounce may have been recorded already.
    changes = "UPDATE games_outbound SET state = %s, wake_at = NULL, message = NULL"
    execute(f"{changes} WHERE id {among(ids)} AND wake_at IS NOT NULL", state, *ids)
    links = [mail.pk for mail in mails if mail.kind == Kind.SIGN_IN]
    if links and not settings.DUET_PRACTICE:
        Outbound.objects.filter(pk__in=links).update(copy=None)  # only the link's hash is kept


def record_failure(mail: Outbound, failure: Undelivered) -> None:
    error = redact(one_line(str(failure)))[:300]
    log.warning("Mail %s was not sent (%s): %s", mail.pk, type(failure).__name__.lower(), error)
    patient = timezone.now() - (mail.written_at or mail.due_at) < PATIENCE
    if isinstance(failure, Paused) or (isinstance(failure, Deferred) and patient):
        _leased([mail]).update(wake_at=retry_time(mail.tries + 1))
    else:
        finish([mail], Outbound.State.FAILED)
    Outbound.objects.filter(pk=mail.pk).update(tries=min(mail.tries + 1, 9999), error=error)


def release(mails: Sequence[Outbound]) -> None:
    """Gives back mail that was claimed but not tried."""
    if mails:
        _leased(mails).update(wake_at=F("due_at"))


def pause_all(tries: int) -> None:
    """While no mail can go out, the rest waits too, so that a bad login is not hammered."""
    Outbound.objects.filter(wake_at__lte=timezone.now()).update(wake_at=retry_time(tries))


def retry_now() -> None:
    """Ends the wait of mail that has been put off, since a restart may have mended the cause."""
    now = timezone.now()
    put_off = Outbound.objects.filter(wake_at__range=(now, now + LONGEST_WAIT), due_at__lte=now)
    put_off.filter(Q(tries__gt=0) | Q(written_at=None)).update(wake_at=now)


def _leased(mails: Sequence[Outbound]) -> QuerySet[Outbound]:
    """Those of one batch that no other worker has claimed since."""
    return Outbound.objects.filter(pk__in=[mail.pk for mail in mails], wake_at=mails[0].wake_at)
