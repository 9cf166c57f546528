"""The queue of results that have yet to reach the ratings or a league."""

from clueless_server.store import keys
from clueless_server.store.connection import Store
from clueless_server.store.outbox.delivery import taking_overdue

POSTPONE_MS = 3000
AT_ONCE = 50


async def take(store: Store) -> list[bytes]:
    """Returns serialised PendingResults, oldest first. Each comes again until it is removed."""
    call = taking_overdue(store.partition_of(keys.CLUB), keys.RESULTS, POSTPONE_MS, AT_ONCE)
    taken: list[bytes] = await store.send(call)
    return taken


async def remove(store: Store, pending: bytes) -> None:
    await store.command(keys.CLUB, "ZREM", keys.RESULTS, pending)
