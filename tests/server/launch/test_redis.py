import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import redis

from clueless_server.launch.redis import binary as redis_binary
from clueless_server.launch.redis.server import RedisServer
from clueless_server.settings import StartupError


@pytest.fixture
def store():
    with tempfile.TemporaryDirectory() as folder, RedisServer(Path(folder)) as running:
        yield running


def write_then_crash(store):
    with redis.Redis.from_url(store.url) as client:
        client.set("saved", b"ends in zeros\0\0")
    store.kill()
    (log,) = store.folder.glob("appendonlydir/*.incr.aof")
    return log


@pytest.mark.parametrize(
    "tail",
    [b"", b"*3\r\n$3\r\nSE", b"*1\r\n$5\r\nMULTI\r\n", b"\0" * 70_000, b"*3\r\n$3" + b"\0" * 9],
    ids=["nothing", "half a command", "half a script", "zeros", "half a command and zeros"],
)
def test_it_starts_after_a_torn_write_and_keeps_what_was_acknowledged(store, tail):
    log = write_then_crash(store)
    log.write_bytes(log.read_bytes() + tail)
    with redis.Redis.from_url(store.start().url) as client:
        assert client.get("saved") == b"ends in zeros\0\0"


def test_damage_elsewhere_is_reported_and_the_file_is_left_alone(store):
    log = write_then_crash(store)
    log.write_bytes(damaged := b"rubbish" + log.read_bytes())
    with pytest.raises(StartupError, match=r"Redis did not start: .*append only file"):
        store.start()
    assert log.read_bytes() == damaged


def program(path, version):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\necho Server v={version} sha=0\n")
    path.chmod(0o755)
    return path


@pytest.fixture
def bare_machine(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setattr(redis_binary, "_cache", lambda: tmp_path / "cache")
    return tmp_path


def test_a_server_on_the_path_is_used_unless_it_is_too_old(bare_machine):
    program(bare_machine / "bin/redis-server", "6.2.14")
    assert redis_binary.installed_redis() is None
    valkey = program(bare_machine / "bin/valkey-server", "8.1.0")
    assert redis_binary.find_redis() == valkey


def test_it_is_fetched_once_however_many_ask(bare_machine, monkeypatch, capsys):
    async def install(folder):
        program(folder / "redis/bin/redis-server", "8.0.0")

    monkeypatch.setattr(redis_binary, "_install", install)
    program(bare_machine / "cache/redis-fetch-interrupted/redis/bin/redis-server", "8.0.0")
    with ThreadPoolExecutor(4) as pool:
        found = set(pool.map(lambda _: redis_binary.find_redis(), range(4)))
    assert found == {bare_machine / "cache/redis/bin/redis-server"}
    assert capsys.readouterr().err.count("fetching conda-forge's") == 1
    assert not list(bare_machine.glob("cache/redis-fetch-*"))


def test_a_failed_fetch_leaves_nothing_and_names_the_command_to_install(bare_machine, monkeypatch):
    async def install(folder):
        program(folder / "redis/bin/redis-server", "8.0.0")
        raise OSError("the network is down\nand more")

    monkeypatch.setattr(redis_binary, "_install", install)
    with pytest.raises(StartupError, match=r"\(the network is down\); install it with `.*redis"):
        redis_binary.find_redis()
    assert redis_binary.installed_redis() is None


def test_the_documented_command_prints_the_path_of_redis():
    command = [sys.executable, "-m", "clueless_server.embedded.redis_binary"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert printed == f"{redis_binary.find_redis()}\n"
