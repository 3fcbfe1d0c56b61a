"""Tells the workers that rows have been committed. It never blocks and never fails."""

import queue
import threading
from contextlib import suppress

work_waiting = threading.Event()
for_broker: queue.Queue[int | None] = queue.Queue(maxsize=1000)


def wake(inbound_id: int | None = None) -> None:
    """For a mail that has been stored; without an id, for the outbox."""
    work_waiting.set()
    with suppress(queue.Full):  # nobody is passing these on, and the sweep will do
        for_broker.put_nowait(inbound_id)
