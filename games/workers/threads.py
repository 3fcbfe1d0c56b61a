"""Workers that run on a thread until they are told to stop.

One thread does all the work, because busy Python threads slow each other down. Only the talk with
mail servers happens on others.
"""

import logging
import threading
import time
from collections.abc import Callable

from django.conf import settings
from django.db import connection

from games.workers import jobs
from games.workers.jobs import surviving_outages, work_waiting

log = logging.getLogger(__name__)

POLL = 1.0  # seconds between looks for timers, and for rows that other processes wrote
GRACE = 60  # seconds that a stop waits for mail that is on its way out


def work(stopping: threading.Event) -> None:
    """All the work of a server that has no broker."""
    sweep, next_sweep = settings.DUET_SWEEP.total_seconds(), time.monotonic()
    while not stopping.is_set():
        work_waiting.clear()
        more = _attempt(jobs.process_inbound) | _attempt(jobs.play_for_computer)
        more |= _attempt(jobs.sender().step)
        if time.monotonic() >= next_sweep:
            _attempt(jobs.sweep)
            next_sweep = time.monotonic() + sweep
        if not more:
            work_waiting.wait(min(POLL, sweep))
    _finish()


def send(stopping: threading.Event) -> None:
    """The sending of a Celery process. Tasks wake it, so that none waits for a mail server."""
    poll = min(POLL, settings.DUET_SWEEP.total_seconds())
    while not stopping.is_set():
        work_waiting.clear()
        if not _attempt(jobs.sender().step) and not stopping.is_set():
            lost_the_database = connection.connection is None
            work_waiting.wait(poll if jobs.sender().is_busy or lost_the_database else None)
    _finish()


def _attempt(job: Callable[[], bool | None]) -> bool:
    try:
        with surviving_outages():
            return bool(job())
    except Exception:
        log.exception("A job failed, and will be tried again")
    return False


def _finish() -> None:
    _attempt(lambda: jobs.close_carrier(GRACE))
    connection.close()
