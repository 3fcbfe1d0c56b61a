"""The loops that do the work on a thread, and the signal that wakes them.

One thread does all the work, because busy Python threads slow each other down. Only the talk with
mail servers and the computer's thinking happen on others, so that no mail waits for them.
"""

import logging
import queue
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import DatabaseError, InterfaceError, connection

from games.outbound.sending import Sender
from games.play import computer
from games.replies import reply_queue
from games.teams import delivery
from games.workers import housekeeping

log = logging.getLogger(__name__)

POLL = 1.0  # seconds between looks for timers, and for rows that other processes wrote
GRACE = 60  # seconds that a stop waits for mail that is on its way out
THINKING_GRACE = 3  # and for the computer's turn

work_waiting = threading.Event()
for_broker: queue.Queue[int | None] = queue.Queue(maxsize=1000)
_thread = threading.local()
_thinking = threading.Lock()


def wake(inbound_id: int | None = None) -> None:
    """Tells the workers of a stored mail or, without an id, of the outbox. It never blocks."""
    work_waiting.set()
    with suppress(queue.Full):  # nobody is passing these on, and the sweep will do
        for_broker.put_nowait(inbound_id)


def work_until(stopping: threading.Event) -> None:
    """All the work of a server that has no broker."""
    sweep, next_sweep = settings.DUET_SWEEP.total_seconds(), time.monotonic()
    while not stopping.is_set():
        work_waiting.clear()
        more = _attempt(reply_queue.process_batch)
        _attempt(start_thinking)
        more |= _attempt(sender().step)
        if time.monotonic() >= next_sweep:
            _attempt(housekeeping.sweep)
            next_sweep = time.monotonic() + sweep
        if not more:
            work_waiting.wait(min(POLL, sweep))
    _shut_down()


def send_until(stopping: threading.Event) -> None:
    """The sending of a Celery process. Tasks only wake it, so that none waits for a mail server."""
    poll = min(POLL, settings.DUET_SWEEP.total_seconds())
    while not stopping.is_set():
        work_waiting.clear()
        if not _attempt(sender().step) and not stopping.is_set():
            lost_the_database = connection.connection is None
            work_waiting.wait(poll if sender().is_busy or lost_the_database else None)
    _shut_down()


def start_thinking() -> None:
    """Takes the computer's due turns on a thread of their own, unless one is at it already."""
    if computer.has_a_due_turn() and not _thinking.locked():
        threading.Thread(target=_think, daemon=True).start()


def _think() -> None:
    if not _thinking.acquire(blocking=False):
        return
    has_moved = False
    try:
        while _attempt(computer.take_a_due_turn):
            has_moved = True
            work_waiting.set()
    finally:
        _thinking.release()
    if has_moved:  # a turn that fell due just now found the lock taken
        _attempt(start_thinking)
    connection.close()


def sender() -> Sender:
    """This thread's sender, which is made on first use."""
    if not hasattr(_thread, "sender"):
        _thread.sender = Sender(delivery.note_given_up, work_waiting)
    found: Sender = _thread.sender
    return found


def close_sender(patience: float = 0) -> None:
    """Ends this thread's sending, and closes its outgoing connections."""
    if closing := vars(_thread).pop("sender", None):
        closing.close(patience)


@contextmanager
def surviving_outages() -> Iterator[None]:
    """Drops a connection that has failed, so that the next job makes a new one."""
    try:
        yield
    except (DatabaseError, InterfaceError) as problem:
        # Only the first line: the rest may quote a row.
        log.warning("Work waits for the database: %s", str(problem).partition("\n")[0])
        connection.close()


def _attempt(job: Callable[[], bool | None]) -> bool:
    try:
        with surviving_outages():
            return bool(job())
    except Exception:
        log.exception("A job failed, and will be tried again")
    return False


def _shut_down() -> None:
    if _thinking.acquire(timeout=THINKING_GRACE):
        _thinking.release()
    _attempt(lambda: close_sender(GRACE))
    connection.close()
