"""The embedded server, with its own Redis and two gateways, from its first start to its last."""

import asyncio
import contextlib
import signal

import psutil
import pytest
import redis

from clueless.refusal import Refused
from clueless.v1.position_pb2 import PHASE_ANSWER
from clueless.v1.refusal_pb2 import REASON_NO_SUCH_GAME, REASON_SERVER_FULL, REASON_STALE_PROMPT
from clueless.v1.service_pb2 import LISTING_OPEN, LISTING_RUNNING
from clueless.v1.table_pb2 import BOT_LEVEL_EXPERT, Settings
from clueless_client import Client
from clueless_server.store import keys
from support.live_games import ADMIN_TOKEN, actor_of, live_game, status
from support.servers import ServerProcess
from support.waiting import until

OPTIONS = ("--admin-token", ADMIN_TOKEN, "--no-rate-limits")


def redis_of(server):
    return redis.Redis.from_url((server.data_dir / "redis-url").read_text().strip())


def ray_workers(server):
    pids = []
    for process in server.descendants():
        with contextlib.suppress(psutil.NoSuchProcess):
            pids += [process.pid] * process.name().startswith("ray::")
    return pids


async def listed(client, listing):
    return [game.table.code for game in (await client.list_games(listing)).games]


async def test_games_and_listings_survive_a_stop_and_a_kill_while_a_seat_owes_a_card(tmp_path):
    with ServerProcess(tmp_path, *OPTIONS) as server:
        async with live_game(server.address, server.address) as game:
            lobby = await game.host.create_game()
            for how in (signal.SIGTERM, signal.SIGKILL):
                await game.play_until_a_card_is_owed()
                owed, processes = game.prompted.view, server.descendants()
                await asyncio.to_thread(server.stop, how)
                await asyncio.to_thread(server.start)

                assert not [p for p in processes if p.is_running() and p.status() != "zombie"]
                assert await listed(game.host, LISTING_OPEN) == [lobby]
                assert await listed(game.host, LISTING_RUNNING) == [game.code]
                view = (await game.prompted.client.get_view(game.code)).view
                assert view.position.prompt.phase == PHASE_ANSWER
                assert (view.position, view.hand, view.legal) == (
                    owed.position,
                    owed.hand,
                    owed.legal,
                )
                await game.step()

            with redis_of(server) as connection:
                psutil.Process(connection.info()["process_id"]).kill()
            await game.finish()
            with redis_of(server) as connection:
                game.assert_intact(connection)


async def test_two_gateways_that_get_commands_at_once_agree_on_one_order(tmp_path):
    with ServerProcess(tmp_path, *OPTIONS, "--gateways", "2") as server:
        async with live_game(server.address, server.address) as game:
            # The system shares connections out; that all 24 meet one gateway is 1 in 8 million.
            twins = [Client(server.address) for _ in range(24)]
            for _ in range(5):
                follower, prompt, action = game.choose()
                for twin in twins:
                    twin.token = follower.client.token
                answers = await asyncio.gather(
                    *(twin.act(game.code, prompt, action) for twin in twins), return_exceptions=True
                )
                [seq] = [answer for answer in answers if isinstance(answer, int)]
                assert {a.reason for a in answers if a is not seq} == {REASON_STALE_PROMPT}
                game.acknowledged[seq] = prompt, action
                await game.reach(seq)
            await asyncio.gather(*(twin.close() for twin in twins))
            assert (await status(server)).gateways == 2
            with redis_of(server) as connection:
                game.assert_intact(connection)


async def test_a_full_cluster_refuses_and_idle_games_unload_wake_and_expire(tmp_path):
    small = ("--placement", "dedicated", "--cores", "1", "--actors-per-core", "2")
    brief = ("--keep-lobbies", "15s", "--keep-abandoned", "15s", "--keep-finished", "1s")
    with (
        ServerProcess(tmp_path, *OPTIONS, *small, *brief, "--unload-after", "2s") as server,
        redis_of(server) as connection,
    ):

        async def at_rest():
            """One warm actor is left, and no key that is a game's or that will stay."""
            lasting = (keys.ACTOR, keys.EDITIONS, keys.LEASES, keys.GATEWAYS, keys.OUTAGE)
            staying = [key.decode() for key in connection.scan_iter() if connection.ttl(key) == -1]
            if not all(key.startswith(lasting) for key in staying):
                return False
            actors = [actor.pid for actor in (await status(server)).actors]
            return len(actors) == 1 and actors == ray_workers(server)

        await until(at_rest)
        async with Client(server.address) as host:
            await host.sign_in("Host")
            async with Client(server.address, token=host.token, timeout=60, patience=0) as hasty:
                made = await asyncio.gather(
                    *(hasty.create_game(Settings(bot_pause_ms=0)) for _ in range(3)),
                    return_exceptions=True,
                )
            [full] = [answer for answer in made if isinstance(answer, Refused)]
            assert full.reason == REASON_SERVER_FULL
            finished, abandoned = (code for code in made if code is not full)

            await host.add_bot(abandoned)
            await host.start_game(abandoned)
            await host.add_bot(finished, BOT_LEVEL_EXPERT)
            await host.start_game(finished)
            await host.leave_game(finished)

            await until(lambda: not connection.hexists(keys.GAME + abandoned, "owner"))
            await host.send_chat(abandoned, "awake again")
            assert await actor_of(server, abandoned)
            lobby = await until(lambda: created(host))

            await until(at_rest)
            for code in (finished, abandoned, lobby):
                with pytest.raises(Refused) as refused:
                    await host.get_view(code)
                assert refused.value.reason == REASON_NO_SUCH_GAME


async def created(host):
    try:
        return await host.create_game()
    except Refused:
        return None
