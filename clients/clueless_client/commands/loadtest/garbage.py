"""Keeps garbage collection out of a load test's latencies, and out of the server's way."""

import asyncio
import contextlib
import gc
import sys
from collections.abc import Iterator

CHECK_SECONDS = 5.0
GROWTH = 2


@contextlib.contextmanager
def no_automatic_collection() -> Iterator[None]:
    """A scan of every stream's objects would take seconds, and the streams would time out."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


async def collect_when_grown() -> None:
    """Bounds the memory of a long run. A short one never pauses for it."""
    blocks = sys.getallocatedblocks()
    while True:
        await asyncio.sleep(CHECK_SECONDS)
        if sys.getallocatedblocks() > GROWTH * blocks:
            gc.collect()
            blocks = sys.getallocatedblocks()
