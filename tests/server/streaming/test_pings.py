"""Heartbeats, and finding a client that has gone quiet, with the rounds run by the test."""

import asyncio
from types import SimpleNamespace

import pytest

from clueless.v1.service_pb2 import PlayRequest, PlayResponse
from clueless.v1.stored_pb2 import Command
from clueless_client import Client
from clueless_server.streaming import heartbeats
from clueless_server.streaming.watcher import Watcher
from clueless_server.transport.grpc.listener import GrpcListener
from support.refusals import refusal_of
from support.waiting import until


@pytest.fixture(autouse=True)
def no_rounds_by_the_clock(monkeypatch):
    monkeypatch.setattr(heartbeats, "ROUND_SECONDS", 3600)


class Player:
    """The host of a lobby, with a Play stream open."""

    @classmethod
    async def connect(cls, gateway, *, answers_pings):
        self = cls()
        self.gateway, self.kinds, self.requests = gateway, [], asyncio.Queue()
        self.reading = asyncio.Event()
        self.reading.set()
        self.ann = ann = await gateway.sign_in("Ann")
        self.code = await gateway.new_lobby(ann)
        self.send(watch={"code": self.code, "answers_pings": answers_pings})
        play = gateway.services.streams.play(ann.token, "", self.requests.get, self._write)
        self.stream = gateway.background.start(play)
        await until(self.is_connected)
        await until(lambda: self.kinds.count("update") == 2)
        self.kinds.clear()
        return self

    def send(self, **request):
        self.requests.put_nowait(PlayRequest(**request))

    async def is_connected(self):
        return (await self.gateway.record(self.code)).table.members[0].connected

    async def is_gone(self):
        return not await self.is_connected()

    async def hear_an_update(self):
        updates = self.kinds.count("update")
        command = Command(player_id=self.ann.id, send_chat={"text": "Hello"})
        await self.gateway.router.submit(self.code, command)
        await until(lambda: self.kinds.count("update") > updates)

    async def rounds(self, count):
        for _ in range(count):
            await self.gateway.feeds._heartbeats.visit_all(0)
            await asyncio.sleep(0)

    async def _write(self, data):
        await self.reading.wait()
        self.kinds.append(PlayResponse.FromString(data).news.WhichOneof("kind"))


async def test_a_client_that_answers_its_pings_stays_and_a_ping_counts_as_a_heartbeat(gateway):
    ann = await Player.connect(gateway, answers_pings=True)
    for _ in range(5):
        await ann.rounds(heartbeats.PING_ROUNDS)
        ann.send(pong=True)
        await until(ann.requests.empty)
    assert ann.kinds == ["heartbeat_ms", "ping"] * 5
    assert not ann.stream.done()


async def test_a_ping_that_is_nearly_due_goes_with_an_update_and_is_not_sent_again(gateway):
    ann = await Player.connect(gateway, answers_pings=True)
    await ann.rounds(heartbeats.EARLY_PING_ROUNDS - 1)
    await ann.hear_an_update()
    await ann.rounds(1)
    await ann.hear_an_update()
    await ann.hear_an_update()
    await ann.rounds(heartbeats.PING_ROUNDS - heartbeats.EARLY_PING_ROUNDS)
    assert ann.kinds == ["heartbeat_ms", "update", "update", "ping", "update"]


async def test_a_client_that_has_just_spoken_gets_no_ping_with_an_update(gateway):
    ann = await Player.connect(gateway, answers_pings=True)
    await ann.rounds(heartbeats.EARLY_PING_ROUNDS)
    ann.send(pong=True)
    await until(ann.requests.empty)
    await ann.hear_an_update()
    await ann.hear_an_update()
    assert "ping" not in ann.kinds


async def test_a_client_that_does_not_answer_is_told_to_resume(gateway):
    ann = await Player.connect(gateway, answers_pings=True)
    await ann.rounds(heartbeats.MAX_SILENT_ROUNDS - 1)
    assert not ann.stream.done()
    await ann.rounds(1)
    assert await refusal_of(ann.stream) == "FELL_BEHIND"
    await until(ann.is_gone)


async def test_it_is_disconnected_even_while_a_write_to_it_hangs(gateway):
    ann = await Player.connect(gateway, answers_pings=True)
    ann.reading.clear()
    await ann.rounds(heartbeats.MAX_SILENT_ROUNDS)
    await until(ann.is_gone)
    assert not ann.stream.done()


async def test_a_client_that_made_no_promise_is_never_pinged(gateway):
    ann = await Player.connect(gateway, answers_pings=False)
    await ann.rounds(heartbeats.HEARTBEAT_ROUNDS * 5)
    assert ann.kinds == ["heartbeat_ms"] * 5
    assert not ann.stream.done()


async def test_a_client_gets_heartbeats_for_as_long_as_its_action_is_slow(gateway, ray):
    ann = await Player.connect(gateway, answers_pings=False)
    actor = ray.actors[await gateway.owner(ann.code)]
    actor.running.clear()
    ann.send(act={"request_id": "slow"})
    await until(ann.requests.empty)
    await ann.rounds(heartbeats.SLOW_ACTION_ROUNDS - 1)
    assert ann.kinds == []
    await ann.rounds(2)
    assert ann.kinds == ["heartbeat_ms"] * 2
    actor.running.set()
    await until(lambda: "answer" in ann.kinds)
    await ann.rounds(heartbeats.HEARTBEAT_ROUNDS - 1)
    assert ann.kinds[2:] == ["answer"]


async def test_a_flood_of_pongs_ends_the_stream(new_gateway):
    ann = await Player.connect(await new_gateway(rate_limits=True), answers_pings=True)
    for _ in range(5000):
        ann.send(pong=True)
    assert await refusal_of(ann.stream) == "RATE_LIMITED"


async def test_the_library_answers_pings(new_gateway):
    gateway = await new_gateway(port=0)
    listener = GrpcListener(gateway.settings, gateway.services)
    await listener.start()
    async with Client(f"127.0.0.1:{listener.port}") as ann:
        await ann.sign_in("Ann")
        code = await ann.create_game()
        async with ann.follow(code) as stream:
            await until(lambda: stream.connected)
            [watcher] = gateway.feeds._feeds[code].watchers
            for _ in range(heartbeats.PING_ROUNDS):
                await gateway.feeds._heartbeats.visit_all(0)
            assert watcher.silent_rounds == heartbeats.PING_ROUNDS
            await until(lambda: watcher.silent_rounds == 0)
    await listener.stop()


async def test_a_round_is_spread_evenly_even_over_one_games_crowd(monkeypatch):
    crowd = {Watcher(f"fan {n}", 0) for n in range(3 * heartbeats.STREAMS_AT_ONCE)}
    visited_by = {}

    async def sleep(seconds):
        visited_by[seconds] = sum(watcher.idle_rounds for watcher in crowd)

    monkeypatch.setattr(heartbeats, "time", SimpleNamespace(monotonic=lambda: 0))
    monkeypatch.setattr(heartbeats, "asyncio", SimpleNamespace(sleep=sleep))
    await heartbeats.Heartbeats([SimpleNamespace(watchers=crowd)], crowd.__len__, print).visit_all(
        3
    )
    assert visited_by == {n: n * heartbeats.STREAMS_AT_ONCE for n in (1, 2, 3)}


async def test_a_round_keeps_its_time_on_a_gateway_where_every_pause_is_long(monkeypatch):
    crowd = {Watcher(f"fan {n}", 0) for n in range(50 * heartbeats.STREAMS_AT_ONCE)}
    clock = [0.0]

    async def sleep(seconds):
        clock[0] += seconds + 0.2

    monkeypatch.setattr(heartbeats, "time", SimpleNamespace(monotonic=lambda: clock[0]))
    monkeypatch.setattr(heartbeats, "asyncio", SimpleNamespace(sleep=sleep))
    rounds = heartbeats.Heartbeats([SimpleNamespace(watchers=crowd)], crowd.__len__, print)
    await rounds.visit_all(3)
    assert {watcher.idle_rounds for watcher in crowd} == {1}
    assert 3 <= clock[0] < 4
