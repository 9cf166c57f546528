"""A bot that is slow, or that fails, holds up only its own game."""

import asyncio

import pytest
import redis

from clueless.v1 import service_pb2 as api
from clueless.v1.table_pb2 import BOT_LEVEL_EXPERT, STAGE_FINISHED
from clueless_server.store import keys
from clueless_server.store.games import commits
from clueless_server.store.games.records import read_record
from clueless_server.timing import now_ms
from support.runners import START, by, open_game, owns_only
from support.waiting import until


async def test_a_bot_that_is_thinking_holds_up_no_other_game(store, new_runner):
    runner = await new_runner("a")
    resign = by("ann", resign=api.ResignRequest())
    expert, easy = (by("ann", add_bot=api.AddBotRequest(level=n)) for n in (BOT_LEVEL_EXPERT, 0))
    stuck = await open_game(store, runner, "a", expert, START, resign, bot_pause_ms=0)
    other = await open_game(store, runner, "a", easy, easy, START, resign, bot_pause_ms=0)

    async def finished():
        return (await read_record(store, other)).table.stage == STAGE_FINISHED

    await until(finished)
    assert (await read_record(store, stuck)).seq == 4
    await until(lambda: owns_only(store, "a", [stuck]))


async def test_a_game_whose_timer_raises_is_set_aside_with_its_record_kept(store, new_runner):
    async def raises(_):
        raise ZeroDivisionError

    expert = by("ann", add_bot=api.AddBotRequest(level=BOT_LEVEL_EXPERT))
    resign = by("ann", resign=api.ResignRequest())
    code = await open_game(store, await new_runner("a", raises), "a", expert, START, resign)
    await until(lambda: owns_only(store, "a", []))
    assert (await read_record(store, code)).seq == 4
    assert await store.redis.zscore(keys.WAKE, code) > now_ms()


@pytest.mark.parametrize("outages", [0, 1])
async def test_a_game_is_set_aside_even_if_its_release_has_to_wait(
    store, new_runner, monkeypatch, outages
):
    async def raises(_):
        raise ZeroDivisionError

    async def slow_release(*arguments):
        await asyncio.sleep(0)
        if failures:
            raise failures.pop()
        await release(*arguments)
        released.append(arguments[-1])

    release, released, failures = commits.release, [], [redis.ConnectionError()] * outages
    monkeypatch.setattr(commits, "release", slow_release)
    expert = by("ann", add_bot=api.AddBotRequest(level=BOT_LEVEL_EXPERT))
    resign = by("ann", resign=api.ResignRequest())
    code = await open_game(store, await new_runner("a", raises), "a", expert, START, resign)
    await until(lambda: released)
    assert await store.redis.zscore(keys.WAKE, code) == released[0][code] > now_ms()
