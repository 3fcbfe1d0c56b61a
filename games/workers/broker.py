"""Passes wake-ups to Celery from a thread of its own, so that a frozen Redis delays no reply."""

import logging
import queue
import threading
from collections.abc import Collection
from contextlib import suppress

from celery import current_app
from django.conf import settings

from games import tasks
from games.workers.waking import for_broker

log = logging.getLogger(__name__)

GATHER = 0.02  # seconds between tasks, so that a burst of mail shares one


def publish(wake_ups: Collection[int | None] = (None,)) -> None:
    """Does nothing without a broker: the embedded workers look every second."""
    if not settings.REDIS_URL:
        return
    ids = [number for number in wake_ups if number is not None]
    try:
        with current_app.producer_or_acquire() as producer:
            producer.connection.ensure_connection(max_retries=0)
            if ids:
                tasks.read_mail.apply_async((ids,), producer=producer)
            else:
                tasks.send_mail.apply_async(producer=producer)
    except Exception as problem:
        log.warning("The broker did not answer, so the work waits for a sweep: %s", problem)


def relay(stopping: threading.Event) -> None:
    while not stopping.wait(GATHER):
        wake_ups = []
        with suppress(queue.Empty):
            wake_ups.append(for_broker.get(timeout=1))
            while True:
                wake_ups.append(for_broker.get_nowait())
        if wake_ups:
            publish(wake_ups)
