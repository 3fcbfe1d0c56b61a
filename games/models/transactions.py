"""How busy writers share the database."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from django.db import connection, transaction

_writer = threading.RLock()


def write_lock() -> AbstractContextManager[object]:
    """Queues this process's writers on SQLite, whose own way of waiting is to sleep and retry.

    An open transaction has SQLite's lock already. If it joined the queue, it would wait for a
    writer that is waiting for it.
    """
    queues = connection.vendor == "sqlite" and not connection.in_atomic_block
    return _writer if queues else nullcontext()


@contextmanager
def atomic_without_fsync() -> Iterator[None]:
    """A transaction for work that is simply done again if a power cut undoes it.

    It survives a crash of the process. Mail is sent only after a later commit that does wait for
    the disk, which flushes this one too.
    """
    sqlite = connection.vendor == "sqlite"
    outermost = not connection.in_atomic_block
    if sqlite and outermost:
        _execute("PRAGMA synchronous=NORMAL")
    try:
        with write_lock(), transaction.atomic():
            if outermost and not sqlite:
                _execute("SET LOCAL synchronous_commit TO OFF")
            yield
    finally:
        if sqlite and outermost:
            _execute("PRAGMA synchronous=FULL")


def _execute(sql: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql)
