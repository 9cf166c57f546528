from contextlib import AsyncExitStack, aclosing

import pytest
import redis.asyncio
from structlog.testing import capture_logs

from bench.redis_deployments import ClusterRedis
from clueless_server import logs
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
    # Tests look at, and tamper with, what is stored through a client of their own.
    async with redis.asyncio.Redis.from_url(redis_url, protocol=2) as store.redis:
        await store.redis.flushall()
        yield store
    await store.aclose()


@pytest.fixture(scope="session")
def _shared_cluster(tmp_path_factory):
    with ClusterRedis(tmp_path_factory.mktemp("cluster"), replicas=0, password="pw") as running:
        yield running


@pytest.fixture
def redis_cluster(_shared_cluster):
    """An empty cluster of three primaries, without replicas. Leave every node running."""
    _shared_cluster.wait_until_whole()
    for node in _shared_cluster.nodes:
        node.ask("FLUSHALL")
    return _shared_cluster


@pytest.fixture
def logged():
    logs._recent.clear()
    with capture_logs() as lines:
        yield lines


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
