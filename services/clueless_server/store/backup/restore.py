"""Writes a backup's entries to a Redis that no server is using.

A mark is set first and removed last. While it is there no gateway starts, and the next restore
begins afresh, so one that was interrupted can simply be run again.
"""

import time
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from clueless.refusal import Refused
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
    Tally,
)
from clueless_server.store.backup.scanning import scan
from clueless_server.store.club.ratings import board_scores
from clueless_server.store.connection import Store
from clueless_server.store.games.listings import item_of, lists_of, player_of
from clueless_server.store.games.records import LOG_PAGE, parse_record
from clueless_server.store.outbox.delivery import applying
from clueless_server.store.outbox.messages import unpack
from clueless_server.store.players.names import claims_of
from clueless_server.store.players.records import is_account, record_in
from clueless_server.store.topology.node import checked
from clueless_server.store.topology.partitions import NAMESPACE, Call, Partition, plain_name

_BATCH = 200


async def is_restoring(store: Store) -> bool:
    call = store.partition_of(keys.PROCESSES).command("EXISTS", keys.RESTORING)
    return bool(await store.send(call, durable=False))


async def restore(store: Store, entries: Iterable[Entry], *, replace: bool) -> Tally:
    """With `replace`, whatever is stored is deleted. Otherwise there must be no game or guest."""
    if not (replace or await is_restoring(store)):
        held = Tally(len(await scan(store, keys.GAME)), len(await scan(store, keys.GUEST)))
        if held != Tally():
            raise BackupError(f"it holds {held}; to delete them and restore, add --replace")
    await store.command(keys.PROCESSES, "SET", keys.RESTORING, "")
    await _send(store, _deletions(store, await scan(store, NAMESPACE)))
    tally = Tally()
    await _send(store, _writes(store, entries, tally))
    await store.command(keys.PROCESSES, "DEL", keys.RESTORING)
    return tally


async def _send(store: Store, calls: Iterator[Call]) -> None:
    while batch := list(islice(calls, _BATCH)):
        for reply in await store.send_all(batch):
            checked(reply)


def _deletions(store: Store, stored_keys: list[bytes]) -> Iterator[Call]:
    by_prefix = {partition.prefix: partition for partition in store.partitions}
    for key in stored_keys:
        name = plain_name(key)
        prefix = key.decode(errors="replace").removesuffix(name.removeprefix(NAMESPACE))
        if name != keys.RESTORING and prefix in by_prefix:
            yield Call(by_prefix[prefix], ("UNLINK", key))


def _writes(store: Store, entries: Iterable[Entry], tally: Tally) -> Iterator[Call]:
    codes, messages, club = set(), [], store.partition_of(keys.CLUB)
    for entry in entries:
        tally.count(entry)
        match entry:
            case GameEntry():
                codes.add(entry.code)
                yield from _game(store, entry)
            case EditionEntry(digest, data):
                for partition in store.partitions:
                    yield partition.command("HSET", keys.EDITIONS, digest, data)
            case GuestEntry(guest_id, fields, keep_ms):
                yield from _hash(store, HashEntry(keys.GUEST + guest_id, guest_id, fields, keep_ms))
                if (record := record_in(guest_id, fields)) and is_account(record):
                    yield club.command("HSET", keys.NAMES, *claims_of(record.name, guest_id, 0))
            case HashEntry(key, _, fields, _):
                yield from _hash(store, entry)
                if (player_id := key.removeprefix(keys.RATINGS)) != key:
                    for edition, score in board_scores(fields).items():
                        yield club.command(
                            "ZADD", keys.LEADERBOARD + edition, str(score), player_id
                        )
            case AdminActionEntry(data):
                yield club.command("RPUSH", keys.ADMIN_LOG, data)
            case ReservationEntry(purpose, code, keep_ms) if code in codes:
                home, key = store.partition_of(purpose), keys.RESERVATION + purpose
                yield home.command("SET", key, code)
                yield from _expiry(home, key, keep_ms)
            # A list follows from its games as they are in the backup, not as they became later.
            case MessageEntry(packed) if unpack(packed)[0] != "list":
                messages.append(packed)
    for packed in messages:
        yield applying(store, packed)


def _hash(store: Store, entry: HashEntry) -> Iterator[Call]:
    home = store.partition_of(entry.home)
    yield home.command("HSET", entry.key, *chain(*entry.fields.items()))
    yield from _expiry(home, entry.key, entry.keep_ms)


def _expiry(home: Partition, key: str, keep_ms: int) -> Iterator[Call]:
    if keep_ms >= 0:
        yield home.command("PEXPIRE", key, keep_ms)


def _game(store: Store, game: GameEntry) -> Iterator[Call]:
    code, home = game.code, store.partition_of(game.code)
    # This starts its turn clock again.
    fields = game.fields | {b"recovered": b"%d" % (time.time() * 1000)}
    yield home.command("HSET", keys.GAME + code, *chain(*fields.items()))
    for start in range(0, len(game.log), LOG_PAGE):
        yield home.command("RPUSH", keys.LOG + code, *game.log[start : start + LOG_PAGE])
    yield home.command("ZADD", keys.WAKE, game.wake_ms, code)
    try:
        record = parse_record(code, fields.get(b"version"), fields.get(b"record"))
    except Refused:
        log.warning("a game was damaged when it was backed up, and is kept as it was", game=code)
        return
    for name in lists_of(record):
        holder = store.partition_of(player_of(name) or code)
        yield holder.command("ZADD", keys.LIST + name, 0, item_of(record))
    # With a lapsed lease for each old gateway, the new ones mark its players as disconnected.
    for attendance in record.attendance:
        leases = store.partition_of(keys.PROCESSES)
        yield leases.command("ZADD", keys.GATEWAYS, 0, attendance.gateway)
