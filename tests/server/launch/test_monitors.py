"""Trouble that lasts is logged when it begins and when it ends, and not in between."""

import json
import resource
import socket
from contextlib import ExitStack

import psutil
import pytest
from redis.exceptions import OutOfMemoryError
from structlog.testing import capture_logs

from clueless.v1.table_pb2 import STAGE_PLAYING
from clueless_client import Client
from clueless_server.launch.redis import monitors
from clueless_server.launch.redis.server import RedisServer
from clueless_server.store.cluster import draining
from support.servers import ServerProcess
from support.waiting import until


@pytest.fixture
def logged(monkeypatch):
    monkeypatch.setattr(monitors, "CHECK_SECONDS", 0.01)
    with capture_logs() as lines:
        yield lambda: [line["event"] for line in lines]


@pytest.mark.parametrize("between_checks", [False, True])
async def test_a_full_redis(store, logged, between_checks):
    monitor = monitors.RedisMonitor(store)
    await monitor.check_primaries()
    await store.redis.config_set("maxmemory", 1)
    try:
        with pytest.raises(OutOfMemoryError):
            await store.redis.set("more", 1)
        for _ in range(0 if between_checks else 3):
            await monitor.check_primaries()
    finally:
        await store.redis.config_set("maxmemory", 2**30)
    for _ in range(3):
        await monitor.check_primaries()
    full, room = logged()
    assert full.startswith("Redis is full") and "--redis-memory" in full
    assert room == "Redis has room again"


async def test_a_worker_logs_an_outage_and_a_drain(tmp_path_factory, background, logged):
    with RedisServer(tmp_path_factory.mktemp("redis")) as redis:
        redis.kill()
        background.start(monitors.log_worker_events(redis.url, "node"))
        await until(logged)
        redis.start()
        await draining.drain(redis.url, "node", timeout=60)
        await until(lambda: len(logged()) >= 4)
        assert logged() == [
            "cannot reach Redis, so this worker's games wait",
            "Redis is back",
            "this worker is being drained, and takes no more games",
            "this worker has handed its games over",
        ]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
async def test_at_the_limit_on_open_files_those_already_in_play_on(tmp_path):
    with ServerProcess(tmp_path, "--json-logs", "--placement", "shared") as server:
        async with Client(server.address) as client:
            await client.sign_in("Ada")
            code = await client.create_game()
            (gateway,) = (p for p in server.descendants() if "gateway_process" in str(p.cmdline()))
            limit = gateway.num_fds() + 60
            gateway.rlimit(psutil.RLIMIT_NOFILE, (limit, limit))
            with ExitStack() as crowd:
                for _ in range(100):
                    crowd.enter_context(socket.create_connection(("127.0.0.1", server.port)))
                await until(lambda: "too many open files" in server.stderr)
                await client.add_bot(code)
                await client.start_game(code)
                assert (await client.get_view(code)).view.table.stage == STAGE_PLAYING
            await until(lambda: "below the limit again" in server.stderr)
    lines = [json.loads(line) for line in server.stderr.splitlines()]
    (error,) = (line for line in lines if line["level"] == "error")
    assert error["limit"] == limit
    assert "ulimit" in error["event"]
