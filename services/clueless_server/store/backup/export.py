"""Reads everything that lasts, while games go on.

Each game is read at one moment. What a game depends on is read after it, so none of that can be
missing: its edition, its players, and its result, first in the outbox and then in their records,
ratings and leagues.
"""

from collections.abc import AsyncIterator
from typing import Any

from clueless_server.logs import log
from clueless_server.store import keys
from clueless_server.store.backup.contents import (
    AdminActionEntry,
    BackupError,
    EditionEntry,
    Entry,
    GameEntry,
    GuestEntry,
    HashEntry,
    MessageEntry,
    ReservationEntry,
)
from clueless_server.store.backup.restore import is_restoring
from clueless_server.store.backup.scanning import names_under, read_patiently
from clueless_server.store.connection import Store
from clueless_server.store.games.records import LOG_PAGE
from clueless_server.store.outbox.messages import pending_result
from clueless_server.store.scripts import load_script, pack, script_call
from clueless_server.store.topology.partitions import NAMESPACE, Script

# A move waits behind one batch at most.
_BATCH = 20

_READ_GAME = load_script("backup", "read_game")
_READ_HASH = load_script("backup", "read_hash")
_READ_RESERVATION = load_script("backup", "read_reservation")


async def export(store: Store) -> AsyncIterator[Entry]:
    if await is_restoring(store):
        raise BackupError("a restore has begun there and not ended")
    async for code, reply in _read_each(store, keys.GAME, _READ_GAME, LOG_PAGE):
        if game := await _whole_game(store, code, *reply):
            yield game
    async for edition in _editions(store):
        yield edition
    outboxes = [each.command("ZRANGE", keys.OUTBOX, 0, -1) for each in store.partitions]
    for messages in await read_patiently(store, outboxes):
        for packed in messages or ():
            yield MessageEntry(packed)
    async for guest in _hashes(store, keys.GUEST):
        yield GuestEntry(guest.home, guest.fields, guest.keep_ms)
    async for entry in _club(store):
        yield entry
    async for purpose, (taken, keep_ms) in _read_each(store, keys.RESERVATION, _READ_RESERVATION):
        if taken:
            yield ReservationEntry(purpose, taken.decode(), keep_ms)


async def _club(store: Store) -> AsyncIterator[Entry]:
    club = store.partition_of(keys.CLUB)
    calls = (
        club.command("ZRANGE", keys.RESULTS, 0, -1),
        club.command("LRANGE", keys.ADMIN_LOG, 0, -1),
    )
    pending, actions = await read_patiently(store, calls)
    for serialised in pending or ():
        yield MessageEntry(pack(pending_result(serialised)))
    for data in actions or ():
        yield AdminActionEntry(data)
    for prefix in (keys.RATINGS, keys.LEAGUE, keys.REPLAY, keys.REPORTS):
        async for entry in _hashes(store, prefix):
            yield entry


async def _hashes(store: Store, prefix: str) -> AsyncIterator[HashEntry]:
    stem = prefix.removeprefix(NAMESPACE)
    async for name, (fields, keep_ms) in _read_each(store, prefix, _READ_HASH, stem):
        if fields:
            yield HashEntry(prefix + name, _home_of(prefix, name), _as_dict(fields), keep_ms)


def _home_of(prefix: str, name: str) -> str:
    if prefix in (keys.RATINGS, keys.REPORTS):
        return keys.CLUB
    return name.partition(":")[0] if prefix == keys.REPLAY else name


async def _read_each(
    store: Store, prefix: str, script: Script, *arguments: object
) -> AsyncIterator[tuple[str, Any]]:
    names = await names_under(store, prefix)
    for start in range(0, len(names), _BATCH):
        batch = names[start : start + _BATCH]
        calls = [
            script_call(store.partition_of(_home_of(prefix, name)), script, name, *arguments)
            for name in batch
        ]
        for name, reply in zip(batch, await read_patiently(store, calls), strict=True):
            if reply is None:
                log.warning("left out a key that is of the wrong type", key=prefix + name)
            else:
                yield name, reply


async def _whole_game(
    store: Store, code: str, pairs: list[bytes], wake: bytes | None, length: int, log: list[bytes]
) -> GameEntry | None:
    """None if the game has expired, or its code is only reserved."""
    fields = _as_dict(pairs)
    if not fields or (fields.get(b"version") == b"0" and not length):
        return None
    while len(log) < length:
        last = min(len(log) + LOG_PAGE, length) - 1
        call = store.partition_of(code).command("LRANGE", keys.LOG + code, len(log), last)
        [page] = await read_patiently(store, [call])
        if not page:
            return None
        log += page
    fields.pop(b"owner", None)
    return GameEntry(code, fields, log, int(float(wake or 0)))


async def _editions(store: Store) -> AsyncIterator[EditionEntry]:
    calls = [partition.command("HKEYS", keys.EDITIONS) for partition in store.partitions]
    held = zip(store.partitions, await read_patiently(store, calls), strict=True)
    sources = {digest: partition for partition, digests in held for digest in digests or ()}
    for digest, partition in sources.items():
        [data] = await read_patiently(store, [partition.command("HGET", keys.EDITIONS, digest)])
        yield EditionEntry(digest, data)


def _as_dict(pairs: list[bytes]) -> dict[bytes, bytes]:
    return dict(zip(pairs[::2], pairs[1::2], strict=True))
