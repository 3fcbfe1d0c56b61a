"""The work that Celery's workers and the embedded ones both do."""

import threading
from collections.abc import Collection

from django.conf import settings
from django.utils import timezone

from games import limits
from games.accounts import signin, subscription
from games.inbound import queue
from games.models import Inbound, Outbound
from games.outbound.carriers.base import Carrier
from games.outbound.carriers.choice import open_carrier
from games.outbound.delivery import deliver_batch

PURGE_BATCH = 2000
_thread = threading.local()


def read_some(ids: Collection[int] | None = None) -> bool:
    """Reads waiting mail: that with `ids`, or else the oldest. Whether there may be more."""
    return queue.read_waiting(ids)


def send_some() -> bool:
    """Sends one batch of due mail. Whether there may be more."""
    return deliver_batch(_carrier(), on_bounce=subscription.note_bounce)


def catch_up() -> None:
    """Does everything that is due."""
    while read_some() | send_some():
        pass


def hang_up() -> None:
    """Closes this thread's way out; the next mail opens it anew."""
    if carrier := vars(_thread).pop("carrier", None):
        carrier.close()


def purge() -> None:
    """Forgets old mail's contents. The rows stay: they stop repeats and keep tokens working."""
    cutoff = timezone.now() - settings.DUET_KEEP_MAIL
    received = Inbound.objects.filter(raw__isnull=False, received_at__lt=cutoff, wake_at=None)
    Inbound.objects.filter(pk__in=received[:PURGE_BATCH]).update(raw=None, detail="")
    sent = Outbound.objects.filter(copy__isnull=False, written_at__lt=cutoff, wake_at=None)
    Outbound.objects.filter(pk__in=sent[:PURGE_BATCH]).update(copy=None)
    limits.forget_old()
    signin.forget_expired()


def _carrier() -> Carrier:
    if not hasattr(_thread, "carrier"):
        _thread.carrier = open_carrier()
    carrier: Carrier = _thread.carrier
    return carrier
