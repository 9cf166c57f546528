"""How the server's processes share a machine. docs/performance.md has their effect."""

import gc
import os
import sys
from contextlib import suppress

import psutil

# At the default of 700, collecting took a sixth of a busy gateway's time.
YOUNG_OBJECTS = 50_000


def favour_throughput() -> None:
    """Call once started: what exists by then lives for good, and need not be searched again."""
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)
    if sys.platform == "linux":
        # gRPC and Ray hand each message to another thread. Under this policy a woken thread
        # takes a free core at once, but otherwise waits, and then finds many messages.
        for thread in psutil.Process().threads():
            with suppress(OSError):
                os.sched_setscheduler(thread.id, os.SCHED_BATCH, os.sched_param(0))


def give_way() -> None:
    """Lets any other work interrupt the calling thread at once."""
    os.nice(19)
    if sys.platform == "linux":
        # A batch thread that wakes does not interrupt a nice one, but does an idle one.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
