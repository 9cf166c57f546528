"""Runs the commands of docs/backup.md, as they are written there."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import grpc
import pytest

from clueless.v1 import service_pb2 as api
from clueless_server.launch.redis.binary import find_redis
from support.guests import Guest, Party, lobby, redis_of, refused
from support.servers import ServerProcess

MANUAL = Path(__file__).parents[3] / "docs" / "backup.md"


def run_as_written(heading, folder, data_dir):
    """The first block of commands under a heading, but for starting the server."""
    block = re.search(rf"## {heading}\n.*?```sh\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]
    run_script(re.sub(r"(?m)^clueless-server serve .*", "", block), folder, data_dir)


def run_as_released(heading, folder, data_dir):
    """What the first release's manual said to do, as people still have such files and scripts."""
    scripts = {
        "Back up": 'redis-cli -s "$DATA_DIR/redis.sock" --rdb clueless.rdb',
        "Restore": 'mkdir -p -m 700 "$DATA_DIR" "$DATA_DIR/redis"\n'
        'cp clueless.rdb "$DATA_DIR/redis/appendonly.aof"',
    }
    run_script(scripts[heading], folder, data_dir)


def run_script(script, folder, data_dir):
    folders = Path(sys.executable).parent, os.environ["PATH"], find_redis().parent
    path = os.pathsep.join(map(str, folders))
    if not shutil.which("redis-cli", path=path):
        script = script.replace("redis-cli", "valkey-cli")
    env = os.environ | {"PATH": path, "DATA_DIR": str(data_dir)}
    subprocess.run(["sh", "-ec", script], cwd=folder, env=env, check=True, timeout=60)


@pytest.mark.parametrize("run", [run_as_written, run_as_released])
def test_a_running_servers_backup_is_restored_and_its_games_finish(run, server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("backup")
    source = redis_of(server)
    # Redis would wait five seconds for others who want the same copy.
    source.config_set("repl-diskless-sync-delay", 0)
    with grpc.insecure_channel(server.address) as channel:
        ann, bob = (Guest(channel).sign_in(name) for name in ("Ann", "Bob"))
        parties = [Party.start(ann, bob, edition=name) for name in ("clue-less", "big-bang")]
        for party in parties:
            party.play_until_a_card_is_owed()
            bob.WriteNotes(code=party.code, notes="kept")
        saved = {party.code: party.view for party in parties}
        run("Back up", folder, Path(source.get_connection_kwargs()["path"]).parent)
        too_late = lobby(ann)
        parties[0].step()

    run("Restore", folder, folder / "new")
    options = ("--no-rate-limits", "--placement", "shared", "--cores", 1)
    with (
        ServerProcess(folder / "new", *options) as restored,
        grpc.insecure_channel(restored.address) as channel,
    ):
        ann, bob = (Guest(channel, guest.token) for guest in (ann, bob))
        assert set(ann.codes(api.LISTING_MINE)) == set(saved)
        assert refused(ann.view, too_late) == "NO_SUCH_GAME"
        for code, before in saved.items():
            party = Party(code, ann, bob)
            assert (party.view.position, party.view.hand) == (before.position, before.hand)
            assert bob.GetView(code=code).desk.notes == "kept"
            assert party.play_out(first=2).winner
