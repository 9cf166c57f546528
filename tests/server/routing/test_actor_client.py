import asyncio
from types import SimpleNamespace

import pytest
from ray import exceptions as ray_errors

from clueless_server import batching
from clueless_server.actors import messages
from clueless_server.actors.messages import MAX_BATCH, NOT_OWNER, BatchReply, Reply
from clueless_server.routing import actor_client
from clueless_server.routing.actor_client import (
    BUSY_GAMES,
    ENOUGH_REQUESTS,
    MAX_SPACING_SECONDS,
    SPACING_SECONDS,
    ActorClient,
)
from support.waiting import until


class Actor:
    """It answers each request with the number in its payload, or fails as the test says."""

    def __init__(self, background):
        self.sizes, self.finds, self.deaths = [], 0, 0
        self.known, self.error, self.gateways = True, None, 1
        self.running = asyncio.Event()
        self.running.set()
        self.client = ActorClient(background, self._find, self._on_death, lambda: self.gateways)

    def send(self, *numbers):
        return asyncio.gather(*(self.client.send(("CODE", b"%d" % n)) for n in numbers))

    async def _find(self):
        self.finds += 1
        return (self.known and SimpleNamespace(submit=SimpleNamespace(remote=self._submit))) or None

    async def _on_death(self):
        self.deaths += 1

    async def _submit(self, encoded):
        requests = messages.decode_requests(encoded)
        self.sizes.append(len(requests))
        await self.running.wait()
        if self.error:
            raise self.error
        return messages.encode(BatchReply([Reply(int(payload)) for _, payload in requests], []))


@pytest.fixture
async def actor(background):
    return Actor(background)


def reasons(replies):
    return {reply.reason for reply in replies}


async def test_each_request_gets_its_own_reply_in_bounded_batches_through_one_handle(actor):
    numbers = list(range(MAX_BATCH + 3))
    assert [reply.seq for reply in await actor.send(*numbers)] == numbers
    assert (actor.sizes, actor.finds) == ([MAX_BATCH, 3], 1)


@pytest.fixture
def clock(monkeypatch, actor):
    """Its time passes only in the actor's calls, and it records the waits before them."""
    clock = SimpleNamespace(now=100, call_seconds=0, waits=[], monotonic=lambda: clock.now)

    async def sleep(seconds):
        clock.waits.append(seconds)

    async def run_call():
        clock.now += clock.call_seconds

    actor.running = SimpleNamespace(wait=run_call)
    monkeypatch.setattr(actor_client, "time", clock)
    monkeypatch.setattr(
        batching, "asyncio", SimpleNamespace(sleep=sleep, get_running_loop=asyncio.get_running_loop)
    )
    return clock


def call_from(actor, games):
    return asyncio.gather(*(actor.client.send((f"GAME{n}", b"1")) for n in range(games)))


@pytest.mark.parametrize(
    ("games", "waiting", "expected"),
    [
        (BUSY_GAMES, 1, [SPACING_SECONDS]),
        (BUSY_GAMES - 1, 1, []),
        (BUSY_GAMES, ENOUGH_REQUESTS, []),
    ],
)
async def test_only_a_small_batch_for_a_busy_actor_waits(actor, clock, games, waiting, expected):
    await call_from(actor, games)
    clock.now += 1
    await actor.send(1)
    await actor.send(*range(waiting))
    assert clock.waits == pytest.approx(expected)


@pytest.mark.parametrize(
    ("gateways", "call_seconds", "spacing"),
    [
        (16, 0.005, SPACING_SECONDS),
        (16, 0.02, 0.05),
        (16, 0.06, MAX_SPACING_SECONDS),
        (3, 0.06, 3 * SPACING_SECONDS),
        (1, 0.02, SPACING_SECONDS),
    ],
)
async def test_calls_are_spaced_wider_only_where_several_gateways_find_them_slow(
    actor, clock, gateways, call_seconds, spacing
):
    actor.gateways, clock.call_seconds = gateways, call_seconds
    for _ in range(250):
        await call_from(actor, ENOUGH_REQUESTS)
    await actor.send(1)
    assert clock.waits == pytest.approx([spacing - call_seconds])


async def test_an_actor_that_ray_does_not_know_yet_is_looked_up_again(actor):
    actor.known = False
    assert reasons(await actor.send(1, 2)) == {NOT_OWNER}
    actor.known = True
    assert await actor.send(3) == [Reply(3)]


@pytest.mark.parametrize(
    ("error", "deaths"),
    [
        (ray_errors.ActorDiedError(), 1),
        (ray_errors.NodeDiedError("gone"), 1),
        (ray_errors.OutOfMemoryError("killed"), 1),
        (ray_errors.ActorUnavailableError("restarting", None), 0),
        (ray_errors.RayError(), 0),
    ],
    ids=lambda value: type(value).__name__,
)
async def test_a_failed_call_fails_its_whole_queue_and_only_a_death_is_reported(
    actor, error, deaths
):
    actor.error = error
    assert reasons(await actor.send(*range(MAX_BATCH + 1))) == {NOT_OWNER}
    assert (actor.sizes, actor.deaths) == ([MAX_BATCH], deaths)


async def test_a_slow_actor_is_not_taken_for_dead(actor, monkeypatch):
    actor.running.clear()
    with monkeypatch.context() as patch:
        patch.setattr(actor_client, "CALL_SECONDS", 0.01)
        assert reasons(await actor.send(1)) == {NOT_OWNER}
    actor.running.set()
    assert (await actor.send(2), actor.deaths) == ([Reply(2)], 0)


async def test_closing_answers_a_call_that_would_never_return(actor):
    actor.running.clear()
    sending = actor.send(1)
    await until(lambda: actor.sizes)
    actor.client.close()
    assert reasons(await sending) == {NOT_OWNER}
