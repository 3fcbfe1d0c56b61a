"""Writes the database as it stood at one moment, without holding up the server."""

from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.db import connection, transaction
from django.utils import timezone

from games.management.backups import archive, rows, schema
from games.refusal import Refused


def save(path: Path) -> int:
    """Returns the number of games saved."""
    with _snapshot():
        migrations = schema.applied()
        if migrations - schema.known():
            raise Refused("The database belongs to a newer version of Duet by Mail; use that one.")
        tables = schema.tables(migrations)
        if "games_game" not in tables:
            raise Refused(
                "There is no database to back up here. Check DUET_DATA or DATABASE_URL, and run"
                " the command in the folder that holds `.env`."
            )
        games = tables["games_game"]._base_manager.count()
        header = {"made_at": str(timezone.now()), "games": games, "migrations": sorted(migrations)}
        try:
            with closing(_lines(tables)) as lines:
                archive.write(path, header, lines)
        except OSError as problem:
            raise Refused(f"{path} cannot be written: {problem.strerror}.") from None
    return games


def _lines(tables: dict[str, schema.Table]) -> Generator[archive.Line, None, None]:
    for name, table in sorted(tables.items()):
        yield {"table": name, "columns": rows.columns(table)}
        yield from rows.dump(table)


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
