"""Who is looking for a rated game, in each edition."""

from collections.abc import Callable

from clueless.club.matching import MATCHED_MS
from clueless.v1.stored_club_pb2 import RatedQueue
from clueless_server.store import keys
from clueless_server.store.connection import Store
from clueless_server.store.transactions.transaction import Transaction, attempts


async def read_queue(store: Store, edition: str) -> RatedQueue:
    return RatedQueue.FromString(await _read(store, edition))


async def change_queue(
    store: Store, edition: str, change: Callable[[RatedQueue], None]
) -> RatedQueue:
    key = keys.RATED_QUEUE + edition
    async for _ in attempts():
        data = await _read(store, edition)
        change(queue := RatedQueue.FromString(data))
        transaction = Transaction(store, keys.CLUB)
        transaction.expect(key, "queue", data)
        transaction.write("HSET", key, "queue", queue.SerializeToString())
        transaction.write("PEXPIRE", key, MATCHED_MS)
        if await transaction.commit():
            break
    return queue


async def _read(store: Store, edition: str) -> bytes:
    return await store.command(keys.CLUB, "HGET", keys.RATED_QUEUE + edition, "queue") or b""
