"""A table's rows as JSON arrays that mean the same in every database."""

from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from typing import Any

from django.db import connections
from django.db.models import BinaryField, Field, JSONField

from games.management.backups.schema import Table

_FETCHED = 100  # rows at a time; each may hold a whole mail
_MOST_ROWS, _MOST_BYTES = 1000, 4 * 2**20  # in one batch of inserts


def columns(table: Table) -> list[str]:
    return [str(field.column) for field in table._meta.concrete_fields]


def dump(table: Table) -> Iterator[list[Any]]:
    fields = table._meta.concrete_fields
    rows = table._base_manager.order_by("pk").values_list(*(field.attname for field in fields))
    for row in rows.iterator(_FETCHED):
        yield list(map(_encode, row))


def load(table: Table, names: list[str], rows: Iterable[list[Any]]) -> None:
    """In plain SQL, so that no default or automatic time replaces a value."""
    database = connections["default"]
    by_column = {field.column: field for field in table._meta.concrete_fields}
    fields, quote = [by_column[name] for name in names], database.ops.quote_name
    insert = (
        f"INSERT INTO {quote(table._meta.db_table)} ({', '.join(map(quote, names))})"
        f" VALUES ({', '.join(['%s'] * len(names))})"
    )

    def prepared(row: list[Any]) -> list[Any]:
        pairs = zip(fields, row, strict=True)
        return [field.get_db_prep_save(_decode(field, value), database) for field, value in pairs]

    with database.cursor() as cursor:
        for batch in _batches(rows):
            cursor.executemany(insert, list(map(prepared, batch)))


def _encode(value: Any) -> Any:
    if value is None or isinstance(value, int | str | float | list | dict):
        return value
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def _decode(field: "Field[Any, Any]", value: Any) -> Any:
    if not isinstance(value, str) or isinstance(field, JSONField):
        return value
    return b64decode(value) if isinstance(field, BinaryField) else field.to_python(value)


def _batches(rows: Iterable[list[Any]]) -> Iterator[list[list[Any]]]:
    batch, size = [], 0
    for row in rows:
        batch.append(row)
        size += sum(len(value) for value in row if isinstance(value, str))
        if len(batch) >= _MOST_ROWS or size >= _MOST_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
