"""`backup` and `restore`, on each kind of Redis. The manual's commands are tested in stored/."""

import asyncio
import gzip
import io
import random
import shutil

import msgpack
import pytest

from clueless.v1.service_pb2 import LISTING_MINE, LISTING_MINE_FINISHED, LISTING_OPEN
from clueless_server.launch import backups
from clueless_server.launch.backups import back_up, restore_from
from clueless_server.launch.processes.workspace import open_workspace
from clueless_server.launch.redis.embedded import embedded_redis
from clueless_server.store import keys
from clueless_server.store.backup import contents, export, restore
from clueless_server.store.backup.contents import BackupError, GameEntry, Tally
from clueless_server.store.backup.file import read_entries
from clueless_server.store.cluster import leases
from clueless_server.store.games import commits
from clueless_server.store.games.records import read_log
from support.local_gateway import local_gateway


@pytest.fixture
def path(tmp_path):
    return tmp_path / "zoë's backup"


@pytest.fixture
async def gateway(store, redis_url):
    async with local_gateway(redis_url) as running:
        yield running


@pytest.fixture
async def saved(gateway, redis_url, path):
    """The code of the one lobby in a backup."""
    code = await gateway.new_lobby()
    assert await back_up(redis_url, path) == Tally(games=1, guests=1)
    return code


def lasting(path):
    """A backup's entries, without the times that a restore changes."""
    with path.open("rb") as file:
        entries = list(read_entries(file))
    for entry in entries:
        if isinstance(entry, GameEntry):
            entry.fields.pop(b"recovered", None)
    timeless = [e._replace(keep_ms=e.keep_ms > 0) if hasattr(e, "keep_ms") else e for e in entries]
    return sorted(timeless, key=lambda entry: (type(entry).__name__, entry[0]))


def test_every_kind_of_key_is_saved_rebuilt_or_left_out_on_purpose():
    kinds = [*contents.SAVED, *contents.REBUILT, *contents.LEFT_OUT]
    assert sorted(kinds) == sorted(keys.ALL.values())


async def test_games_go_from_one_redis_to_a_cluster_and_back_to_a_data_directory(
    gateway, redis_url, redis_cluster, path, tmp_path_factory, monkeypatch
):
    for module in (export, restore):
        monkeypatch.setattr(module, "LOG_PAGE", 2)
    ann, bob = [await gateway.sign_in(name) for name in ("Ann", "Bob")]
    finished, running = [await gateway.new_game(ann, bob) for _ in range(2)]
    await gateway.win(finished, ann, bob)
    await gateway.call("WriteNotes", bob, code=running, notes="kept")
    lobby = (await gateway.call("CreateGame", ann, request_id="once")).code
    assert await back_up(redis_url, path) == Tally(games=3, guests=2)
    assert path.stat().st_mode & 0o777 == 0o600

    assert await restore_from(path, redis_cluster.url, replace=False) == Tally(3, 2)
    again, data_dir = path.with_name("again"), tmp_path_factory.mktemp("data")
    await back_up(redis_cluster.url, again)
    await restore_from(again, data_dir, replace=False)
    await back_up(data_dir, again)
    assert lasting(again) == lasting(path)

    async with local_gateway(redis_cluster.url) as moved:
        assert await moved.listed(bob, LISTING_OPEN) == [lobby]
        assert await moved.listed(bob, LISTING_MINE) == [running]
        assert await moved.listed(bob, LISTING_MINE_FINISHED) == [finished]
        assert (await moved.call("GetView", bob, code=running)).desk.notes == "kept"
        assert (await moved.call("CreateGame", ann, request_id="once")).code == lobby
        await moved.win(running, bob, ann)
        assert [await moved.games_and_wins(guest) for guest in (ann, bob)] == [(2, 1), (2, 1)]


async def test_a_backup_is_whole_while_games_are_played_and_their_slots_move(
    redis_cluster, redis_url, store, path
):
    async with local_gateway(redis_cluster.url) as gateway:
        codes = [await gateway.new_lobby() for _ in range(8)]

        def reshard():
            for code in codes:
                partition = gateway.store.partition_of(code)
                others = set(redis_cluster.nodes) - {redis_cluster.primary_of(partition)}
                redis_cluster.move_slot(partition.slot, others.pop())

        async def play(code):
            while not moving.done():
                await gateway.chat_until_answered(code)

        moving = asyncio.create_task(asyncio.to_thread(reshard))
        playing = asyncio.gather(*map(play, codes[:2]))
        while True:
            seen = {code: (await gateway.chat_until_answered(code)).seq for code in codes}
            assert await back_up(redis_cluster.url, path) == Tally(8, 8)
            if moving.done():
                break
        await asyncio.gather(moving, playing)

    await restore_from(path, redis_url, replace=False)
    async with local_gateway(redis_url) as restored:
        for code in codes:
            seq = (await restored.record(code)).seq
            assert seq >= seen[code]
            assert len(await read_log(store, code, seq - 1, seq)) == 1
            assert (await restored.chat(code)).seq == seq + 1


async def test_a_result_that_was_still_in_the_outbox_is_counted(
    redis_cluster, redis_url, store, path, monkeypatch
):
    async def as_if_it_had_died(*_):
        return []

    monkeypatch.setattr(commits, "deliver", as_if_it_had_died)
    async with local_gateway(redis_cluster.url) as gateway:
        ann, bob = [await gateway.sign_in(name) for name in ("Ann", "Bob")]
        home = gateway.store.partition_of(ann.id)
        code = await gateway.lobby_where(lambda partition: partition != home, ann)
        await gateway.call("JoinGame", bob, code=code)
        await gateway.call("StartGame", ann, code=code)
        await gateway.win(code, ann, bob)
        assert await gateway.games_and_wins(ann) == (0, 0)
    await back_up(redis_cluster.url, path)
    await restore_from(path, redis_url, replace=False)
    async with local_gateway(redis_url) as restored:
        assert await restored.games_and_wins(ann) == (1, 1)
        assert await restored.listed(ann, LISTING_MINE_FINISHED) == [code]


async def test_a_restore_deletes_nothing_unless_it_is_told_to(
    gateway, redis_url, store, saved, path
):
    later = await gateway.new_lobby()
    await store.redis.set("another program's", "key")
    with pytest.raises(BackupError, match=r"holds 2 games and 2 guests; .* --replace"):
        await restore_from(path, redis_url, replace=False)
    assert await gateway.record(later)
    await restore_from(path, redis_url, replace=True)
    assert await store.redis.keys(keys.GAME + "*") == [(keys.GAME + saved).encode()]
    assert await store.redis.get("another program's") == b"key"


async def test_a_restore_under_a_running_server_is_refused(
    redis_url, store, saved, path, monkeypatch, tmp_path_factory
):
    monkeypatch.setattr(backups, "LEASE_MS", -1000)
    await store.redis.zadd(keys.GATEWAYS, {"alive": 2**52})
    with pytest.raises(BackupError, match="stop every gateway first"):
        await restore_from(path, redis_url, replace=True)
    assert (await leases.read_membership(store)).gateways == 1
    data_dir = tmp_path_factory.mktemp("data")
    with open_workspace(data_dir), pytest.raises(BackupError, match="stop it first"):
        await restore_from(path, data_dir, replace=True)


async def test_an_interrupted_restore_can_be_run_again(redis_url, store, saved, path, monkeypatch):
    def first_entry_only():
        with path.open("rb") as file:
            yield next(read_entries(file))
        raise KeyboardInterrupt

    monkeypatch.setattr(restore, "_BATCH", 1)
    with pytest.raises(KeyboardInterrupt):
        await restore.restore(store, first_entry_only(), replace=True)
    assert await store.redis.exists(keys.GAME + saved)
    with pytest.raises(BackupError, match="restore has begun"):
        await back_up(redis_url, path)

    await restore_from(path, redis_url, replace=False)
    await back_up(redis_url, path.with_name("again"))
    assert lasting(path.with_name("again")) == lasting(path)


def newer(data):
    header, *rest = msgpack.Unpacker(io.BytesIO(gzip.decompress(data)))
    return gzip.compress(b"".join(map(msgpack.packb, [[header[0], 2, *header[2:]], *rest])))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "not a backup"),
        (lambda data: gzip.compress(b"some text"), "not a backup"),
        (lambda data: data[: len(data) // 2], "cut short"),
        (lambda data: data[:-4], "cut short"),
        (lambda data: gzip.compress(gzip.decompress(data)[:-6]), "cut short"),
        (lambda data: data[:-8] + bytes([data[-8] ^ 1]) + data[-7:], "damaged"),
        (lambda data: data + data, "damaged"),
        (lambda data: b"REDIS0009" + random.Random(1).randbytes(99), "Redis snapshot"),
        (newer, "newer server"),
    ],
)
async def test_a_spoilt_file_is_named_and_changes_nothing(
    gateway, redis_url, saved, path, spoil, cause
):
    later = await gateway.new_lobby()
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(BackupError, match=f"cannot read {path}: .*{cause}"):
        await restore_from(path, redis_url, replace=True)
    assert await gateway.record(later)


async def test_a_damaged_game_is_kept_as_it_is(gateway, redis_url, store, path, logged):
    code = await gateway.new_lobby()
    await store.redis.hset(keys.GAME + code, "record", b"\xff")
    await back_up(redis_url, path)
    await restore_from(path, redis_url, replace=True)
    assert await store.redis.hget(keys.GAME + code, "record") == b"\xff"
    assert [line["game"] for line in logged if "damaged" in line["event"]] == [code]


async def test_an_emptied_redis_does_not_replace_the_last_backup(redis_url, store, saved, path):
    before = path.read_bytes()
    await store.redis.flushall()
    with pytest.raises(BackupError, match="nothing to back up"):
        await back_up(redis_url, path)
    assert [each.read_bytes() for each in path.parent.iterdir()] == [before]


async def test_a_copy_of_a_running_servers_directory_is_backed_up_as_itself(tmp_path_factory, path):
    original, copy = tmp_path_factory.mktemp("data"), tmp_path_factory.mktemp("copy")
    with open_workspace(original) as workspace:
        async with embedded_redis(workspace, None) as url, local_gateway(url) as gateway:
            await gateway.new_lobby()
            skipped = shutil.ignore_patterns("*.sock")
            shutil.copytree(original, copy, ignore=skipped, dirs_exist_ok=True)
            await gateway.new_lobby()
            assert await back_up(original, path) == Tally(2, 2)
            assert await back_up(copy, path) == Tally(1, 1)
