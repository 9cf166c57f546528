"""How the server's processes share a machine. docs/performance.md has their effect."""

import gc
import os
import sys
from contextlib import suppress

import psutil

# At the default of 700, collecting garbage takes a sixth of a busy gateway's time. The middle
# generation is kept small, because scanning half a million objects stops a gateway for a second.
YOUNG_OBJECTS = 50_000
YOUNG_COLLECTIONS = 1
MIDDLE_COLLECTIONS = 250


def tune_for_throughput() -> None:
    """Call this after start-up, so that the garbage collector skips what start-up created."""
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS, YOUNG_COLLECTIONS, MIDDLE_COLLECTIONS)
    if sys.platform == "linux":
        # gRPC and Ray hand each message to another thread. Under SCHED_BATCH that thread does
        # not preempt a running one, so on a busy machine it handles many messages at a time.
        for thread in psutil.Process().threads():
            with suppress(OSError):
                os.sched_setscheduler(thread.id, os.SCHED_BATCH, os.sched_param(0))


def lower_priority() -> None:
    """Lets any other work interrupt the calling thread at once."""
    os.nice(19)
    if sys.platform == "linux":
        # A SCHED_BATCH thread preempts a SCHED_IDLE thread, but not one that is only niced.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
