"""The workers of a server that has no broker. Each runs on a thread until it is told to stop."""

import logging
import threading
from collections.abc import Callable

from django.conf import settings
from django.db import connection

from games import jobs
from games.tasks import surviving_outages
from games.workers.waking import mail_arrived, mail_queued

log = logging.getLogger(__name__)

GLANCE = 1.0  # seconds between looks for timers, and for rows that other processes wrote


def read(stopping: threading.Event) -> None:
    def job() -> bool:
        more = jobs.read_some()
        if more:
            mail_queued.set()
        return more

    _work(job, mail_arrived, stopping)


def send(stopping: threading.Event) -> None:
    _work(jobs.send_some, mail_queued, stopping)
    jobs.hang_up()


def tidy(stopping: threading.Event) -> None:
    while not stopping.wait(settings.DUET_SWEEP.total_seconds()):
        _attempt(jobs.purge)
    connection.close()


def _work(job: Callable[[], bool], woken: threading.Event, stopping: threading.Event) -> None:
    while not stopping.is_set():
        woken.clear()
        if not _attempt(job):
            woken.wait(min(GLANCE, settings.DUET_SWEEP.total_seconds()))
    connection.close()


def _attempt(job: Callable[[], bool | None]) -> bool | None:
    try:
        with surviving_outages():
            return job()
    except Exception:
        log.exception("A job failed, and will be tried again")
    return False
