"""Turn clocks run out on time, and give back what an outage took."""

import pytest

from clueless.table import absences
from clueless.table.schedule import Retention
from clueless.v1 import refusal_pb2 as why
from clueless.v1 import service_pb2 as api
from clueless.v1.event_pb2 import NOTICE_KIND_CLOCK_RESTARTED, NOTICE_KIND_HELD
from clueless.v1.stored_pb2 import Attendance, Command
from clueless_server.actors import timers
from clueless_server.actors.messages import WAKE
from clueless_server.store import keys
from clueless_server.store.cluster import leases
from clueless_server.store.games import ownership
from clueless_server.store.games.records import read_record
from clueless_server.timing import now_ms
from support.runners import BOB_JOINS, START, by, chat, events_of, open_game, owns_only, send
from support.waiting import until


async def first_clock_event(store, code):
    for event in await events_of(store, code):
        if event.timed_out or event.notice.kind == NOTICE_KIND_CLOCK_RESTARTED:
            return "timed out" if event.timed_out else "restarted"
    return None


async def notices_of(store, code):
    return [event.notice.kind for event in await events_of(store, code)]


@pytest.mark.parametrize(
    ("disturbance", "expected"),
    [("none", "timed out"), ("no gateway", "restarted"), ("late", "restarted")],
)
async def test_a_clock_runs_out_unless_an_outage_got_in_its_way(
    store, new_runner, monkeypatch, disturbance, expected
):
    monkeypatch.setattr(timers, "LATE_MS", -1 if disturbance == "late" else 60_000)
    if disturbance != "no gateway":
        await store.redis.hset(keys.OUTAGE, mapping={"served": now_ms() + 60_000})
    code = await open_game(store, await new_runner("a"), "a", BOB_JOINS, START, clock_seconds=1)
    assert await until(lambda: first_clock_event(store, code)) == expected


async def test_a_gateway_without_a_worker_is_an_outage(store):
    await leases.heartbeat(store, "gateway", serving=True)
    await store.redis.hset(keys.OUTAGE, mapping={"served": 1, "ended": 1, "barred": 1})
    before = now_ms()
    await leases.heartbeat(store, "gateway", serving=False)
    assert await leases.last_outage_ms(store) >= before
    await leases.heartbeat(store, "gateway", serving=True)
    assert await leases.last_outage_ms(store) >= before


async def test_a_pause_does_not_erase_an_outage(store, new_runner):
    await store.redis.hset(keys.OUTAGE, "served", now_ms() + 60_000)
    runner = await new_runner("a")
    pause, resume = (by("ann", pause_game=api.PauseGameRequest(paused=p)) for p in (True, False))
    code = await open_game(store, runner, "a", BOB_JOINS, START, pause, clock_seconds=1)
    outage_ms = (await read_record(store, code)).clock_started_ms + 1
    await store.redis.hset(keys.OUTAGE, "ended", outage_ms)
    await until(lambda: now_ms() > outage_ms + 100)
    await send(runner, code, resume)
    assert await until(lambda: first_clock_event(store, code)) == "restarted"


async def test_a_full_redis_counts_as_an_outage_and_still_expires_games(store, new_runner):
    await store.redis.hset(keys.OUTAGE, "served", now_ms() + 60_000)
    first = await new_runner("a")
    live, old = await open_game(store, first, "a"), await open_game(store, first, "a")
    await first.hand_over()
    second = await new_runner("b", retention=Retention(lobby=0))
    await store.redis.config_set("maxmemory", 1)
    try:
        for code in (live, old):
            await ownership.claim(store, code, "b")
        report = await second.submit([(live, chat("hi").SerializeToString()), (old, WAKE)])
        assert [outcome.reason for outcome in report.replies] == [why.REASON_UNAVAILABLE, 0]
        await until(lambda: owns_only(store, "b", [live]))
        assert not await store.redis.exists(keys.GAME + old, keys.LOG + old)
        assert await leases.last_outage_ms(store) > 0
    finally:
        await store.redis.config_set("maxmemory", 0)


async def test_a_takeover_gives_a_running_clock_back_at_once(store, new_runner):
    first = await new_runner("a")
    code = await open_game(store, first, "a", BOB_JOINS, START, clock_seconds=3600)
    before = await read_record(store, code)
    first.drop_all()
    await until(lambda: now_ms() > before.clock_started_ms)
    await leases.revoke_lease(store, "a")
    second = await new_runner("b")
    await ownership.claim(store, code, "b")
    await second.submit([(code, WAKE)])
    assert await until(lambda: first_clock_event(store, code)) == "restarted"
    await send(second, code, chat("hi"))
    after = await read_record(store, code)
    assert after.seq == before.seq + 2
    assert after.table.deadline_ms > before.table.deadline_ms


async def test_other_timers_go_on_after_a_clock_is_given_back(store, new_runner, monkeypatch):
    await store.redis.hset(keys.OUTAGE, "served", now_ms() + 60_000)
    monkeypatch.setattr(timers, "LATE_MS", 60_000)
    first = await new_runner("a")
    only_bob = Command(attend=Attendance(gateway="east", player_ids=["bob"]))
    code = await open_game(store, first, "a", BOB_JOINS, START, only_bob, clock_seconds=3600)
    before = await read_record(store, code)
    first.drop_all()
    await until(lambda: now_ms() > before.clock_started_ms)
    await leases.revoke_lease(store, "a")
    monkeypatch.setattr(absences, "HOST_WAIT_MS", 500)
    second = await new_runner("b")
    await ownership.claim(store, code, "b")
    await second.submit([(code, WAKE)])

    async def deputy():
        return (await read_record(store, code)).table.deputy

    assert await until(deputy) == "bob"
    assert await first_clock_event(store, code) == "restarted"


async def test_a_saved_game_is_held_instead_of_timing_anyone_out(store, new_runner, monkeypatch):
    monkeypatch.setattr(timers, "LATE_MS", 60_000)
    await store.redis.hset(keys.OUTAGE, "served", now_ms() + 60_000)
    first = await new_runner("a")
    code = await open_game(store, first, "a", BOB_JOINS, START, clock_seconds=2)
    await first.hand_over()
    runner = await new_runner("b", hold_before_ms=now_ms() + 1)
    await ownership.claim(store, code, "b")
    await runner.submit([(code, WAKE)])

    async def is_held():
        return NOTICE_KIND_HELD in await notices_of(store, code)

    await until(is_held)
    assert not any(event.timed_out for event in await events_of(store, code))
    await send(runner, code, Command(attend=Attendance(gateway="east", player_ids=["ann", "bob"])))
    assert not (await read_record(store, code)).table.paused
