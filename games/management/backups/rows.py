"""A table's rows as JSON arrays that mean the same in every database."""

from base64 import b64decode, b64encode
from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.db import connections
from django.db.models import BinaryField, Field, JSONField

from games.management.backups.schema import Table

_BATCH = 100  # rows at a time; each may hold a whole mail


def columns(table: Table) -> list[str]:
    return [str(field.column) for field in table._meta.concrete_fields]


def dump(table: Table) -> Iterator[list[Any]]:
    fields = table._meta.concrete_fields
    rows = table._base_manager.order_by("pk").values_list(*(field.attname for field in fields))
    for row in rows.iterator(_BATCH):
        yield list(map(_encode, row))


def load(table: Table, names: list[str], rows: Iterator[list[Any]]) -> None:
    """In plain SQL, so that no default or automatic time replaces a value."""
    database = connections["default"]
    by_column = {field.column: field for field in table._meta.concrete_fields}
    fields, quote = [by_column[name] for name in names], database.ops.quote_name
    target = f"{quote(table._meta.db_table)} ({', '.join(map(quote, names))})"

    def prepared(row: list[Any]) -> list[Any]:
        pairs = zip(fields, row, strict=True)
        return [field.get_db_prep_save(_decode(field, value), database) for field, value in pairs]

    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            with database.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(prepared(row))
        else:
            insert = f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(names))})"
            while batch := list(map(prepared, islice(rows, _BATCH))):
                cursor.executemany(insert, batch)


def _encode(value: Any) -> Any:
    if value is None or isinstance(value, int | str | float | list | dict):
        return value
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def _decode(field: "Field[Any, Any]", value: Any) -> Any:
    if not isinstance(value, str) or isinstance(field, JSONField):
        return value
    return b64decode(value) if isinstance(field, BinaryField) else field.to_python(value)
