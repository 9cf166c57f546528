from clueless.v1.stored_pb2 import Command
from clueless.v1.table_pb2 import STAGE_PLAYING
from clueless_server.routing import sweeper
from clueless_server.store import keys
from clueless_server.store.cluster import leases
from clueless_server.store.games import listings
from support.waiting import until


async def test_an_overdue_game_goes_on_though_its_actor_is_dead_and_nobody_calls(
    new_gateway, ray, store
):
    gateway = await new_gateway(quick_match_wait=1)
    code = (await gateway.call("QuickMatch", await gateway.sign_in("Ann"))).code
    dead = await gateway.owner(code)
    ray.actors[dead].kill()

    async def sweep_and_look():
        await gateway.sweeper.wake_overdue()
        playing = (await gateway.record(code)).table.stage == STAGE_PLAYING
        return playing and await gateway.owner(code) != dead

    await until(sweep_and_look)


async def test_only_so_many_games_are_woken_at_once(gateway, ray, store, monkeypatch):
    monkeypatch.setattr(sweeper, "AT_ONCE", 2)
    codes = [await gateway.new_lobby() for _ in range(3)]
    for actor in ray.actors.values():
        actor.running.clear()
    await store.redis.zadd(keys.WAKE, dict.fromkeys(codes, 1))
    for _ in range(2):
        await gateway.sweeper.wake_overdue()
    assert await store.redis.zcount(keys.WAKE, 1, 1) == 1


async def test_a_lapsed_gateways_players_are_disconnected_and_then_it_is_forgotten(gateway, store):
    ann, bob = await gateway.sign_in("Ann"), await gateway.sign_in("Bob")
    code = await gateway.new_lobby(ann, bob)
    for name, guest in (("lapsed", ann), ("alive", bob)):
        await leases.heartbeat(store, name, serving=True)
        report = Command(attend={"gateway": name, "player_ids": [guest.id]})
        await gateway.router.submit(code, report)
    # A game that is gone must not keep the gateway's list from emptying.
    its_list = keys.LIST + listings.attended_through("lapsed")
    await store.redis.zadd(its_list, {"0000000000001:CCCCCC": 0})

    gateway.sweeper.lapsed_gateways = ["lapsed"]
    await gateway.sweeper.clear_lapsed_gateways()
    assert [m.connected for m in (await gateway.record(code)).table.members] == [False, True]
    assert not await store.redis.exists(its_list)
    await gateway.sweeper.clear_lapsed_gateways()
    assert await store.redis.zrange(keys.GATEWAYS, 0, -1) == [b"alive"]
