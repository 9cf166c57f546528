"""However a server ends, it leaves nothing running, and its games go on after the next start."""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
import pytest

from clueless.v1.table_pb2 import STAGE_PLAYING
from clueless_client import Client
from clueless_server.launch.processes.cleanup import MARK
from clueless_server.launch.ray.log_files import KEEP_SECONDS, remove_old_logs
from clueless_server.launch.redis.binary import find_redis
from support.servers import ServerProcess
from support.waiting import until


def started_by(data_dir):
    """The living processes of any server that has used this directory."""
    lock = (data_dir / "lock").stat()
    prefix = f"{lock.st_dev}:{lock.st_ino}:"
    processes = psutil.process_iter(["environ"])
    return [p for p in processes if (p.info["environ"] or {}).get(MARK, "").startswith(prefix)]


def alive(processes):
    def lives(process):
        with contextlib.suppress(psutil.NoSuchProcess):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE

    return list(filter(lives, processes))


def part(server, word):
    (found,) = (p for p in alive(server.descendants()) if word in " ".join(p.cmdline()[:4]))
    return found


@contextlib.contextmanager
def launched(data_dir, *options, env=None):
    """A server that leads a process group, as one started from a shell does."""
    command = [sys.executable, "-m", "clueless_server", "serve", "--port", "0"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [*command, "--data-dir", data_dir, *options], text=True, env=env, process_group=0, **pipes
    ) as process:
        try:
            yield process
        finally:
            process.kill()


async def start_game(client):
    await client.sign_in("Ada")
    code = await client.create_game()
    await client.add_bot(code)
    await client.start_game(code)
    return code


async def test_a_run_prints_one_line_and_ctrl_c_leaves_nothing(tmp_path):
    data_dir = tmp_path / (
        "a folder with spaces, 'quotes', 100% and a path too long für sockets" * 2
    )
    home = tmp_path / "josé"
    home.mkdir()
    env = os.environ | {
        "HOME": str(home),
        "TMPDIR": str(home),
        "PATH": f"{find_redis().parent}:{os.environ['PATH']}",
        # Meant for some other Ray, and not to be heeded.
        "RAY_ADDRESS": "127.0.0.1:1",
    }
    with launched(data_dir, env=env) as server:
        address = server.stdout.readline().removeprefix("listening on ")
        assert (data_dir / "address").read_text() == address
        socket = Path((data_dir / "redis-url").read_text().strip().removeprefix("unix://"))
        assert socket.is_socket()
        assert socket.parent.stat().st_mode & 0o777 == data_dir.stat().st_mode & 0o777 == 0o700
        async with Client(address.strip()) as client:
            await start_game(client)
        parent = psutil.Process(server.pid)
        # A spare actor may be starting between the two looks.
        await until(lambda: set(parent.children(recursive=True)) == set(started_by(data_dir)))
        children = started_by(data_dir)
        actors = [child for child in children if "GameActor" in child.name()]
        assert {actor.nice() for actor in actors} == {os.nice(0)}

        os.killpg(server.pid, signal.SIGINT)
        os.killpg(server.pid, signal.SIGINT)

        assert server.communicate() == ("", "")
        assert server.returncode == 0
    assert not [child for child in children if child.is_running()]
    assert not socket.parent.exists()
    assert not list(home.iterdir())
    assert sorted(path.name for path in data_dir.iterdir()) == ["lock", "redis"]


async def test_a_short_path_that_is_not_ascii_works():
    # Unlike a long path, this one has room for sockets.
    with (
        tempfile.TemporaryDirectory(prefix="zoë's \"%41{0}", dir="/tmp") as folder,
        ServerProcess(Path(folder)) as server,
    ):
        async with Client(server.address) as client:
            await start_game(client)
        assert (Path(folder) / "redis.sock").is_socket()
        assert list(Path(folder).glob(".clueless-run/ray/session_latest/logs/raylet.*"))
        assert server.stderr == ""


@pytest.mark.parametrize(
    ("how", "once_running"),
    [(signal.SIGINT, "redis-server"), (signal.SIGHUP, "gcs_server"), (signal.SIGTERM, "raylet")],
)
async def test_a_signal_during_start_up_leaves_nothing(tmp_path, how, once_running):
    with launched(tmp_path) as server:
        parent = psutil.Process(server.pid)

        def has_begun():
            with contextlib.suppress(psutil.NoSuchProcess):
                names = [child.name() for child in parent.children(recursive=True)]
                return once_running in (name.replace("valkey", "redis") for name in names)

        await until(has_begun)
        os.killpg(server.pid, how)
        assert server.communicate()[1] == ""
        assert server.returncode == 0
    assert not started_by(tmp_path)


def test_it_stops_when_its_parent_closes_its_input(tmp_path):
    with launched(tmp_path, "--exit-with-parent") as server:
        assert server.stdout.readline().startswith("listening on 127.0.0.1:")
        assert server.communicate() == ("", "")
        assert server.returncode == 0
    assert not started_by(tmp_path)


async def test_after_sigkill_nothing_stays_and_the_game_goes_on(tmp_path):
    with ServerProcess(tmp_path) as server:
        async with Client(server.address) as client:
            code = await start_game(client)

            # With its watchdog dead too, it falls to the next start to clear up.
            children = server.descendants()
            redis = part(server, "-server --port")
            part(server, "clueless-watchdog").kill()
            server.stop(signal.SIGKILL)
            assert alive([redis])
            server.start()
            assert not alive(children)
            await client.send_chat(code, "back again")
            assert (await client.get_view(code)).view.table.stage == STAGE_PLAYING

        children = server.descendants()
        server.stop(signal.SIGKILL)
        await until(lambda: not alive(children))
        assert server.stderr == ""


async def test_it_replaces_redis_and_gateways_but_not_ray(tmp_path):
    with ServerProcess(tmp_path) as server:
        async with Client(server.address) as client:
            code = await start_game(client)
            for word, logged in (
                ("gateway_process", "a gateway died"),
                ("-server --port", "Redis died"),
            ):
                victim = part(server, word)
                victim.kill()
                await until(lambda: logged in server.stderr)  # noqa: B023 - called at once
                await client.send_chat(code, "still here")
                assert part(server, word) != victim

        logs = tmp_path / ".clueless-run/ray/session_latest/logs"
        assert len(list(logs.glob("python-core-driver-*"))) == 2
        remove_old_logs(logs, time.time() + 2 * KEEP_SECONDS)
        (kept,) = logs.glob("python-core-driver-*")
        assert kept.stem.endswith(f"_{part(server, 'gateway_process').pid}")

        children = server.descendants()
        before = server.stderr
        part(server, "raylet/raylet").kill()

        assert server.process.wait(60) == 1
        assert server.process.stdout.read() == ""
        server.process.stdout.close()
        assert (
            server.stderr.removeprefix(before).splitlines()[-1].startswith("error: Ray has stopped")
        )
        assert "Traceback" not in server.stderr
        assert not alive(children)
