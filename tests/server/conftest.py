from contextlib import AsyncExitStack, aclosing

import pytest

from clueless_server.background import Background
from clueless_server.launch.redis.server import RedisServer
from clueless_server.store.connection import Store
from support.local_gateway import LocalGateway, LocalRay


@pytest.fixture(scope="module")
def redis_url(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as running:
        yield running.url


@pytest.fixture
async def store(redis_url):
    store = Store(redis_url)
    await store.redis.flushall()
    yield store
    await store.aclose()


@pytest.fixture
async def background():
    async with aclosing(Background()) as tasks:
        yield tasks


@pytest.fixture
async def ray(store, redis_url):
    async with aclosing(LocalRay(redis_url)) as cluster:
        yield cluster


@pytest.fixture
async def new_gateway(store, redis_url, ray):
    """Makes gateways that share one Redis and one cluster. The arguments are their settings."""
    async with AsyncExitStack() as stack:

        async def new_gateway(**settings):
            gateway = LocalGateway(store, redis_url, ray, **settings)
            await stack.enter_async_context(aclosing(gateway))
            await gateway.fleet.refresh_nodes()
            return gateway

        yield new_gateway


@pytest.fixture
async def gateway(new_gateway):
    return await new_gateway()
