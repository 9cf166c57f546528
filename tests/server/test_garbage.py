import gc
import sys
import weakref

import pytest

from clueless_server.garbage import GROWTH, GarbageCollector


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
def collector():
    thresholds = gc.get_threshold()
    yield GarbageCollector()
    gc.set_threshold(*thresholds)


async def test_young_garbage_goes_at_once_and_old_garbage_when_the_heap_has_grown(
    collector, monkeypatch
):
    old, young = Cycle(), weakref.ref(Cycle())
    await collector.collect_young()
    assert young() is None
    old = weakref.ref(old)
    await collector.collect_young()
    await collector.collect_all_if_grown()
    assert old() is not None
    grown = sys.getallocatedblocks() * (GROWTH + 1)
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: grown)
    await collector.collect_all_if_grown()
    assert old() is None
