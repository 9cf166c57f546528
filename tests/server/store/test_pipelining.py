"""A rush of calls to Redis, as when every player reconnects at once."""

import asyncio

import pytest
from redis import exceptions as errors

from clueless_server.store.topology import node, pipelining, primary
from support.waiting import until

RUSH = 3000


class Exchanges:
    """Counts the store's round trips, and holds them back while `allowed` is clear."""

    def __init__(self, real):
        self.real, self.error = real, None
        self.sizes, self.under_way, self.most_at_once = [], 0, 0
        self.allowed = asyncio.Event()
        self.allowed.set()

    async def __call__(self, connection, commands):
        self.sizes.append(len(commands))
        self.under_way += 1
        self.most_at_once = max(self.most_at_once, self.under_way)
        try:
            await self.allowed.wait()
            if self.error:
                raise self.error
            return await self.real(connection, commands)
        finally:
            self.under_way -= 1


@pytest.fixture
def exchanges(monkeypatch):
    monkeypatch.setattr(primary, "exchange", counted := Exchanges(primary.exchange))
    return counted


async def hold_a_rush(store, exchanges, count):
    """Starts this many increments, of a key each, and returns once all are sent or queued."""
    exchanges.allowed.clear()
    rush = [asyncio.create_task(store.command("", "INCR", f"n{n}")) for n in range(count)]
    await until(lambda: exchanges.under_way == pipelining.AT_ONCE + 1)
    return rush


async def test_a_rush_shares_round_trips_and_nobody_queues_for_a_connection(store, exchanges):
    replies = await asyncio.gather(*(store.command("", "INCRBY", f"n{n}", n) for n in range(RUSH)))
    assert replies == list(range(RUSH))
    assert exchanges.most_at_once <= pipelining.AT_ONCE + 1 < node.CONNECTIONS
    assert len(exchanges.sizes) < RUSH / 100
    assert max(exchanges.sizes) == pipelining.MAX_SHARED_CALLS


async def test_each_caller_gets_the_replies_to_its_own_calls(store, exchanges):
    await store.command("", "SET", "text", "x")
    command = store.partition_of("").command

    def send(n):
        return store.send_all([command("INCRBY", f"n{n}", n)] * n + [command("INCR", "text")])

    for n, (*counts, refusal) in enumerate(await asyncio.gather(*map(send, range(30)))):
        assert counts == [n * times for times in range(1, n + 1)]
        assert isinstance(refusal, errors.ResponseError)


async def test_a_caller_who_gives_up_spoils_nothing_for_the_others(store, exchanges):
    rush = await hold_a_rush(store, exchanges, 200)
    sent, queued = rush.pop(10), rush.pop()
    sent.cancel()
    queued.cancel()
    exchanges.allowed.set()
    assert set(await asyncio.gather(*rush)) == {1}
    assert await store.command("", "GET", "n199") is None


async def test_when_redis_fails_those_in_the_queue_hear_at_once(store, exchanges):
    rush = await hold_a_rush(store, exchanges, RUSH)
    exchanges.error = errors.TimeoutError()
    exchanges.allowed.set()
    failures = await asyncio.gather(*rush, return_exceptions=True)
    assert {type(failure) for failure in failures} == {errors.TimeoutError}
    assert len(exchanges.sizes) == pipelining.AT_ONCE + 1
    exchanges.error = None
    assert sum(await asyncio.gather(*(store.command("", "INCR", "n") for _ in range(9)))) == 45


async def test_closing_the_store_leaves_nobody_waiting(store, exchanges):
    rush = await hold_a_rush(store, exchanges, 200)
    await store.aclose()
    failures = await asyncio.gather(*rush[pipelining.AT_ONCE :], return_exceptions=True)
    assert {type(failure) for failure in failures} == {errors.ConnectionError}
    for task in rush:
        task.cancel()
    await asyncio.wait(rush)
