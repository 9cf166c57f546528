import asyncio

import grpc
import pytest

from clueless.v1 import service_pb2 as api
from clueless.v1.event_pb2 import NOTICE_KIND_DISCONNECTED
from clueless.v1.service_pb2_grpc import GameServiceStub
from clueless_client import Client
from clueless_server.store import keys
from clueless_server.store.games import listings
from clueless_server.streaming.watcher import MAX_WAITING
from support.live_games import Follower, live_game
from support.relay import Relay
from support.waiting import until


def gateway_processes(server):
    return [p for p in server.descendants() if "gateway_process" in " ".join(p.cmdline())]


async def test_after_a_gateway_is_killed_clients_resume_and_its_attendance_is_cleared(rig):
    async with live_game(rig.address, rig.address) as game:
        await game.step()
        [old] = rig.redis.zrange(keys.GATEWAYS, 0, -1)
        [gateway] = gateway_processes(rig.server)
        gateway.kill()

        await game.step()
        assert all(follower.disconnections for follower in game.followers)
        await until(lambda: rig.redis.zscore(keys.GATEWAYS, old) is None)
        assert not rig.redis.exists(keys.LIST + listings.attended_through(old.decode()))
        await game.step()
        await until(lambda: all(member.connected for member in game.view.table.members))
        game.assert_intact(rig.redis)


async def test_clearing_up_a_half_open_connection_does_not_harm_the_new_one(rig):
    async with Relay(rig.server.port) as relay, live_game(relay.address, rig.address) as game:
        stale = game.followers[0]
        relay.leave_half_open()
        async with Client(rig.address, token=stale.client.token) as client:
            fresh = game.followers[0] = Follower(client, game.code)
            await game.reach(stale.view.seq)
            await game.step()
            await stale.close()
            relay.cut()
            # This departure is noticed after the old connection's.
            await game.followers.pop().close()
            await until(lambda: not game.view.table.members[1].connected)

            notices = [event.notice for update in fresh.updates for event in update.events]
            gone = [n.member.name for n in notices if n.kind == NOTICE_KIND_DISCONNECTED]
            assert gone == ["Player 1"]
            assert fresh.disconnections == 0
            game.assert_intact(rig.redis)
            await fresh.close()


async def test_a_client_that_stops_reading_is_cut_off_and_can_resume_and_nobody_waits(rig):
    tiny_window = [("grpc.http2.bdp_probe", 0), ("grpc.http2.lookahead_bytes", 1024)]
    async with (
        live_game(rig.address, rig.address) as game,
        grpc.aio.insecure_channel(rig.address, tiny_window) as channel,
    ):
        token = [("authorization", f"Bearer {game.host.token}")]

        def watch(after_seq):
            request = api.WatchRequest(code=game.code, after_seq=after_seq)
            return GameServiceStub(channel).Watch(request, metadata=token)

        idle = watch(game.view.seq)
        seen = [(await idle.read()).news.caught_up.seq]
        for _ in range(MAX_WAITING // 8):
            chats = [game.host.send_chat(game.code, "話" * 500) for _ in range(16)]
            last = max(await asyncio.gather(*chats))
        await game.reach(last)
        assert [follower.disconnections for follower in game.followers] == [0, 0]

        with pytest.raises(grpc.aio.AioRpcError) as cut_off:
            while True:
                if seq := (await idle.read()).news.update.seq:
                    seen.append(seq)
        assert cut_off.value.code() == grpc.StatusCode.RESOURCE_EXHAUSTED
        assert seen[-1] < last

        resumed = watch(seen[-1])
        while seq := (await resumed.read()).news.update.seq:
            seen.append(seq)
        resumed.cancel()
        assert seen == list(range(seen[0], last + 1))
