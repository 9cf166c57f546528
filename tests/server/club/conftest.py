import asyncio
from contextlib import AsyncExitStack, aclosing

import pytest

from clueless.v1 import service_pb2 as api
from clueless_server.api.club import moderation
from clueless_server.settings import Placement
from clueless_server.store.connection import Store
from support.club import ADMIN, account, hear_of_changes
from support.local_gateway import LocalGateway, LocalRay
from support.waiting import until


@pytest.fixture(params=["standalone", "cluster"])
async def new_gateway(request, store, redis_url, monkeypatch):
    """Every test runs on one Redis, and on a cluster, where its keys are in many partitions."""
    # These gateways poll only when a test tells them to, so there is nothing to wait for.
    monkeypatch.setattr(moderation, "POLL_SECONDS", 0)
    async with AsyncExitStack() as stack:
        if request.param == "cluster":
            redis_url = request.getfixturevalue("redis_cluster").url
            store = await stack.enter_async_context(aclosing(Store(redis_url)))
        ray = await stack.enter_async_context(aclosing(LocalRay(redis_url)))

        async def new_gateway(**settings):
            settings = {"placement": Placement.SHARED, "admin_token": ADMIN.token} | settings
            gateway = LocalGateway(store, redis_url, ray, **settings)
            await stack.enter_async_context(aclosing(gateway))
            await gateway.fleet.refresh_nodes()
            await hear_of_changes(gateway)
            return gateway

        yield new_gateway


@pytest.fixture
async def ann(gateway):
    return await account(gateway, "Ann")


@pytest.fixture
async def bob(gateway):
    return await account(gateway, "Bob")


@pytest.fixture
async def cat(gateway):
    return await account(gateway, "Cat")


@pytest.fixture
async def follow():
    """Opens a stream, and lets it catch up. Its task has what it has been sent, as `news`."""
    tasks = []

    async def follow(player, code):
        news = []

        async def write(data):
            news.append(api.WatchResponse.FromString(data).news)

        streams = player.gateway.services.streams
        watch = streams.watch(player.token, "", api.WatchRequest(code=code), write)
        tasks.append(task := asyncio.create_task(watch))
        task.news = news
        await until(lambda: any(each.HasField("caught_up") for each in news))
        return task

    yield follow
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
