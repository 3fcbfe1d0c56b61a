"""Plain SQL for the dozen statements that every move runs.

Building a query in the ORM takes ten times as long as running it, and that was most of a move's
time. These helpers take the columns from the models and return ordinary model instances.
Everything off the path of a move uses the ORM.
"""

import json
from collections.abc import Collection, Iterable, Sequence
from datetime import UTC, datetime
from itertools import islice
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models.base import ModelState

M = TypeVar("M", bound=models.Model)
_ROWS_AT_ONCE = 50  # older SQLite takes 999 parameters


def fetch(sql: str, *parameters: object) -> list[tuple[Any, ...]]:
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        cursor.execute(sql, _adapted(connection, parameters))
        return list(cursor.fetchall())


def execute(sql: str, *parameters: object) -> int:
    """Returns the number of rows changed."""
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        cursor.execute(sql, _adapted(connection, parameters))
        return int(cursor.rowcount)


def among(values: Collection[object]) -> str:
    """The placeholders of an IN list."""
    return f"IN ({', '.join(['%s'] * len(values)) or 'NULL'})"


def locking(options: str = "") -> str:
    """Locks the selected rows. SQLite has no need: its transactions take turns."""
    row_locks = connections[DEFAULT_DB_ALIAS].features.has_select_for_update
    return f"FOR NO KEY UPDATE {options}" if row_locks else ""


def _adapted(connection: BaseDatabaseWrapper, parameters: Iterable[Any]) -> list[Any]:
    if connection.vendor != "sqlite":
        return list(parameters)
    # As Django stores times in SQLite.
    return [
        str(value.astimezone(UTC).replace(tzinfo=None)) if isinstance(value, datetime) else value
        for value in parameters
    ]


class Rows(Generic[M]):
    """One model's table. In clauses it goes by the model's name in lower case."""

    def __init__(self, model: type[M]) -> None:
        meta, fields = model._meta, model._meta.concrete_fields
        self._model, self._name = model, meta.db_table
        self._names = [field.attname for field in fields]
        self._json = {f.attname for f in fields if isinstance(f, models.JSONField)}
        self._times = [f.attname for f in fields if isinstance(f, models.DateTimeField)]
        self._makers = {
            f.attname: f.default for f in fields if callable(f.default) and f.has_default()
        }
        self._defaults = {
            f.attname: f.get_default() for f in fields if f.attname not in self._makers
        }
        self.table = f"{meta.db_table} {meta.model_name}"
        self.columns = ", ".join(f'{meta.model_name}."{name}"' for name in self._names)

    def where(self, clause: str, *parameters: object) -> list[M]:
        found = fetch(f"SELECT {self.columns} FROM {self.table} WHERE {clause}", *parameters)
        return [self.build(row) for row in found]

    def new(self, **given: object) -> M:
        """An unsaved instance. Relations are given by id."""
        values = self._defaults | {n: make() for n, make in self._makers.items() if n not in given}
        return self._instance(values | given, None)

    def build(self, row: Sequence[Any]) -> M:
        """An instance from the first of `row`'s values."""
        values = dict(zip(self._names, row, strict=False))
        for name in self._json:
            if values[name] is not None:
                values[name] = json.loads(values[name])
        for name in self._times:
            if values[name] and not values[name].tzinfo:
                values[name] = values[name].replace(tzinfo=UTC)
        return self._instance(values, DEFAULT_DB_ALIAS)

    def rest(self, row: Sequence[Any]) -> Sequence[Any]:
        """The values after this table's, in a row of a join."""
        return row[len(self._names) :]

    def insert(self, instances: Iterable[M], on_conflict: str = "") -> int:
        """Returns how many went in. The instances do not learn their ids."""
        names, remaining, inserted = self._names[1:], iter(instances), 0
        columns, one = ", ".join(f'"{name}"' for name in names), ", ".join(["%s"] * len(names))
        while chunk := list(islice(remaining, _ROWS_AT_ONCE)):
            rows = ", ".join([f"({one})"] * len(chunk))
            values = (value for instance in chunk for value in self._values(instance, names))
            sql = f"INSERT INTO {self._name} ({columns}) VALUES {rows} {on_conflict}"
            inserted += execute(sql, *values)
        return inserted

    def update(self, instance: M, names: Sequence[str], only_if: str = "TRUE") -> bool:
        changes = ", ".join(f'"{name}" = %s' for name in names)
        sql = f"UPDATE {self._name} SET {changes} WHERE id = %s AND {only_if}"
        return bool(execute(sql, *self._values(instance, names), instance.pk))

    def _instance(self, values: dict[str, Any], database: str | None) -> M:
        instance = self._model.__new__(self._model)
        instance.__dict__ = values
        instance._state = ModelState()
        instance._state.adding, instance._state.db = database is None, database
        return instance

    def _values(self, instance: M, names: Sequence[str]) -> list[Any]:
        values = vars(instance)
        return [
            json.dumps(values[n]) if n in self._json and values[n] is not None else values[n]
            for n in names
        ]
