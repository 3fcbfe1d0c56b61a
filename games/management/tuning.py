"""Settings of the interpreter, the allocator and the scheduler that suit a long-running server."""

import ctypes
import gc
import os
from contextlib import suppress

from django.conf import settings

_M_MMAP_THRESHOLD = -3  # from glibc's malloc.h


def tune_process() -> None:
    """Call it before any thread starts. Where the system lacks a knob, it is left alone."""
    gc.freeze()  # what start-up loaded is never garbage
    gc.set_threshold(20_000)
    with suppress(AttributeError, OSError):
        libc = ctypes.CDLL(None)
        # Left alone, glibc keeps the memory of the largest mail for good.
        libc.mallopt(_M_MMAP_THRESHOLD, 512 * 1024)
        if not settings.REDIS_URL:
            # Python runs one thread at a time, and handing over between cores costs a seventh.
            os.sched_setaffinity(0, {libc.sched_getcpu()})
