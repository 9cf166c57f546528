import asyncio
import os
import signal

import psutil
import pytest

from clueless.v1.table_pb2 import BOT_LEVEL_EXPERT, STAGE_FINISHED
from clueless_server.store import keys
from support.live_games import actor_of, live_game
from support.waiting import until


def version(rig, game):
    return int(rig.redis.hget(keys.GAME + game.code, "version"))


@pytest.mark.parametrize("after_saving", [False, True], ids=["before", "after"])
async def test_an_actor_killed_before_or_after_its_commit_applies_the_move_once(rig, after_saving):
    async with live_game(rig.address, rig.address) as game:
        actor, before = await actor_of(rig.server, game.code), version(rig, game)
        trap = rig.tap.trap(game.code, after_saving=after_saving)
        acting = asyncio.create_task(game.step())
        await trap.caught()
        assert version(rig, game) == before + after_saving
        os.kill(actor.pid, signal.SIGKILL)
        trap.lose()
        await acting

        assert version(rig, game) == before + 1
        await game.step()
        game.assert_intact(rig.redis)
        assert [follower.disconnections for follower in game.followers] == [0, 0]
        # Its death was reported, so nobody waited for its lease.
        assert f"an actor died actor={actor.id}" in rig.server.stderr


async def test_a_game_that_nobody_is_calling_goes_on_after_its_actor_is_killed(rig):
    async with live_game(rig.address, bots=3, bot_pause_ms=0) as game:
        await until(lambda: game.prompted)
        actor = await actor_of(rig.server, game.code)
        await game.host.pause_game(game.code)
        await game.host.resign(game.code)
        # Resuming is saved, and the actor dies before any bot can move.
        trap = rig.tap.trap(game.code, after_saving=True)
        resuming = asyncio.create_task(game.host.pause_game(game.code, False))
        await trap.caught()
        resuming.cancel()
        await asyncio.wait([resuming])
        os.kill(actor.pid, signal.SIGKILL)
        trap.lose()

        await until(lambda: game.view.table.stage == STAGE_FINISHED)
        assert game.view.position.ending.winner


async def test_a_frozen_actor_is_replaced_and_its_late_write_is_refused(rig):
    async with live_game(rig.address, rig.address) as game:
        actor = await actor_of(rig.server, game.code)
        frozen = psutil.Process(actor.pid)
        trap = rig.tap.trap(game.code, after_saving=False)
        acting = asyncio.create_task(game.step())
        await trap.caught()
        frozen.suspend()
        try:
            await acting
            await game.step()
            assert (await actor_of(rig.server, game.code)).id != actor.id
            saved = version(rig, game)
            trap.let_through()
            fenced, no_errors, nothing_to_publish = b"*1\r\n:2\r\n", b"*0\r\n", b"*0\r\n"
            reply = await until(lambda: trap.reply)
            assert reply == b"*3\r\n" + fenced + no_errors + nothing_to_publish
        finally:
            if frozen.is_running():
                frozen.resume()
        await until(lambda: not frozen.is_running())

        assert version(rig, game) == saved
        await game.step()
        game.assert_intact(rig.redis)


async def test_a_frozen_bot_worker_is_replaced_and_its_bot_plays_on(rig):
    async def play_a_first_round():
        """Nobody can win in it, whatever the deal."""
        async with live_game(rig.address, bots=1, level=BOT_LEVEL_EXPERT, bot_pause_ms=0) as game:
            while game.view.position.turn.number < 3:
                await game.step()
            game.assert_intact(rig.redis)

    def bot_workers():
        return [p for p in rig.server.descendants() if p.name().startswith("ray::BotWorker")]

    await play_a_first_round()
    [frozen] = bot_workers()
    frozen.suspend()
    await play_a_first_round()
    assert "took too long to think" in rig.server.stderr
    await until(lambda: not frozen.is_running())
    await play_a_first_round()
    assert len(bot_workers()) == 1


async def test_each_game_has_an_actor_of_its_own_which_is_reused_when_the_game_ends(rig):
    async with live_game(rig.address, bots=1) as first, live_game(rig.address, bots=1) as second:
        actors = [await actor_of(rig.server, game.code) for game in (first, second)]
        assert [list(actor.games) for actor in actors] == [[first.code], [second.code]]
        assert len({actor.pid for actor in actors}) == 2
        assert not any(actor.shared for actor in actors)
    await until(lambda: not any(rig.redis.exists(keys.OWNED + actor.id) for actor in actors))
    known = set(rig.redis.zrange(keys.LEASES, 0, -1))
    async with live_game(rig.address, bots=1) as third:
        assert (await actor_of(rig.server, third.code)).id.encode() in known
