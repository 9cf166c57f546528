"""Python's garbage collector, set for a process that holds thousands of games."""

import gc

# At the default of 700, collecting took a sixth of a busy gateway's time.
YOUNG_OBJECTS = 50_000


def collect_less() -> None:
    """Call once started: what exists by then lives for good, and need not be searched again."""
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)
