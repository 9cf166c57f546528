"""All that an operator does to a cluster, and all that befalls it, while games are played."""

import asyncio
import contextlib
import json
import time
from asyncio import to_thread

import pytest

from support.cluster import GATEWAY_IPS
from support.cluster_play import command, games_by_address, play_goes_on, playing

pytestmark = [pytest.mark.slow, pytest.mark.timeout(600)]

SECOND_HEAD = "127.73.0.6:6381"
UNLIMITED = {"CLUELESS_NO_RATE_LIMITS": "1"}


def test_no_move_is_lost_through_the_life_of_a_cluster(cluster):
    # In the worst order: each role starts before those that it needs.
    gateways = [cluster.gateway(ip, **UNLIMITED) for ip in GATEWAY_IPS]
    workers = [cluster.worker(), cluster.worker()]
    head = cluster.head()
    cluster.redis()
    for role in (head, *workers, *gateways):
        role.ready()

    asyncio.run(operate(cluster, head, workers, gateways))

    secrets = (cluster.ray_token, cluster.admin_token, cluster.redis_url.split("@")[0])
    for role in cluster.roles:
        log = role.log.read_text()
        assert not any(secret in log for secret in secrets)
        if role.name != "redis":
            assert all("event" in json.loads(line) for line in log.splitlines())


async def operate(cluster, head, workers, gateways):
    async with playing(cluster, gateways, 4) as tables:

        async def busy():
            return set(await games_by_address(cluster, gateways[-1]))

        @contextlib.asynccontextmanager
        async def step(name):
            began = time.monotonic()
            yield
            await play_goes_on(tables)
            print(f"{time.monotonic() - began:5.1f} s  {name}")

        first, second = workers
        assert await busy() == {first.ip, second.ip}

        async with step("add a worker"):
            third = cluster.worker()
            await to_thread(third.ready)

        async with step("drain a worker"):
            said = await command(
                "drain", first.ip, "--wait", **cluster.admin_variables(gateways[0])
            )
            assert said.endswith(f"at {first.ip} is empty.\n")
        assert await busy() == {second.ip, third.ip}
        assert await to_thread(first.stop) == 0

        async with step("kill a worker"):
            await to_thread(second.kill)
        assert await busy() == {third.ip}

        for gateway in gateways:
            async with step("restart a gateway"):
                assert await to_thread(gateway.stop) == 0
                await to_thread(gateway.start().ready)

        async with step("kill and restart the head"):
            await to_thread(head.kill)
            await to_thread(head.start().ready)
            await to_thread(third.ready)  # it has joined the new head by itself
        assert await busy() == {third.ip}

        async with step("move to a second Ray cluster"):
            fresh = [cluster.head(SECOND_HEAD), cluster.worker(SECOND_HEAD)]
            for role in fresh:
                await to_thread(role.ready)
            for index, old in enumerate(gateways):
                assert await to_thread(old.stop) == 0
                gateways[index] = cluster.gateway(old.ip, SECOND_HEAD, **UNLIMITED)
                await to_thread(gateways[index].ready)
            assert await to_thread(third.stop) == 0
            assert await to_thread(head.stop) == 0
        assert await busy() == {fresh[1].ip}
        assert "not handed over" not in third.log.read_text()

    print(f"{sum(t.finished for t in tables)} games, {sum(t.moves for t in tables)} moves")
