"""Games that earlier versions stored. If one fails, mend the server, never the fixture."""

import json
import subprocess
import sys
from base64 import b64decode
from pathlib import Path

import grpc
import pytest
import redis
from google.protobuf.json_format import ParseDict

from clueless.detective import check_seal
from clueless.table.commands import FORMAT
from clueless.v1 import service_pb2 as api
from clueless.v1.position_pb2 import Position
from clueless.v1.table_pb2 import Table
from clueless.v1.view_pb2 import Desk
from clueless_server.launch.redis.server import RedisServer
from support.guests import Guest, Party, events_in, eventually
from support.servers import ServerProcess

FOLDERS = sorted(Path(__file__).parent.glob("format-*"))
KEEP_FOR_EVER = [f"--keep-{kind}=36500d" for kind in ("lobbies", "abandoned", "finished", "guests")]


def test_every_format_so_far_has_its_fixture():
    assert {folder.name for folder in FOLDERS} == {f"format-{n}" for n in range(1, FORMAT + 1)}


def load(folder, data_dir):
    with (
        RedisServer(data_dir / "redis", socket_path=data_dir / "s") as empty,
        redis.Redis.from_url(empty.url, protocol=2) as client,
    ):
        for line in map(json.loads, (folder / "redis.jsonl").read_text().splitlines()):
            client.execute_command(line["command"], line["key"], *map(b64decode, line["base64"]))
        client.save()


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_stored_games_open_as_they_were_and_can_be_finished(folder, tmp_path_factory):
    data_dir = tmp_path_factory.mktemp("stored")
    load(folder, data_dir)
    check_games(folder, data_dir)


def test_a_snapshot_of_the_releases_redis_is_restored_into_a_cluster(
    redis_cluster, tmp_path_factory
):
    old = tmp_path_factory.mktemp("stored")
    load(FOLDERS[0], old)
    command = [sys.executable, "-m", "clueless_server", "restore", "--redis-url", redis_cluster.url]
    snapshot = (old / "redis" / "dump.rdb").read_bytes()
    done = subprocess.run([*command, "-"], input=snapshot, capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"restored 6 games and 3 guests\n")
    check_games(FOLDERS[0], tmp_path_factory.mktemp("server"), "--redis-url", redis_cluster.url)


def check_games(folder, data_dir, *options):
    expected = json.loads((folder / "expected.json").read_text())
    codes = {label: game["code"] for label, game in expected["games"].items()}
    options += ("--no-rate-limits", "--placement", "shared", "--cores", 1, *KEEP_FOR_EVER)
    with (
        ServerProcess(data_dir, *options) as server,
        grpc.insecure_channel(server.address) as channel,
    ):
        guests = {name: Guest(channel, token) for name, token in expected["tokens"].items()}
        for name, guest in guests.items():
            assert guest.GetPlayer().player == ParseDict(expected["players"][name], api.Player())
            for game in expected["games"].values():
                check_view(guest.GetView(code=game["code"]), game["seen"][name])

        ann = guests["Ann"]
        assert ann.codes(api.LISTING_OPEN) == [codes["lobby"]]
        assert set(ann.codes(api.LISTING_MINE)) - set(ann.codes(api.LISTING_RUNNING)) == {
            codes["lobby"],
            codes["rolled"],
        }
        assert ann.codes(api.LISTING_MINE_FINISHED) == [codes["finished"]]
        eventually(lambda: not any(m.connected for m in ann.view(codes["teams"]).table.members))

        ann.StartGame(code=codes["lobby"])
        for code in codes.values():
            party = Party(code, *(guest for guest in guests.values() if guest.view(code).seat))
            assert party.play_out(first=2).winner
            assert check_seal(events_in(ann.history(code))) == []
            assert ann.GetReplay(code=code).replay.position == party.view.position
        assert ann.GetPlayer().player.games == len(codes)
    # The tests' cluster has no replicas, and the server rightly says so.
    logged = [line for line in server.stderr.splitlines() if "has no replica" not in line]
    assert "error" not in "".join(logged).lower()


def check_view(answer, seen):
    assert (answer.view.seat, answer.view.hand) == (seen["seat"], seen["hand"])
    assert answer.view.position == ParseDict(seen["position"], Position())
    assert answer.desk == ParseDict(seen["desk"], Desk())
    # Format 1's fixture did not save the table.
    if "table" in seen:
        assert lasting(answer.view.table) == lasting(ParseDict(seen["table"], Table()))


def lasting(table):
    """What a restart leaves alone, as it does not the clock or who is connected."""
    return table.settings, table.host, table.rematch, [m.declined_rematch for m in table.members]
