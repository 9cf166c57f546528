"""A runner lets go of games, which are woken when they are due."""

from clueless_server.actors.messages import NOT_OWNER, RELEASE_ALL, WAKE
from clueless_server.store import keys
from clueless_server.store.games import ownership, reservations
from clueless_server.store.games.records import read_record
from clueless_server.timing import now_ms
from support.runners import BOB_JOINS, START, chat, open_game, owns_only, send
from support.waiting import until


async def test_an_idle_game_is_released_and_is_due_to_wake_before_its_clock_runs_out(
    store, new_runner
):
    runner = await new_runner("a", unload_after=0.05)
    code = await open_game(store, runner, "a", BOB_JOINS, START, clock_seconds=3600)
    await until(lambda: owns_only(store, "a", []))

    deadline = (await read_record(store, code)).table.deadline_ms
    assert deadline - 60_000 < await store.redis.zscore(keys.WAKE, code) < deadline
    assert (await runner.submit([(code, WAKE)])).replies[0].reason == NOT_OWNER


async def test_a_game_that_is_released_goes_on_elsewhere_without_a_takeover(store, new_runner):
    own, shared = await new_runner("own"), await new_runner("shared")
    code = await open_game(store, own, "own")
    report = await own.submit([(code, chat("hi").SerializeToString()), RELEASE_ALL])
    assert report.replies[0].reason == NOT_OWNER
    assert await ownership.claim(store, code, "shared") == ("shared", False)
    assert (await send(shared, code, chat("hi")))[0].seq == 2


async def test_a_game_that_was_claimed_and_never_called_is_released(store, new_runner):
    await new_runner("a", unload_after=0.05)
    code = await reservations.reserve(store, "forgotten")
    assert await ownership.claim(store, code, "a")
    await until(lambda: owns_only(store, "a", []))
    assert await ownership.read_owner(store, code) == ""


async def test_the_sweep_postpones_an_overdue_game_and_never_removes_it(store, new_runner):
    code = await open_game(store, await new_runner("a"), "a")
    await store.redis.zadd(keys.WAKE, {code: 1})
    sweep = {"grace_ms": 0, "postpone_ms": 60_000, "most": 10}
    assert await ownership.take_overdue(store, **sweep) == [code]
    assert await ownership.take_overdue(store, **sweep) == []
    assert await store.redis.zscore(keys.WAKE, code) > now_ms()
