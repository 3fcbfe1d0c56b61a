"""Runs the jobs on Celery. A lost task costs only time, since the sweep finds the same rows."""

import logging
import queue
import threading
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from celery import bootsteps, current_app, shared_task, signals
from django.conf import settings

from games.workers import jobs, threads
from games.workers.jobs import for_broker, surviving_outages

log = logging.getLogger(__name__)

GATHER = 0.02  # seconds between tasks, so that a burst of mail shares one

_in_a_worker, _stopping = threading.Event(), threading.Event()
_starting = threading.Lock()
_sending: list[threading.Thread] = []  # started by the first task, and so after the fork


@shared_task(name="games.tasks.read_mail")
def read_mail(ids: list[int]) -> None:
    with surviving_outages():
        while jobs.process_inbound(ids):
            send_mail()
    send_mail()


@shared_task(name="games.tasks.send_mail")
def send_mail() -> None:
    """It takes the computer's turns too, since the answers in those games wait for them."""
    _send()
    with surviving_outages():
        while jobs.play_for_computer():
            _send()


def _send() -> None:
    """In a worker, it hands the job to the process's sending thread."""
    if not _in_a_worker.is_set():
        with surviving_outages():
            jobs.send_outbound()
        return
    with _starting:
        if not _sending:
            _sending.append(threading.Thread(target=threads.send, args=[_stopping], daemon=True))
            _sending[0].start()
    jobs.work_waiting.set()


@shared_task(name="games.tasks.sweep")
def sweep() -> None:
    with surviving_outages():
        while jobs.process_inbound():
            send_mail()
        jobs.sweep()
    send_mail()


class Sweeps(bootsteps.StartStopStep):
    """Each worker starts its own, by a monotonic timer. No beat process has to stay alive."""

    requires = ("celery.worker.consumer.tasks:Tasks",)
    _timer: Any = None

    def start(self, consumer: Any) -> None:
        seconds = settings.DUET_SWEEP.total_seconds()
        self._timer = consumer.timer.call_repeatedly(seconds, _send_task, (sweep,))

    def stop(self, consumer: Any) -> None:
        if self._timer:
            self._timer.cancel()

    shutdown = stop


current_app.steps["consumer"].add(Sweeps)


@signals.worker_init.connect
def _note_worker(**_: object) -> None:
    _in_a_worker.set()


@signals.worker_process_shutdown.connect
@signals.worker_shutdown.connect
def _stop_sending(**_: object) -> None:
    _stopping.set()
    jobs.work_waiting.set()
    for thread in _sending:
        thread.join(threads.GRACE + 5)


def publish(wake_ups: Collection[int | None] = (None,)) -> None:
    """Does nothing without a broker: the embedded workers look every second."""
    if not settings.REDIS_URL:
        return
    ids = [number for number in wake_ups if number is not None]
    if ids:
        _send_task(read_mail, ids)
    else:
        _send_task(send_mail)


def _send_task(task: Any, *arguments: object) -> None:
    try:
        with current_app.producer_or_acquire() as producer:
            producer.connection.ensure_connection(max_retries=0)
            task.apply_async(arguments, producer=producer)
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
