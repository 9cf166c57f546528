"""The embedded Redis opens whatever can be opened, and says what could not."""

import asyncio
import contextlib
import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
import redis
from structlog.testing import capture_logs

from clueless_server.launch.processes.workspace import Workspace
from clueless_server.launch.redis import binary, embedded
from clueless_server.settings import StartupError
from clueless_server.store import keys
from support.waiting import until

GAME = keys.GAME + "ABCD"
TORN = b"*1\r\n$5\r\nMULTI\r\n*3\r\n$3\r\nSET\r\n$18\r\n" + GAME.encode() + b"\r\n$4\r\n"


@pytest.fixture
def root():
    with tempfile.TemporaryDirectory(prefix="it's ", dir="/tmp") as folder:
        yield Path(folder)


@contextlib.asynccontextmanager
async def opened(root, ceiling=None):
    workspace = Workspace(root, root, mark=f"{root}:")
    workspace.scratch.mkdir(exist_ok=True)
    async with embedded.embedded_redis(workspace, ceiling) as url:
        with redis.Redis.from_url(url) as client:
            yield client


@pytest.fixture
async def commands(root):
    """The file of commands, after three changes to one game."""
    async with opened(root) as client:
        for move in (b"first", b"second", b"third\0\0"):
            client.pipeline().set(GAME, move).incr("moves").execute()
    (file,) = root.glob("redis/appendonlydir/*.incr.aof")
    return file


def follow(advice):
    (command,) = re.findall("`(.*?)`", str(advice))
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    return subprocess.run(command, shell=True, env=env, check=True, capture_output=True).stdout


async def refusal(root):
    with pytest.raises(StartupError) as raised:
        async with opened(root):
            pass
    return str(raised.value)


@pytest.mark.parametrize(
    "tail",
    [b"rubbish\r\n", TORN, b"\0" * 70_000, TORN[15:] + b"ha\0\0\0\0", TORN + b"half\r\n"],
    ids=["rubbish", "half a command", "zeros", "a command that ends in zeros", "half a script"],
)
async def test_a_damaged_end_is_dropped_kept_and_named(root, commands, logged, tail):
    commands.write_bytes(damaged := commands.read_bytes() + tail)
    for _ in range(2):
        async with opened(root) as client:
            assert client.get(GAME) == b"third\0\0"
    (line,) = logged
    (copy,) = root.glob("redis/damaged-*/*")
    assert copy.read_bytes() == damaged
    assert line["notice"]
    assert f"dropped the last {len(tail):,} bytes" in line["event"]
    assert str(copy.parent) in line["event"]
    assert ("ABCD" in line["event"]) == (b"ABCD" in tail)


async def test_a_file_cut_between_two_changes_is_noticed(root, commands, logged):
    whole = commands.read_bytes()
    commands.write_bytes(cut := whole[: whole.rindex(b"*1\r\n$5\r\nMULTI")])
    for _ in range(2):
        async with opened(root) as client:
            assert client.get(GAME) == b"second"
    (line,) = logged
    assert f"{len(whole) - len(cut)} bytes shorter" in line["event"]


@pytest.mark.parametrize("garbled", [(b"$6", b"?6"), (b"$6", b"$999"), (b"SET", b"SXT")])
async def test_damage_in_the_middle_is_left_until_the_advice_is_followed(root, commands, garbled):
    second = b"SET\r\n$18\r\n" + GAME.encode() + b"\r\n$6\r\nsecond"
    commands.write_bytes(damaged := commands.read_bytes().replace(second, second.replace(*garbled)))
    advice = await refusal(root)
    assert commands.read_bytes() == damaged
    assert b"with changes to ABCD" in follow(advice)
    async with opened(root) as client:
        assert client.mget(GAME, "moves") == [b"first", b"1"]
    assert [copy.read_bytes() for copy in root.glob("redis/damaged-*/*")] == [damaged]


@pytest.mark.parametrize(
    ("pattern", "damage"),
    [
        ("*.rdb", lambda file: file.write_bytes(file.read_bytes()[:-20])),
        ("*.rdb", lambda file: file.write_bytes(b"")),
        ("*.manifest", Path.unlink),
        ("*.manifest", lambda file: file.write_bytes(b"\xff rubbish")),
        ("*.incr.aof", Path.unlink),
    ],
    ids=["a cut snapshot", "an empty snapshot", "no manifest", "a bad manifest", "no commands"],
)
async def test_what_cannot_be_repaired_can_be_set_aside(root, commands, pattern, damage):
    damage(*commands.parent.glob(pattern))
    left = {file.name: file.read_bytes() for file in commands.parent.iterdir()}
    follow(await refusal(root))
    async with opened(root) as client:
        assert client.dbsize() == 0
    assert {f.name: f.read_bytes() for f in root.glob("redis-damaged/appendonlydir/*")} == left


@pytest.fixture
def older_redis(root, monkeypatch):
    """This answers as an old server does to a later one's files, and is the first on PATH."""
    real = binary.find_redis()
    older = root / "bin/redis-server"
    older.parent.mkdir()
    version = "Redis v=7.0.15" if binary.is_at_least(real, "valkey", "7") else "Valkey v=7.2.5"
    older.write_text(
        f'#!/bin/sh\n[ "$1" = --version ] && echo {version} && exit\n'
        'echo "# Can\'t handle RDB format version 14"; exit 1\n'
    )
    older.chmod(0o755)
    monkeypatch.setenv("PATH", str(older.parent))
    monkeypatch.setattr(binary, "_fetched", lambda: real)
    return real


async def test_a_redis_that_can_read_the_games_is_chosen(root, commands, older_redis, logged):
    # The release left no file of its own beside Redis's.
    (commands.parent / "sizes.json").unlink()
    async with opened(root) as client:
        assert client.get("moves") == b"3"
    assert logged == []


async def test_without_such_a_redis_the_version_is_named(root, commands, older_redis, monkeypatch):
    async def offline(workspace, version):
        raise StartupError(f"could not fetch {version}")

    monkeypatch.setattr(binary, "_fetched", lambda: root / "nothing")
    monkeypatch.setattr(embedded, "_fetch", offline)
    (snapshot,) = commands.parent.glob("*.rdb")
    snapshot.write_bytes(b"REDIS0099\xfa\x09redis-ver\x0699.2.1")
    assert re.search(r"put redis-server 99.2.1 or later on PATH.* fetch 99.2$", await refusal(root))


async def test_games_larger_than_the_ceiling_still_open(root):
    async with opened(root) as client:
        assert client.info("memory")["maxmemory"] > 0
        client.set(GAME, b"x" * 2**24)
    async with opened(root, ceiling=2**23) as client:
        assert client.strlen(GAME) == 2**24
        with pytest.raises(redis.exceptions.OutOfMemoryError):
            client.set("more", 1)


async def _fill_the_disk(root):
    """This runs in a process of its own, in which `root` is a small file system."""

    def has_move():
        with contextlib.suppress(redis.RedisError):
            return client.get(GAME) == b"saved"

    with capture_logs() as lines:
        async with opened(root) as client:
            client.set(GAME, "saved")
            with contextlib.suppress(OSError):
                (root / "filler").write_bytes(bytes(2**23))
            with pytest.raises(redis.ConnectionError):
                client.set(GAME, b"unsaved" * 9999)
            looks = []
            look = embedded.disk_problem
            embedded.disk_problem = lambda folder: looks.append(folder) or look(folder)
            await until(lambda: len(looks) >= 3)
            (root / "filler").unlink()
            await until(lambda: has_move() and len(lines) > 1)
    print(*(line["event"] for line in lines), sep="\n")


def test_a_full_disk_is_named_once_and_so_is_its_end(root):
    mount = f"mount -t tmpfs -o size=4m none {shlex.quote(str(root))}"
    in_namespace = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
    if sys.platform != "linux" or subprocess.run([*in_namespace, mount]).returncode:
        pytest.skip("needs a mount namespace")
    done = subprocess.run(
        [*in_namespace, f"{mount} && {shlex.join([sys.executable, __file__, str(root)])}"],
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])},
        capture_output=True,
        text=True,
    )
    assert done.stdout.splitlines() == [
        f"the disk that holds {root} is full; games wait, with nothing lost, until that ends",
        "the disk takes writes again, and games go on",
    ], done.stderr


if __name__ == "__main__":
    asyncio.run(_fill_the_disk(Path(sys.argv[1])))
