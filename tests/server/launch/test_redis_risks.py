from contextlib import aclosing

import pytest

from clueless_server.launch.redis.risks import find_risks
from clueless_server.launch.redis.server import RedisServer
from clueless_server.store.connection import Store


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ("", []),
        ("--appendonly no", ["set appendonly yes"]),
        ("--appendfsync everysec", ["set appendfsync always"]),
        ("--maxmemory-policy allkeys-lru", ["set maxmemory-policy noeviction"]),
    ],
)
async def test_a_redis_that_could_lose_moves_is_named(tmp_path_factory, options, advice):
    with RedisServer(tmp_path_factory.mktemp("redis"), *options.split()) as running:
        async with aclosing(Store(running.url)) as store:
            assert [risk.partition(": ")[2] for risk in await find_risks(store)] == advice
