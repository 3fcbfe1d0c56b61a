"""Celery's tasks. A lost one costs only time, since the sweep finds the same rows."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from celery import shared_task
from django.conf import settings
from django.db import DatabaseError, InterfaceError, connection

from games import jobs

log = logging.getLogger(__name__)

LONGEST_RUN = 2.0  # seconds; then a task queues its successor, so that replies get their turn


@shared_task
def read_mail(ids: list[int]) -> None:
    with surviving_outages():
        jobs.read_some(ids)
    send_mail()


@shared_task
def send_mail() -> None:
    deadline = time.monotonic() + LONGEST_RUN
    with surviving_outages():
        while jobs.send_some():
            if time.monotonic() > deadline:
                send_mail.apply_async(expires=settings.DUET_SWEEP.total_seconds())
                return


@shared_task
def sweep() -> None:
    with surviving_outages():
        while jobs.read_some():
            jobs.send_some()
        jobs.purge()
    send_mail()


@contextmanager
def surviving_outages() -> Iterator[None]:
    """Drops a connection that has failed, so that the next job makes a new one."""
    try:
        yield
    except (DatabaseError, InterfaceError) as problem:
        # Only the first line: the rest may quote a row.
        log.warning("Work waits for the database: %s", str(problem).partition("\n")[0])
        connection.close()
