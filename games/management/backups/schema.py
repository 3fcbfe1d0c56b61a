"""The tables as they were at a given set of migrations, whatever the models say today."""

from collections.abc import Set

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

Migrations = Set[tuple[str, str]]  # app and name
Table = type[Model]


def applied() -> Migrations:
    return set(MigrationRecorder(connection).applied_migrations())


def known() -> Migrations:
    return set(MigrationLoader(None).graph.nodes)


def tables(migrations: Migrations) -> dict[str, Table]:
    """By name, those of many-to-many fields included."""
    state = MigrationLoader(None).project_state(sorted(migrations))
    models = state.apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if not model._meta.proxy}


def drop(doomed: list[Table]) -> None:
    """Call it inside a transaction, and with constraint checks off."""
    with connection.schema_editor() as editor:
        for table in doomed:
            if not table._meta.auto_created:
                editor.delete_model(table)
    MigrationRecorder(connection).flush()


def build(migrations: Migrations) -> None:
    """Takes a database without tables to exactly these migrations."""
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    latest = [key for key in sorted(migrations) if not graph.node_map[key].children & migrations]
    executor.migrate(latest)
