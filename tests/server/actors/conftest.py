import pytest

from clueless_server.embedded.redis_server import RedisServer
from clueless_server.store.connection import Store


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
