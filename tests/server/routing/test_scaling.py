import pytest

from clueless_server.routing import fleet, scaling
from clueless_server.routing.placement import Node
from clueless_server.settings import ActorSettings, GatewaySettings, Placement
from clueless_server.store.cluster import draining, leases
from clueless_server.store.cluster.leases import ActorInfo, Membership

WORKERS = [Node(f"node-{number}", "", 2) for number in range(10)]


def needed(games, suspect=(), **chosen):
    settings = GatewaySettings(actors=ActorSettings(redis_url=""), editions={}, **chosen)
    actors = {"a": ActorInfo("a", "node-9", True, games=games)}
    membership = Membership(actors, suspect=dict.fromkeys(suspect).keys())
    return scaling.needed_workers(settings, WORKERS[::-1], membership)


@pytest.mark.parametrize(
    ("games", "count"), [(0, 2), (10, 2), (3999, 2), (4000, 3), (19_000, 10), (50_000, 10)]
)
def test_the_workers_needed_follow_the_load(games, count):
    assert needed(games, min_workers=2) == WORKERS[:count]


def test_dedicated_games_need_a_worker_for_each_budget():
    assert needed(24, min_workers=1, placement=Placement.DEDICATED) == WORKERS[:4]


def test_without_a_minimum_every_worker_is_used():
    assert set(needed(0)) == set(WORKERS)


def test_a_suspect_worker_is_not_counted_on():
    assert needed(0, suspect=["node-0"], min_workers=2) == WORKERS[1:3]


def test_of_the_suspect_workers_the_one_that_failed_first_is_counted_on_first():
    assert needed(0, suspect=["node-1", "node-0"], min_workers=9) == [*WORKERS[2:], WORKERS[1]]


async def occupied(store):
    return {actor.node for actor in (await leases.read_membership(store)).actors.values()}


async def test_after_a_peak_ten_games_leave_eight_of_ten_workers(
    new_gateway, ray, store, monkeypatch
):
    ray.alive[:] = WORKERS
    at_the_peak = await new_gateway()
    codes = [await at_the_peak.new_lobby() for _ in range(10)]
    assert len(await occupied(store)) == 10

    async def settle(gateway):
        for _ in range(len(codes)):
            await gateway.fleet.reconcile()
            await gateway.fleet.empty_surplus_workers()
        for code in codes:
            await gateway.chat(code)
        await gateway.fleet.reconcile()

    monkeypatch.setattr(fleet, "RETIRE_AFTER_SECONDS", -1)
    await settle(await new_gateway(min_workers=2))
    assert len(await occupied(store)) == 10, "nothing moves until the surplus has lasted"

    monkeypatch.setattr(scaling, "EMPTY_AFTER_SECONDS", 0)
    await settle(await new_gateway(min_workers=2))
    assert await occupied(store) == {"node-0", "node-1"}
    assert [(await at_the_peak.record(code)).seq for code in codes] == [3] * 10


async def test_new_games_keep_off_surplus_workers_until_a_needed_one_goes(new_gateway, ray, store):
    ray.alive[:] = WORKERS
    gateway = await new_gateway(min_workers=1)
    for _ in range(12):
        await gateway.new_lobby()
    assert await occupied(store) == {"node-0"}

    await draining.mark(store, "node-0")
    await gateway.fleet.refresh()
    await gateway.new_lobby()
    assert await occupied(store) == {"node-0", "node-1"}
