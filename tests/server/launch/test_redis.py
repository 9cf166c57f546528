import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from clueless_server.launch.redis import binary as redis_binary
from clueless_server.launch.redis.memory import default_ceiling
from clueless_server.settings import StartupError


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
    async def install(folder, version):
        program(folder / "redis/bin/redis-server", "8.0.0")

    monkeypatch.setattr(redis_binary, "_install", install)
    program(bare_machine / "cache/redis-fetch-interrupted/redis/bin/redis-server", "8.0.0")
    with ThreadPoolExecutor(4) as pool:
        found = set(pool.map(lambda _: redis_binary.find_redis(), range(4)))
    assert found == {bare_machine / "cache/redis/bin/redis-server"}
    assert capsys.readouterr().err.count("fetching conda-forge's") == 1
    assert not list(bare_machine.glob("cache/redis-fetch-*"))


def test_a_failed_fetch_leaves_nothing_and_names_the_command_to_install(bare_machine, monkeypatch):
    async def install(folder, version):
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


def test_a_failed_fetch_of_a_later_version_keeps_the_earlier_one(bare_machine, monkeypatch):
    async def install(folder, version):
        raise OSError("the network is down")

    monkeypatch.setattr(redis_binary, "_install", install)
    earlier = program(bare_machine / "cache/redis/bin/redis-server", "8.2.1")
    assert redis_binary.fetch_redis("8.2") == earlier
    with pytest.raises(StartupError, match="the network is down"):
        redis_binary.fetch_redis("8.10")
    assert redis_binary.installed_redis() == earlier


@pytest.mark.parametrize(
    ("files", "memory"),
    [
        ({}, None),
        ({"memory.max": "max"}, None),
        ({"memory.max": 2**28}, 2**28),
        ({"memory/memory.limit_in_bytes": 2**28}, 2**28),
        ({"memory/memory.limit_in_bytes": 2**62}, None),
        ({"system/memory.max": 2**27, "system/clueless/memory.max": 2**28}, 2**27),
    ],
)
def test_the_default_ceiling_is_a_quarter_of_the_tightest_limit(tmp_path, files, memory):
    written = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in (written | {"proc/self/cgroup": "0::/system/clueless"}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    assert default_ceiling(tmp_path) == (memory or psutil.virtual_memory().total) // 4
