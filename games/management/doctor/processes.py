"""Whether `duet serve`, the broker and the workers are running."""

from collections.abc import Iterator
from contextlib import closing
from http.client import HTTPConnection, HTTPException

from celery import current_app
from django.conf import settings

from games import servers
from games.inbound.store import store
from games.management.doctor.findings import Finding, cause, fault, note, ok
from games.management.doctor.probe import Probe
from games.workers import broker

TIMEOUT = 5  # seconds
_WORKER = "celery -A duet_site worker -B"


def site() -> Iterator[Finding]:
    place = servers.authority(*settings.DUET_HTTP)
    try:
        with closing(HTTPConnection(place, timeout=TIMEOUT)) as connection:
            connection.request("GET", "/healthz", headers={"Host": "localhost"})
            status = connection.getresponse().status
    except (OSError, HTTPException) as problem:
        yield fault(
            f"Nothing answers at {place}: {cause(problem)}",
            "Start `duet serve`, and run this beside it with the same settings.",
        )
        return
    if status == 200:
        yield ok(f"It answers at {place}.")
    else:
        yield fault(
            f"{place}/healthz answers {status}.",
            "Read the log of `duet serve`. If another program has that port, change DUET_HTTP.",
        )


def redis() -> Iterator[Finding]:
    if not settings.REDIS_URL:
        yield ok("None is needed: `duet serve` does the work itself.")
        return
    try:
        with current_app.connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)
    except Exception as problem:
        yield fault(
            f"Redis does not answer: {cause(problem)}",
            "Start Redis, and check REDIS_URL. Meanwhile mail is stored, and waits.",
        )
    else:
        yield ok("Redis answers.")


def worker(patience: float) -> Iterator[Finding]:
    with Probe() as probe:
        broker.publish([store(probe.raw)])
        if probe.is_read(patience):
            yield ok("It read a test mail.")
            return
    yield fault(
        f"None read a test mail within {patience:g} s.",
        f"Start one with the same settings: {_WORKER}"
        if settings.REDIS_URL
        else "Restart `duet serve` with the same DUET_DATA and DATABASE_URL, and read its log.",
    )


def schedule(patience: float) -> Iterator[Finding]:
    """A mail that no task names is found only by a sweep, which only Celery's beat starts."""
    sweep = settings.DUET_SWEEP.total_seconds()
    if sweep >= patience:
        yield note("It was not tested.", f"Use --wait {2 * sweep:.0f} to outlast DUET_SWEEP.")
        return
    with Probe() as probe:
        store(probe.raw)
        if probe.is_read(patience):
            yield ok("A sweep ran.")
            return
    yield fault(
        f"No sweep ran within {patience:g} s, so no reminders or retries are sent.",
        f"Run one of the workers with -B: {_WORKER}",
    )
