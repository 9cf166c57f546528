import asyncio

from clueless.v1.stored_pb2 import Command
from clueless_server.actors.messages import RELEASE_ALL
from clueless_server.routing import actor_client, router
from clueless_server.routing.router import MAX_WAITING_A_GAME
from clueless_server.settings import Placement
from clueless_server.store import keys
from clueless_server.store.cluster import leases
from support.refusals import refusal_of
from support.waiting import until


async def test_a_code_that_names_no_game_starts_no_actor(gateway, ray):
    assert await refusal_of(gateway.router.wake("CCCCCC")) == "NO_SUCH_GAME"
    assert ray.actors == {}


async def test_the_actors_refusal_is_raised(gateway):
    code = await gateway.new_lobby()
    stranger = Command(player_id="stranger", start_game={})
    assert await refusal_of(gateway.router.submit(code, stranger)) == "NOT_SEATED"


async def test_a_second_gateway_uses_the_owner_that_the_first_chose(gateway, new_gateway, ray):
    code = await gateway.new_lobby()
    assert (await (await new_gateway()).chat(code)).seq == 2
    assert list(ray.actors) == [await gateway.owner(code)]


async def test_callers_of_an_unloaded_game_share_one_claim(gateway, store):
    code = await gateway.new_lobby()
    await gateway.fleet.client(await gateway.owner(code)).send(RELEASE_ALL)
    replies = await asyncio.gather(*(gateway.chat(code) for _ in range(10)))
    assert sorted(reply.seq for reply in replies) == list(range(2, 12))
    assert await store.redis.hget(keys.GAME + code, "epoch") == b"2"


async def test_a_retry_follows_a_dead_actors_game_and_is_applied_once(gateway, ray):
    code = await gateway.new_lobby()
    first, dead = await gateway.chat(code, "greeting"), await gateway.owner(code)
    ray.actors[dead].kill()
    again = await gateway.chat(code, "greeting")
    assert (again.seq, again.fresh) == (first.seq, False)
    assert await gateway.owner(code) != dead


async def test_a_frozen_actor_keeps_its_game_until_its_lease_is_revoked(
    gateway, ray, store, monkeypatch
):
    code = await gateway.new_lobby()
    frozen = await gateway.owner(code)
    ray.actors[frozen].running.clear()
    with monkeypatch.context() as patch:
        patch.setattr(actor_client, "CALL_SECONDS", 0.01)
        patch.setattr(router, "RETRY_SECONDS", 0.05)
        assert await refusal_of(gateway.chat(code)) == "UNAVAILABLE"
    assert await gateway.owner(code) == frozen

    await leases.revoke_lease(store, frozen)
    await gateway.fleet.refresh()
    assert (await gateway.chat(code)).seq == 2


async def test_a_flood_at_one_table_is_refused_and_another_table_is_not(new_gateway, ray):
    gateway = await new_gateway(placement=Placement.SHARED)
    flooded, other = await gateway.new_lobby(), await gateway.new_lobby()
    [actor] = ray.actors.values()
    actor.running.clear()
    calls = [asyncio.create_task(gateway.router.wake(flooded)) for _ in range(MAX_WAITING_A_GAME)]
    elsewhere = asyncio.create_task(gateway.chat(other))
    assert await refusal_of(gateway.chat(flooded)) == "RATE_LIMITED"

    actor.running.set()
    await asyncio.gather(*calls, elsewhere)
    assert (await gateway.chat(flooded)).seq == 2


async def test_an_unreadable_game_is_not_claimed_for_every_call_and_is_tried_again(gateway, store):
    code = await gateway.new_lobby()
    await gateway.fleet.client(await gateway.owner(code)).send(RELEASE_ALL)
    sound = await store.redis.hget(keys.GAME + code, "record")
    await store.redis.hset(keys.GAME + code, "record", b"\xff")
    for _ in range(20):
        assert await refusal_of(gateway.router.wake(code)) == "GAME_DAMAGED"
    assert int(await store.redis.hget(keys.GAME + code, "epoch")) < 20

    async def plays():
        [reply] = await asyncio.gather(gateway.chat(code), return_exceptions=True)
        return not isinstance(reply, Exception)

    await store.redis.hset(keys.GAME + code, "record", sound)
    await until(plays)
