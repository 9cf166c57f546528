import asyncio

import pytest

from clueless_server.batching import Batcher
from support.waiting import until


class Callee:
    """Each call waits until the test answers it."""

    def __init__(self):
        self.batches = []
        self.answers = asyncio.Queue()

    async def send(self, batch):
        self.batches.append(batch)
        return [item.upper() for item in batch] if await self.answers.get() else None

    async def has(self, count):
        await until(lambda: len(self.batches) == count)

    def answer(self, *successes):
        for success in successes:
            self.answers.put_nowait(success)


@pytest.fixture
def callee():
    return Callee()


async def test_what_arrives_during_a_call_goes_in_the_next_up_to_its_size(background, callee):
    batcher = Batcher(background, callee.send, max_size=4, size_of=len)
    first = batcher.submit("a")
    await callee.has(1)
    later = [batcher.submit(item) for item in ("bb", "c", "dd", "e")]
    callee.answer(True, True, True)
    assert await asyncio.gather(first, *later) == ["A", "BB", "C", "DD", "E"]
    assert callee.batches == [["a"], ["bb", "c", "dd"], ["e"]]


async def test_what_arrives_while_a_batch_lingers_goes_with_it(background, callee):
    later = []

    def linger(waiting):
        asyncio.get_running_loop().call_soon(lambda: later.append(batcher.submit("b")))
        return 0.001

    batcher = Batcher(background, callee.send, max_size=9, linger=linger)
    callee.answer(True)
    assert await batcher.submit("a") == "A"
    assert (await later[0], callee.batches) == ("B", [["a", "b"]])


async def test_an_unanswered_batch_is_sent_again_without_what_was_withdrawn(background, callee):
    batcher = Batcher(background, callee.send, max_size=9)
    kept, withdrawn = batcher.submit("a"), batcher.submit("b")
    await callee.has(1)
    withdrawn.cancel()
    callee.answer(False, True)
    assert await kept == "A"
    assert callee.batches == [["a", "b"], ["a"]]


async def test_answering_all_covers_the_call_in_flight_and_those_waiting(background, callee):
    batcher = Batcher(background, callee.send, max_size=9)
    in_flight = batcher.submit("a")
    await callee.has(1)
    waiting = batcher.submit("b")
    batcher.answer_all("lost")
    assert await asyncio.gather(in_flight, waiting) == ["lost", "lost"]
    callee.answer(True, True)
    assert await batcher.submit("c") == "C"
    assert callee.batches == [["a"], ["c"]]
