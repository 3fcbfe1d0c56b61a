"""Runs the jobs on Celery. A lost task costs only time, since the sweep finds the same rows."""

import logging
import queue
import threading
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from celery import bootsteps, current_app, shared_task, signals
from django.conf import settings
from django.utils import timezone

from games.play import computer
from games.replies import reply_queue
from games.workers import housekeeping, jobs
from games.workers.jobs import for_broker, surviving_outages

log = logging.getLogger(__name__)

GATHER, GATHER_IN_A_BURST = 0.02, 0.2  # seconds between tasks, so that mails share one
HEAD_START = 1  # seconds that a mail's own task has before a sweep reads the mail

_in_a_worker, _stopping = threading.Event(), threading.Event()
_starting = threading.Lock()
_sending: list[threading.Thread] = []  # started by the first task, and so after the fork


@shared_task(name="games.tasks.read_mail")
def read_mail(ids: list[int]) -> None:
    with surviving_outages():
        while reply_queue.process_batch(ids):
            send_mail()
    send_mail()


@shared_task(name="games.tasks.send_mail")
def send_mail() -> None:
    """It starts the computer's turns too, since the answers in those games wait for them."""
    _send()
    with surviving_outages():
        if _in_a_worker.is_set():
            jobs.start_thinking()
        else:
            while computer.take_a_due_turn():
                _send()


def _send() -> None:
    """In a worker, it hands the job to the process's sending thread."""
    if not _in_a_worker.is_set():
        with surviving_outages():
            jobs.sender().send_all()
        return
    with _starting:
        if not _sending:
            thread = threading.Thread(target=jobs.send_until, args=[_stopping], daemon=True)
            _sending.append(thread)
            thread.start()
    jobs.work_waiting.set()


@shared_task(name="games.tasks.sweep")
def sweep(queued_at: float | None = None) -> None:
    """Mail that came about `queued_at` or later is left to its own task, or to the next sweep."""
    due_by = datetime.fromtimestamp(queued_at - HEAD_START, UTC) if queued_at else None
    with surviving_outages():
        while reply_queue.process_batch(due_by=due_by):
            send_mail()
        housekeeping.sweep()
    send_mail()


class Sweeps(bootsteps.StartStopStep):
    """Each worker starts its own, by a monotonic timer. No beat process has to stay alive."""

    requires = ("celery.worker.consumer.tasks:Tasks",)
    _timer: Any = None

    def start(self, consumer: Any) -> None:
        seconds = settings.DUET_SWEEP.total_seconds()
        self._timer = consumer.timer.call_repeatedly(
            seconds, lambda: _send_task(sweep, timezone.now().timestamp())
        )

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
        thread.join(jobs.GRACE + 5)


def publish(wake_ups: Collection[int | None] = (None,)) -> None:
    """Does nothing without a broker: the embedded workers look every second."""
    if not settings.REDIS_URL:
        return
    ids = [number for number in wake_ups if number is not None]
    if not ids:
        _send_task(send_mail)
    for start in range(0, len(ids), reply_queue.BATCH):
        if not _send_task(read_mail, ids[start : start + reply_queue.BATCH]):
            break


def _send_task(task: Any, *arguments: object) -> bool:
    try:
        with current_app.producer_or_acquire() as producer:
            producer.connection.ensure_connection(max_retries=0)
            task.apply_async(arguments, producer=producer)
    except Exception as problem:
        log.warning("The broker did not answer, so the work waits for a sweep: %s", problem)
        return False
    return True


def relay(stopping: threading.Event) -> None:
    """Passes wake-ups to the broker: a lone one at once, and those of a burst in full batches."""
    wake_ups: list[int | None] = []
    while not stopping.wait(GATHER_IN_A_BURST if wake_ups[1:] else GATHER):
        wake_ups = []
        with suppress(queue.Empty):
            wake_ups.append(for_broker.get(timeout=1))
            while True:
                wake_ups.append(for_broker.get_nowait())
        if wake_ups:
            publish(wake_ups)
