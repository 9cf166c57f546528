"""An actor runs for as long as it holds its lease."""

import threading

import redis

from clueless_server.actors.lease import hold_lease
from clueless_server.actors.messages import NOT_OWNER
from clueless_server.store import keys
from clueless_server.store.cluster import draining, leases
from clueless_server.store.games import ownership
from clueless_server.timing import now_ms
from support.runners import chat, open_game, send
from support.waiting import until


async def test_a_node_starts_no_more_actors_than_its_budget(store):
    actors = [leases.ActorInfo(name, "node", shared=False) for name in "abc"]
    assert [await leases.grant_lease(store, actor, budget=2) for actor in actors] == [
        True,
        True,
        False,
    ]


async def test_after_an_outage_a_lapsed_lease_stands_for_one_more_period(store, new_runner):
    await new_runner("a")
    await store.redis.zadd(keys.LEASES, {"a": 1})
    assert (await leases.heartbeat(store, "gateway", serving=True)).actors == []
    await store.redis.hset(keys.OUTAGE, mapping={"beat": now_ms() + 60_000, "ended": 0})
    assert (await leases.heartbeat(store, "gateway", serving=True)).actors == ["a"]
    assert (await leases.read_membership(store)).suspect == {"node"}


async def test_an_actor_that_is_only_busy_keeps_its_lease(store, new_runner, redis_url):
    runner, ended = await new_runner("a"), threading.Event()
    await open_game(store, runner, "a")
    hold_lease("a", redis_url, runner, ended.set)

    # The event loop never turns here, and the lease is still renewed again and again.
    with redis.Redis.from_url(redis_url) as connection:
        leases_seen = set()
        while len(leases_seen) < 4:
            leases_seen.add(connection.zscore(keys.LEASES, "a"))
    assert None not in leases_seen
    assert not ended.is_set()

    await leases.revoke_lease(store, "a")
    await until(ended.is_set)


async def test_a_draining_node_hands_its_games_over_with_their_clocks_untouched(
    store, new_runner, redis_url
):
    runner, ended = await new_runner("a"), threading.Event()
    code = await open_game(store, runner, "a")
    hold_lease("a", redis_url, runner, ended.set)
    await draining.drain(redis_url, "node", timeout=60)
    await until(ended.is_set)

    assert (await send(runner, code, chat("hi")))[0].reason == NOT_OWNER
    assert await leases.grant_lease(store, leases.ActorInfo("b", "another", shared=False), budget=1)
    assert await ownership.claim(store, code, "b") == ("b", False)


async def test_an_actor_whose_hand_over_fails_ends_all_the_same(store, new_runner, redis_url):
    runner, ended = await new_runner("a"), threading.Event()
    await store.redis.set(keys.OWNED + "a", "not a set")
    await draining.mark(store, "node")
    hold_lease("a", redis_url, runner, ended.set)
    await until(ended.is_set)
    assert await leases.holds_lease(store, "a")
