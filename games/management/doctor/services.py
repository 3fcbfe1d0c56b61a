"""Whether the database, `duet serve`, the broker and the workers are running."""

import shutil
from collections.abc import Iterator
from contextlib import closing
from http.client import HTTPConnection, HTTPException

from celery import current_app
from django.conf import settings
from django.db import Error, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from games.inbound.store import store
from games.management.doctor.findings import Finding, cause, fault, note, ok
from games.management.doctor.probe import Probe
from games.management.invocation import program
from games.models import Tally
from games.text import counted, servers
from games.workers import tasks

LITTLE_ROOM = 200 * 2**20
TIMEOUT = 5  # seconds
_WORKER = "celery -A duet_site worker"


def is_new() -> bool:
    """Whether the database is there but has nothing in it, as before the first `duet serve`."""
    try:
        return not MigrationRecorder(connection).applied_migrations()
    except Error:
        return False


def check() -> Iterator[Finding]:
    sqlite = connection.vendor == "sqlite"
    folder = f"Let this user write to {settings.DUET_DATA} (DUET_DATA), and free some disk space."
    try:
        executor = MigrationExecutor(connection)
        pending = executor.migration_plan(executor.loader.graph.leaf_nodes())
    except Error as problem:
        yield fault(
            f"It cannot be opened: {cause(problem)}",
            f"{folder} If the file is damaged, restore a backup."
            if sqlite
            else "Start PostgreSQL, and check the host, user, password and name in DATABASE_URL.",
        )
        return
    if is_new():
        yield ok(f"It is new, and `{program()} serve` will set it up.")
        return
    if pending:
        yield fault(
            f"It lacks {counted(len(pending), 'migration')}.",
            "Start or restart `duet serve`, which applies them.",
        )
        return
    try:
        with transaction.atomic():
            Tally.objects.create(bucket="doctor").delete()
    except Error as problem:
        rights = "Give DATABASE_URL's user the right to write, and free some disk space."
        yield fault(f"It takes no writes: {cause(problem)}", folder if sqlite else rights)
        return
    yield ok(f"{connection.display_name} is up to date and takes writes.")
    if sqlite and (room := shutil.disk_usage(settings.DUET_DATA).free) < LITTLE_ROOM:
        yield note(f"Its disk has only {room // 2**20} MB free.", "Free some space.")


def site() -> Iterator[Finding]:
    place = servers.authority(*settings.DUET_HTTP)
    try:
        with closing(HTTPConnection(place, timeout=TIMEOUT)) as connection:
            connection.request("GET", "/healthz", headers={"Host": "localhost"})
            status = connection.getresponse().status
    except (OSError, HTTPException) as problem:
        if is_new() and isinstance(problem, ConnectionRefusedError):
            yield note("It has not been started yet.", f"Start `{program()} serve`.")
        else:
            yield fault(
                f"Nothing answers at {place}: {cause(problem)}",
                f"Start `{program()} serve`, and run this beside it with the same settings.",
            )
        return
    if status == 200 and is_new():
        yield fault(
            f"A server answers at {place}, but it has another database.",
            "Run this in its folder, with its settings. For a second server, change DUET_HTTP.",
        )
    elif status == 200:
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
        tasks.publish([store(probe.raw)])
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
    """Checks that Celery's workers sweep, with a mail that only a sweep can find."""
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
        f"Restart the workers, with the same DUET_SWEEP: {_WORKER}",
    )
