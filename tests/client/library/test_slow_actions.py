"""When a stream gives up on a call that owes it an answer, with the clock set by the test."""

import asyncio
from types import SimpleNamespace

import pytest

from clueless.v1.action_pb2 import Action
from clueless.v1.refusal_pb2 import REASON_UNAVAILABLE
from clueless.v1.view_pb2 import News
from clueless_client.library import stream as stream_module
from clueless_client.library.connection import RETRYABLE
from clueless_client.library.stream import GameStream
from support.waiting import until

TIMEOUT = 10


class Call:
    """The server's end of a call."""

    def __init__(self):
        self.news, self.actions, self.cancelled = asyncio.Queue(), [], False
        self.read = self.news.get

    async def write(self, request):
        if request.HasField("act"):
            self.actions.append(request.act.request_id)

    def cancel(self):
        self.cancelled = True

    async def tell(self, **news):
        self.news.put_nowait(News(**news))
        await until(self.news.empty)


@pytest.fixture
async def waiting(monkeypatch):
    """Yields a call that has been sent an action, and a function that lets seconds pass."""
    call, checks, clock = Call(), set(), SimpleNamespace(now=100)
    monkeypatch.setattr(stream_module, "time", SimpleNamespace(monotonic=lambda: clock.now))
    connection = SimpleNamespace(
        play=lambda _: call,
        timeout=TIMEOUT,
        retry_for=600,
        retryable=RETRYABLE,
        health_checks=checks,
    )

    def wait(seconds):
        clock.now += seconds
        [check] = checks
        check()

    async with GameStream(connection, "token", "AAAAAA", 0, None) as stream:
        await call.tell(caught_up={})
        acting = asyncio.create_task(stream.act(1, Action()))
        await until(lambda: call.actions)
        yield call, wait
        acting.cancel()


async def test_heartbeats_keep_a_call_whose_action_is_slow_and_silence_ends_it(waiting):
    call, wait = waiting
    for _ in range(5):
        wait(TIMEOUT - 1)
        await call.tell(heartbeat_ms=1)
    assert not call.cancelled
    wait(TIMEOUT + 1)
    assert call.cancelled


async def test_heartbeats_do_not_keep_a_call_that_has_refused_the_action(waiting):
    call, wait = waiting
    wait(TIMEOUT - 1)
    refusal = {"reason": REASON_UNAVAILABLE}
    await call.tell(answer={"request_id": call.actions[0], "refusal": refusal})
    await until(lambda: len(call.actions) == 2)
    await call.tell(heartbeat_ms=1)
    assert not call.cancelled
    wait(2)
    assert call.cancelled
