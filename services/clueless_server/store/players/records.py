"""Reads and changes players' records. Every change is announced to all gateways."""

import re
from collections.abc import Callable, Iterable, Mapping

from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import REASON_NO_SUCH_PLAYER
from clueless.v1.stored_club_pb2 import DeviceRecord, PlayerRecord
from clueless_server.store import keys
from clueless_server.store.connection import Store
from clueless_server.store.games.listings import finished_of, unfinished_of
from clueless_server.store.outbox import messages
from clueless_server.store.topology.node import checked
from clueless_server.store.transactions.transaction import Transaction, attempts

ID = re.compile("[0-9a-f]{16}")

_FIELDS = ("name", "secret", "player")


def no_such_player() -> Refused:
    return Refused(REASON_NO_SUCH_PLAYER, "No player has that id, and no account has that name.")


def is_account(record: PlayerRecord) -> bool:
    return bool(record.password)


def record_in(player_id: str, fields: Mapping[bytes, bytes]) -> PlayerRecord | None:
    return _parse(player_id, *(fields.get(name.encode()) for name in _FIELDS))


def _parse(
    player_id: str, name: bytes | None, secret: bytes | None, data: bytes | None
) -> PlayerRecord | None:
    if data:
        return PlayerRecord.FromString(data)
    if not (name and secret):
        return None
    # A guest of the first release has only these two fields.
    device = DeviceRecord(secret=secret.decode())
    return PlayerRecord(id=player_id, name=name.decode(), devices=[device])


async def read_player(store: Store, player_id: str) -> PlayerRecord | None:
    return (await read_players(store, [player_id])).get(player_id)


async def read_players(store: Store, player_ids: Iterable[str]) -> dict[str, PlayerRecord]:
    """Leaves out those who have expired, or deleted their data."""
    ids = list(dict.fromkeys(player_ids))
    calls = [store.partition_of(each).command("HMGET", keys.GUEST + each, *_FIELDS) for each in ids]
    replies = zip(ids, await store.send_all(calls), strict=True)
    found = (_parse(player_id, *checked(reply)) for player_id, reply in replies)
    return {record.id: record for record in found if record}


async def create_guest(store: Store, record: PlayerRecord, keep_ms: int) -> None:
    key, transaction = keys.GUEST + record.id, Transaction(store, record.id)
    transaction.write("HSET", key, "secret", record.devices[0].secret, *_stored(record))
    transaction.write("PEXPIRE", key, keep_ms)
    await transaction.commit()


async def renew_guest(store: Store, player_id: str, keep_ms: int) -> None:
    key = keys.GUEST + player_id
    # Renewing on every visit would cost a write to disk each time.
    if abs(await store.command(player_id, "PTTL", key) - keep_ms) > keep_ms / 100:
        # With XX, a guest who has just become an account does not expire after all.
        await store.command(player_id, "PEXPIRE", key, keep_ms, "XX")


async def change_player(
    store: Store, player_id: str, change: Callable[[PlayerRecord], None], *, when_full: bool = False
) -> PlayerRecord:
    """`change` edits the record in place or raises Refused, and may be called more than once."""
    key = keys.GUEST + player_id
    async for _ in attempts():
        name, secret, data = await store.command(player_id, "HMGET", key, *_FIELDS)
        record = _parse(player_id, name, secret, data)
        if record is None:
            raise no_such_player()
        change(record)
        transaction = Transaction(store, player_id)
        transaction.expect(key, "name", name)
        transaction.expect(key, "player", data)
        transaction.write("HSET", key, *_stored(record))
        # An older gateway admits a player by this field alone, and makes them expire as a guest.
        is_signed_in = secret in [device.secret.encode() for device in record.devices]
        if record.HasField("ban") or is_account(record) or not is_signed_in:
            transaction.write("HDEL", key, "secret")
        if is_account(record):
            transaction.write("PERSIST", key)
        transaction.post(messages.player_changed(player_id))
        if await transaction.commit(when_full=when_full):
            break
    assert record
    return record


async def delete_player(store: Store, player_id: str) -> None:
    transaction = Transaction(store, player_id)
    transaction.write("DEL", keys.GUEST + player_id)
    for name in (unfinished_of(player_id), finished_of(player_id)):
        transaction.write("DEL", keys.LIST + name)
    transaction.post(messages.player_changed(player_id))
    await transaction.commit(when_full=True)


def _stored(record: PlayerRecord) -> tuple[str | bytes, ...]:
    return "name", record.name, "player", record.SerializeToString()
