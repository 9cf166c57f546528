"""The index of accounts' names, which keeps any two from looking alike.

A name is claimed here before its player's record takes it, and released afterwards. A crash in
between leaves a claim that no record bears out, and someone else may take that over.
"""

from collections.abc import Iterable
from contextlib import suppress
from itertools import chain

from redis.exceptions import RedisError

from clueless.refusal import Refused
from clueless.table.names import shapes
from clueless.v1.refusal_pb2 import REASON_NAME_TAKEN
from clueless.v1.stored_club_pb2 import PlayerRecord
from clueless_server.store import keys
from clueless_server.store.connection import Store
from clueless_server.store.players.records import is_account, read_players
from clueless_server.store.transactions.transaction import Transaction, attempts
from clueless_server.timing import now_ms

# Whoever made a claim has written their record by then, or given up.
CLAIM_MS = 60_000


def claims_of(name: str, player_id: str, at_ms: int) -> list[str]:
    """Returns the fields and values that claim a name."""
    return list(chain(*((shape, f"{player_id}:{at_ms}") for shape in shapes(name))))


async def claim(store: Store, name: str, player_id: str) -> None:
    async for _ in attempts():
        held = await _read(store, shapes(name))
        others = {shape: by for shape, by in held.items() if by and _holder(by) != player_id}
        players = await read_players(store, map(_holder, others.values()))
        for shape, by in others.items():
            is_recent = now_ms() - int(by.partition(b":")[2]) < CLAIM_MS
            if is_recent or _bears(players.get(_holder(by)), shape):
                message = "An account has that name, or one that looks like it. Choose another."
                raise Refused(REASON_NAME_TAKEN, message)
        transaction = Transaction(store, keys.CLUB)
        for shape, by in held.items():
            transaction.expect(keys.NAMES, shape, by)
        transaction.write("HSET", keys.NAMES, *claims_of(name, player_id, now_ms()))
        if await transaction.commit():
            return


async def release(store: Store, name: str, player_id: str, keeping: str = "") -> None:
    """It never fails, since a claim that stays does no lasting harm."""
    with suppress(RedisError):
        transaction = Transaction(store, keys.CLUB)
        for shape, by in (await _read(store, shapes(name) - shapes(keeping))).items():
            if _holder(by) == player_id:
                transaction.expect(keys.NAMES, shape, by)
                transaction.write("HDEL", keys.NAMES, shape)
        await transaction.commit(when_full=True)


async def find_account(store: Store, name: str) -> PlayerRecord | None:
    held = {shape: _holder(by) for shape, by in (await _read(store, shapes(name))).items() if by}
    players = await read_players(store, held.values())
    found = [players[by] for shape, by in held.items() if _bears(players.get(by), shape)]
    # Each of a name's two shapes may be another account's.
    return min(found, key=lambda each: each.name.casefold() != name.casefold(), default=None)


async def claimed(store: Store, names: Iterable[str]) -> set[str]:
    """Returns those of the names that look like an account's."""
    shaped = {name: shapes(name) for name in names}
    held = await _read(store, set(chain(*shaped.values())))
    return {name for name, own in shaped.items() if any(held[shape] for shape in own)}


async def _read(store: Store, wanted: set[str]) -> dict[str, bytes]:
    values = await store.command(keys.CLUB, "HMGET", keys.NAMES, *wanted) if wanted else []
    return {shape: value or b"" for shape, value in zip(wanted, values, strict=True)}


def _holder(value: bytes) -> str:
    return value.partition(b":")[0].decode()


def _bears(record: PlayerRecord | None, shape: str) -> bool:
    return record is not None and is_account(record) and shape in shapes(record.name)
