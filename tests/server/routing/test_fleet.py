from contextlib import closing

import pytest
from prometheus_client import REGISTRY

from clueless_server.actors.messages import PING, RELEASE_ALL
from clueless_server.routing import fleet
from clueless_server.routing import placement as placements
from clueless_server.routing.placement import Node
from clueless_server.routing.ray_cluster import RayCluster
from clueless_server.settings import Placement
from clueless_server.store import keys
from clueless_server.store.cluster import draining, leases
from support.refusals import refusal_of
from support.waiting import until


async def games_by_actor(store):
    actors = (await leases.read_membership(store)).actors.values()
    return sorted((actor.shared, actor.games) for actor in actors)


async def test_one_actor_is_kept_warm_and_takes_the_next_game(gateway, store, ray):
    for _ in range(3):
        await gateway.fleet.reconcile()
    [warm] = await until(lambda: list(ray.actors))
    assert await gateway.owner(await gateway.new_lobby()) == warm
    await gateway.fleet.reconcile()
    assert await games_by_actor(store) == [(False, 0), (False, 1)]


async def test_idle_actors_are_retired_but_for_the_warm_one(gateway, store, ray, monkeypatch):
    codes = [await gateway.new_lobby() for _ in range(4)]
    for code in codes[1:]:
        await gateway.fleet.client(await gateway.owner(code)).send(RELEASE_ALL)
    await gateway.fleet.reconcile()
    assert len(await games_by_actor(store)) == 4

    monkeypatch.setattr(fleet, "RETIRE_AFTER_SECONDS", -1)
    await gateway.fleet.reconcile()
    assert await games_by_actor(store) == [(False, 0), (False, 1)]
    await until(lambda: sum(actor.dead for actor in ray.actors.values()) == 2)


async def test_while_games_overflow_an_idle_actor_for_one_game_is_retired_at_once(
    new_gateway, store
):
    gateway = await new_gateway(actors_per_core=1)
    first, *_ = [await gateway.new_lobby() for _ in range(3)]
    await gateway.fleet.client(await gateway.owner(first)).send(RELEASE_ALL)
    assert await games_by_actor(store) == [(False, 0), (True, 2)]
    await gateway.fleet.reconcile()
    assert await games_by_actor(store) == [(True, 2)]


async def test_two_gateways_keep_to_one_budget(new_gateway):
    small = {"placement": Placement.DEDICATED, "actors_per_core": 2}
    first, second = await new_gateway(**small), await new_gateway(**small)
    await first.new_lobby()
    await second.new_lobby()
    assert await refusal_of(first.new_lobby()) == "SERVER_FULL"


async def test_a_cluster_whose_only_worker_is_draining_is_unavailable(gateway, store):
    await draining.mark(store, "node-a")
    assert await refusal_of(gateway.new_lobby()) == "UNAVAILABLE"
    assert not gateway.fleet.has_worker()


async def test_a_dead_nodes_games_are_taken_over_without_waiting_for_a_lease(gateway, store, ray):
    code = await gateway.new_lobby()
    lost = await gateway.owner(code)
    takeovers = REGISTRY.get_sample_value("clueless_takeovers_total")
    ray.alive, ray.dead = [Node("node-b", "127.0.0.3", 1)], {"node-a"}
    ray.actors[lost].kill()
    await gateway.fleet.refresh_nodes()
    assert not await leases.holds_lease(store, lost)

    await gateway.chat(code)
    assert gateway.fleet.membership.actors[await gateway.owner(code)].node == "node-b"
    assert REGISTRY.get_sample_value("clueless_takeovers_total") == takeovers + 1


async def test_an_actor_of_another_ray_cluster_is_not_taken_for_dead(gateway, store):
    await leases.grant_lease(store, leases.ActorInfo("theirs", "elsewhere", True), budget=1)
    await gateway.fleet.refresh()
    await gateway.fleet.client("theirs").send(RELEASE_ALL)
    assert await leases.holds_lease(store, "theirs")


async def test_consolidating_frees_dedicated_actors_only_while_games_overflow(new_gateway, store):
    gateway = await new_gateway(actors_per_core=2)
    first = await gateway.new_lobby()
    await gateway.fleet.refresh()
    gateway.fleet.consolidate()
    await gateway.chat(first)
    assert await store.redis.hget(keys.GAME + first, "epoch") == b"1"

    for _ in range(4):
        await gateway.new_lobby()
    await gateway.fleet.refresh()
    gateway.fleet.consolidate()
    await gateway.chat(first)
    assert gateway.fleet.membership.actors[await gateway.owner(first)].shared


async def test_the_autoscaler_is_told_only_when_the_need_changes(new_gateway, ray):
    gateway = await new_gateway(placement=Placement.DEDICATED, actors_per_core=2)
    for _ in range(2):
        await gateway.fleet.ask_for_capacity()
        await gateway.new_lobby()
    await gateway.fleet.ask_for_capacity()
    assert ray.cores_asked == [1, 2]


@pytest.mark.parametrize("placement", [Placement.DEDICATED, Placement.SHARED])
async def test_a_full_cluster_refuses_only_new_games(new_gateway, placement, monkeypatch):
    monkeypatch.setattr(placements, "MAX_GAMES_AN_ACTOR", 1)
    gateway = await new_gateway(placement=placement, actors_per_core=1)
    unloaded = await gateway.new_lobby()
    await gateway.fleet.client(await gateway.owner(unloaded)).send(RELEASE_ALL)
    await gateway.new_lobby()
    assert await refusal_of(gateway.new_lobby()) == "SERVER_FULL"
    assert (await gateway.chat(unloaded)).seq == 2
    assert await refusal_of(gateway.new_lobby()) == "SERVER_FULL"


async def test_a_lost_workers_games_go_on_even_if_the_rest_are_full(new_gateway, ray):
    ray.alive.append(Node("node-b", "127.0.0.3", 1))
    gateway = await new_gateway(placement=Placement.DEDICATED, actors_per_core=1)
    codes = [await gateway.new_lobby() for _ in range(2)]
    ray.actors[await gateway.owner(codes[1])].kill()
    ray.dead = {ray.alive.pop().id}
    await gateway.fleet.refresh_nodes()
    assert [(await gateway.chat(code)).seq for code in codes] == [2, 2]


async def test_no_game_waits_for_an_actor_to_start_on_a_node_that_has_failed(gateway, store, ray):
    await leases.heartbeat(store, gateway.id, serving=True)
    await store.redis.hset(keys.OUTAGE, mapping={"ended": 0, "beat": 2**52})
    nodes = {"running": "node-a", "starting": "node-a", "slow": "node-b", "next": "node-b"}
    for name, node in nodes.items():
        await leases.grant_lease(store, leases.ActorInfo(name, node, shared=True), budget=9)
    await leases.renew_lease(store, "running", pid=1)
    await store.redis.zadd(keys.LEASES, {"running": 0, "slow": 1})

    lapsed = await leases.heartbeat(store, gateway.id, serving=True)
    assert lapsed.actors == ["running", "slow", "starting"]
    await leases.renew_lease(store, "next", pid=2)
    assert (await leases.read_membership(store)).suspect == {"node-a"}

    # This gateway has not heard of the failure yet.
    vacancy = placements.Vacancy(ray.alive[0], shared=False, budget=9)
    assert await gateway.fleet._start_if_vacant(vacancy) is None
    # Once it has, it may still use the node for want of another.
    assert await gateway.fleet._start_if_vacant(vacancy)


async def test_an_actor_whose_gateway_died_while_starting_it_is_given_up(
    gateway, store, monkeypatch
):
    phantom = leases.ActorInfo("phantom", "node-a", False)
    assert await leases.grant_lease(store, phantom, 4, even_if_suspect=False)
    monkeypatch.setattr(fleet, "REGISTER_SECONDS", 3600)
    await gateway.fleet.refresh()
    await gateway.fleet.client(phantom.id).send(PING)
    assert await leases.holds_lease(store, phantom.id)

    monkeypatch.setattr(fleet, "REGISTER_SECONDS", 0.01)
    assert await gateway.owner(await gateway.new_lobby()) != phantom.id
    assert not await leases.holds_lease(store, phantom.id)


async def test_an_actor_whose_class_ray_has_dropped_is_not_found(gateway, monkeypatch):
    def get_actor(name, namespace):
        raise AssertionError

    monkeypatch.setattr("ray.get_actor", get_actor)
    with closing(RayCluster(gateway.settings)) as cluster:
        assert await cluster.find("phantom") is None
