"""The work to be done, and the signal that there is some."""

import logging
import queue
import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import DatabaseError, InterfaceError, connection
from django.utils import timezone

from games.accounts import signin, subscription
from games.inbound import junk, reply_queue
from games.models import Inbound, Outbound, Question, Receipt
from games.outbound import backlog, limits
from games.outbound.sending import Sender
from games.play import computer
from games.teams import delivery
from games.workers import health, wrong_clock

log = logging.getLogger(__name__)

work_waiting = threading.Event()
for_broker: queue.Queue[int | None] = queue.Queue(maxsize=1000)
PURGE_BATCH = 2000
_thread = threading.local()


def wake(inbound_id: int | None = None) -> None:
    """Tells the workers of a stored mail or, without an id, of the outbox. It never blocks."""
    work_waiting.set()
    with suppress(queue.Full):  # nobody is passing these on, and the sweep will do
        for_broker.put_nowait(inbound_id)


def process_inbound(ids: Collection[int] | None = None) -> bool:
    return reply_queue.process_batch(ids)


def play_for_computer() -> bool:
    return computer.take_a_due_turn()


def sender() -> Sender:
    """This thread's."""
    if not hasattr(_thread, "sender"):
        _thread.sender = Sender(delivery.note_given_up, work_waiting)
    found: Sender = _thread.sender
    return found


def send_outbound() -> bool:
    return sender().send_all()


def close_carrier(patience: float = 0) -> None:
    """Ends this thread's sending, and closes its outgoing connections."""
    if closing := vars(_thread).pop("sender", None):
        closing.close(patience)


def sweep() -> None:
    """What is done once every DUET_SWEEP."""
    wrong_clock.put_right()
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


@contextmanager
def surviving_outages() -> Iterator[None]:
    """Drops a connection that has failed, so that the next job makes a new one."""
    try:
        yield
    except (DatabaseError, InterfaceError) as problem:
        # Only the first line: the rest may quote a row.
        log.warning("Work waits for the database: %s", str(problem).partition("\n")[0])
        connection.close()
