import asyncio

import pytest

from clueless.refusal import Refused
from clueless.v1.event_pb2 import NOTICE_KIND_CLOCK_RESTARTED
from clueless.v1.refusal_pb2 import REASON_UNAVAILABLE
from clueless_client import Client
from clueless_server.store import keys
from support.live_games import actor_of, live_game
from support.waiting import until


async def act_without_retrying(rig, game):
    follower, prompt, action = game.choose()
    async with Client(rig.address, token=follower.client.token, patience=0) as hasty:
        with pytest.raises(Refused) as refused:
            await hasty.act(game.code, prompt, action)
    return refused.value


async def test_while_redis_is_down_calls_may_be_retried_and_afterwards_play_goes_on(rig):
    async with live_game(rig.address, rig.address) as game:
        await game.step()
        actor = await actor_of(rig.server, game.code)
        rig.store.kill()
        try:
            assert (await act_without_retrying(rig, game)).reason == REASON_UNAVAILABLE
            acting = asyncio.create_task(game.step())
            await until(lambda: "not ready" in rig.server.stderr)
        finally:
            rig.store.start()
        await acting
        await game.step()
        rig.redis.connection_pool.disconnect()
        game.assert_intact(rig.redis)
        assert (await actor_of(rig.server, game.code)).pid == actor.pid


async def test_an_outage_costs_nobody_their_time(rig):
    async with live_game(rig.address, rig.address, clock_seconds=4) as game:
        rig.store.kill()
        rig.store.start()
        rig.redis.connection_pool.disconnect()

        def clock_events():
            return [
                "timed out" if event.timed_out else "restarted"
                for update in game.followers[0].updates
                for event in update.events
                if event.timed_out or event.notice.kind == NOTICE_KIND_CLOCK_RESTARTED
            ]

        await until(lambda: "timed out" in clock_events())
        assert clock_events()[0] == "restarted"


async def test_a_commit_whose_reply_is_lost_is_applied_once(rig):
    async with live_game(rig.address, rig.address) as game:
        trap = rig.tap.trap(game.code, after_saving=True)
        trap.lose()
        await game.step()
        await trap.caught()
        await game.step()
        game.assert_intact(rig.redis)


async def test_dropped_publications_leave_no_client_stale(rig):
    async with live_game(rig.address, rig.address) as game:
        rig.tap.dropping_publications = True
        try:
            await game.step()
            await game.host.send_chat(game.code, "into the gap")
            await until(lambda: rig.tap.dropped >= 2)
        finally:
            rig.tap.dropping_publications = False
        await game.step()
        game.assert_intact(rig.redis)
        assert [follower.disconnections for follower in game.followers] == [0, 0]


async def test_when_redis_is_out_of_memory_a_move_is_refused_and_nobody_sees_it(rig):
    async with live_game(rig.address, rig.address) as game:
        seq = game.view.seq
        rig.redis.config_set("maxmemory", 1)
        try:
            refusal = await act_without_retrying(rig, game)
            assert (await game.host.get_view(game.code)).view.seq == seq
        finally:
            rig.redis.config_set("maxmemory", 0)
        assert refusal.reason == REASON_UNAVAILABLE
        assert "storage is full" in refusal.message
        assert rig.redis.llen(keys.LOG + game.code) == seq

        await game.step()
        assert list(game.acknowledged) == [seq + 1]
        game.assert_intact(rig.redis)
