from types import SimpleNamespace

import pytest
import redis

from clueless_server.launch.redis.server import RedisServer
from support.live_games import ADMIN_TOKEN
from support.redis_tap import RedisTap
from support.servers import ServerProcess


@pytest.fixture(scope="session")
def rig(tmp_path_factory):
    """A server with an actor for each game, whose Redis a test can get at."""
    folder = tmp_path_factory.mktemp("rig")
    with RedisServer(folder / "redis") as store, RedisTap(store.socket_path) as tap:
        options = ("--redis-url", tap.url, "--admin-token", ADMIN_TOKEN, "--no-rate-limits")
        with (
            ServerProcess(folder / "server", *options) as server,
            redis.Redis.from_url(store.url) as connection,
        ):
            yield SimpleNamespace(
                server=server, address=server.address, store=store, tap=tap, redis=connection
            )
        assert "Traceback" not in server.stderr
