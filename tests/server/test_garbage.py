import gc
import sys
import weakref

import pytest

from clueless_server.garbage import BLOCKS_A_STREAM, GROWTH, GarbageCollector


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
def streams():
    return []


@pytest.fixture
def collector(streams):
    thresholds = gc.get_threshold()
    yield GarbageCollector(streams.__len__)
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


async def test_a_heap_that_grows_with_its_streams_is_scanned_only_once_they_have_gone(
    collector, streams, monkeypatch
):
    old = Cycle()
    await collector.collect_young()
    old, blocks = weakref.ref(old), sys.getallocatedblocks()
    streams += range(10 * blocks // BLOCKS_A_STREAM)
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: 11 * blocks)
    await collector.collect_all_if_grown()
    assert old() is not None
    streams.clear()
    await collector.collect_all_if_grown()
    assert old() is None
