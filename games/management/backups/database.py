"""Saves the database as it stood at one moment, and restores it with every row or with none."""

from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from itertools import groupby
from pathlib import Path
from typing import Any

from django.contrib.auth.models import Permission
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.utils import timezone

from games.management.backups import aftermath, archive, schema
from games.management.base import migrate, migrating_alone
from games.models import Game

_FILLED_BY_MIGRATING = (ContentType._meta.db_table, Permission._meta.db_table)
_MALFORMED = (KeyError, TypeError, ValueError, ValidationError)


def save(path: Path) -> int:
    with _snapshot():
        migrations = schema.applied()
        if migrations - schema.known():
            raise CommandError(
                "The database belongs to a newer version of Duet by Mail; use that one."
            )
        tables = schema.tables(migrations)
        if Game._meta.db_table not in tables:
            raise CommandError(
                "There is no database to back up here. Check DUET_DATA or DATABASE_URL, and run"
                " the command in the folder that holds `.env`."
            )
        games = tables[Game._meta.db_table]._base_manager.count()
        header = {"made_at": str(timezone.now()), "games": games, "migrations": sorted(migrations)}
        try:
            with closing(_lines(tables)) as lines:
                archive.write(path, header, lines)
        except OSError as problem:
            raise CommandError(f"{path} cannot be written: {problem.strerror}.") from None
    return games


def _lines(tables: dict[str, schema.ModelClass]) -> Generator[archive.JsonLine, None, None]:
    for name, table in sorted(tables.items()):
        yield {"table": name, "columns": schema.columns(table)}
        yield from schema.dump(table)


@contextmanager
def _snapshot() -> Iterator[None]:
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                yield
            return
        cursor.execute("BEGIN DEFERRED")  # `atomic` would take SQLite's one write lock
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def restore(path: Path) -> dict[str, Any]:
    """Returns the backup's header. The rows go into the schema that they came from."""
    header = archive.verify(path)
    try:
        migrations = {(app, name) for app, name in header["migrations"]}
        made_at = datetime.fromisoformat(header["made_at"])
    except _MALFORMED:
        raise archive.damaged(path) from None
    if migrations - schema.known():
        raise archive.newer(path)
    with migrating_alone():
        if schema.applied() != migrations:
            _start_afresh()
            schema.build(migrations)
        _fill(schema.tables(migrations), path)
    migrate()
    aftermath.settle(made_at)
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")
    return header


def _start_afresh() -> None:
    """Drops the empty tables of another version, since a migration may have no way back."""
    present = schema.applied()
    if present - schema.known():
        raise CommandError(
            "The database belongs to another program, or to a newer version of this one."
        )
    if present:
        tables = schema.tables(present)
        with connection.constraint_checks_disabled(), transaction.atomic():
            _require_empty(tables)
            schema.drop(list(tables.values()))


def _fill(tables: dict[str, schema.ModelClass], path: Path) -> None:
    where = "the backup"
    try:
        with connection.constraint_checks_disabled(), transaction.atomic():
            _require_empty(tables)
            _execute([f"DELETE FROM {name}" for name in _FILLED_BY_MIGRATING if name in tables])
            for heading, lines in _sections(path):
                where = f"the table {heading['table']}"
                schema.load(tables[heading["table"]], heading["columns"], lines)
            where = "the backup"
            connection.check_constraints()
            _execute(connection.ops.sequence_reset_sql(no_style(), list(tables.values())))
    except (DataError, IntegrityError) as problem:
        cause = str(problem).partition("\n")[0]  # the rest may quote a row
        raise CommandError(
            f"This database refuses a row of {where}: {cause.rstrip('.')}."
        ) from None
    except _MALFORMED:
        raise archive.damaged(path) from None


def _sections(path: Path) -> Iterator[tuple[dict[str, Any], Iterator[Any]]]:
    heading: Any = {}
    for are_rows, lines in groupby(archive.read(path), lambda line: isinstance(line, list)):
        if are_rows:
            yield heading, lines
        else:
            *_, heading = lines


def _require_empty(tables: dict[str, schema.ModelClass]) -> None:
    """Refuses a database that has rows, and keeps it empty until the transaction ends."""
    if connection.vendor == "postgresql":
        _execute([f"LOCK {', '.join(map(connection.ops.quote_name, tables))}"])
    for name, table in tables.items():
        if name not in _FILLED_BY_MIGRATING and table._base_manager.exists():
            raise CommandError(
                f"The database is not empty ({name} has rows). Set DUET_DATA to a new folder, or"
                " DATABASE_URL to a new database."
            )


def _execute(statements: list[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
