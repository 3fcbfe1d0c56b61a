"""The limits that both listeners share: open files, and memory for large mail."""

import gc
import resource
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from django.db import DatabaseError, InterfaceError, connection
from django.db.models.functions import Length

from games.models import Inbound

T = TypeVar("T")

LARGE = 512 * 1024  # bytes
LONGEST_WAIT_FOR_READER = 3.0  # seconds

# The allocator keeps freed memory for each thread, so the same thread takes all large mail.
_large_mail_thread = ThreadPoolExecutor(1, "large")


def most_connections(usual: int) -> int:
    """`usual` suits a limit of 1,024 open files, and is scaled down for a lower limit."""
    files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return usual * files // 1024 if 0 < files < 1024 else usual


def one_large_mail_at_a_time(work: Callable[[], T]) -> Future[T]:
    """Runs `work` after the other large mails and requests, from either listener."""

    def run() -> T:
        gc.collect()  # the last one may still be held by a reference cycle
        try:
            return work()
        finally:
            connection.close()  # while it is open, it keeps a copy of the mail

    return _large_mail_thread.submit(run)


def wait_until_large_mail_is_read() -> None:
    """Mail is read in order, so without this wait a move could queue behind many large mails."""
    unread = Inbound.objects.waiting().alias(size=Length("raw")).filter(size__gt=LARGE, tries=0)
    deadline = time.monotonic() + LONGEST_WAIT_FOR_READER
    with suppress(DatabaseError, InterfaceError):  # an outage is reported when mail is stored
        while unread.exists() and time.monotonic() < deadline:
            time.sleep(0.05)
