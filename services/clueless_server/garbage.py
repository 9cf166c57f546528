"""Collects a gateway's garbage in short pauses.

Python starts a collection when enough more objects have been made than freed. A stream frees as
many as it makes, so the young generation grows to hold every stream's, and scanning those at once
stops a large gateway for half a second.
"""

import gc
import sys
from collections.abc import Callable

YOUNG_SECONDS = 0.1
FULL_SECONDS = 10.0
# A full collection scans every stream, so it waits until the heap has grown by this factor beyond
# what the open streams account for.
GROWTH = 2
# This is about how many of Python's memory blocks an open stream takes.
BLOCKS_A_STREAM = 100

_NEVER = 2**31 - 1


class GarbageCollector:
    """It takes full collections over from Python. Run each of its methods at its own interval."""

    def __init__(self, count_streams: Callable[[], int]) -> None:
        gc.set_threshold(*gc.get_threshold()[:2], _NEVER)
        self._count_streams = count_streams
        self._first_blocks = self._other_blocks = sys.getallocatedblocks()

    async def collect_young(self) -> None:
        gc.collect(1)

    async def collect_all_if_grown(self) -> None:
        if sys.getallocatedblocks() > GROWTH * (self._other_blocks + self._streams_blocks()):
            gc.collect()
            self._other_blocks = sys.getallocatedblocks()
        others = max(sys.getallocatedblocks() - self._streams_blocks(), self._first_blocks)
        self._other_blocks = min(self._other_blocks, others)

    def _streams_blocks(self) -> int:
        return self._count_streams() * BLOCKS_A_STREAM
