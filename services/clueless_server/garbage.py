"""Collects a gateway's garbage in short pauses.

Python starts a collection when enough more objects have been made than freed. A stream frees as
many as it makes, so the young generation grows to hold every stream's, and scanning those at once
stops a large gateway for half a second.
"""

import gc
import sys

YOUNG_SECONDS = 0.1
FULL_SECONDS = 10.0
# A full collection scans every stream, so it waits until the heap has grown by this factor.
GROWTH = 2

_NEVER = 2**31 - 1


class GarbageCollector:
    """It takes full collections over from Python. Run each of its methods at its own interval."""

    def __init__(self) -> None:
        gc.set_threshold(*gc.get_threshold()[:2], _NEVER)
        self._blocks = sys.getallocatedblocks()

    async def collect_young(self) -> None:
        gc.collect(1)

    async def collect_all_if_grown(self) -> None:
        blocks = sys.getallocatedblocks()
        if blocks > GROWTH * self._blocks:
            gc.collect()
            self._blocks = sys.getallocatedblocks()
        else:
            self._blocks = min(self._blocks, blocks)
