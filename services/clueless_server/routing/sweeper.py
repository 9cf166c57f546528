"""Work that all gateways share: overdue games and messages, and dead gateways' players."""

import asyncio
import math
import random
from collections.abc import Iterator
from itertools import cycle, islice

from clueless.refusal import Refused
from clueless.v1.stored_pb2 import Attendance, Command
from clueless_server.background import Background
from clueless_server.failures import RETRYABLE
from clueless_server.routing.router import Router
from clueless_server.store.cluster import leases
from clueless_server.store.connection import Store
from clueless_server.store.games import listings, ownership
from clueless_server.store.outbox.delivery import deliver_overdue
from clueless_server.store.topology.partitions import Partition

# A loaded game's own timer gets this long to act first. A bot whose actor has died waits as long.
GRACE_MS = 200
POSTPONE_MS = 1000
AT_ONCE = 500


class Sweeper:
    def __init__(self, store: Store, router: Router, background: Background) -> None:
        self.lapsed_gateways: list[str] = []
        # This is how many gateways share the work.
        self.gateways = 1
        self._store = store
        self._router = router
        self._background = background
        self._waking: set[str] = set()
        order = random.sample(store.partitions, len(store.partitions))
        self._next_to_wake, self._next_to_deliver = cycle(order), cycle(order)

    async def wake_overdue(self) -> None:
        room = AT_ONCE - len(self._waking)
        if room <= 0:
            return
        codes = await ownership.take_overdue(
            self._store,
            grace_ms=GRACE_MS,
            postpone_ms=POSTPONE_MS,
            most=room,
            partitions=self._share(self._next_to_wake),
        )
        for code in set(codes) - self._waking:
            self._waking.add(code)
            self._background.start(self._wake(code))

    async def deliver_overdue(self) -> None:
        await deliver_overdue(self._store, self._share(self._next_to_deliver))

    def _share(self, partitions: Iterator[Partition]) -> list[Partition]:
        """A round covers part of a cluster, so that more gateways do not mean more polling."""
        count = math.ceil(len(self._store.partitions) / max(self.gateways, 1))
        return list(islice(partitions, count))

    async def _wake(self, code: str) -> None:
        try:
            await self._router.wake(code)
        finally:
            self._waking.discard(code)

    async def clear_lapsed_gateways(self) -> None:
        """Marks the players of dead gateways as disconnected.

        A gateway that was only frozen reports its players again when it resumes.
        """
        for gateway in self.lapsed_gateways:
            name = listings.attended_through(gateway)
            if items := await listings.read_items(self._store, name, AT_ONCE):
                await asyncio.gather(*(self._disconnect(gateway, name, item) for item in items))
            else:
                await leases.forget_gateway(self._store, gateway)

    async def _disconnect(self, gateway: str, name: str, item: str) -> None:
        nobody = Command(attend=Attendance(gateway=gateway))
        try:
            await self._router.submit(listings.code_in(item), nobody)
        except Refused as refusal:
            if refusal.reason not in RETRYABLE:
                await listings.remove_item(self._store, name, item)
