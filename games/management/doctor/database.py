"""Whether the database can be reached, is up to date and takes writes."""

import shutil
from collections.abc import Iterator

from django.conf import settings
from django.db import Error, connection, transaction
from django.db.migrations.executor import MigrationExecutor

from games.management.doctor.findings import Finding, cause, fault, note, ok
from games.models import Tally
from games.text import counted

LITTLE_ROOM = 200 * 2**20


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
