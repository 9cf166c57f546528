"""Work that every gateway shares: waking overdue games, and clearing up after dead peers."""

import asyncio

from clueless.refusal import Refused
from clueless.v1.stored_pb2 import Attendance, Command
from clueless_server.failures import PASSING
from clueless_server.gateway.router import Router
from clueless_server.store import leases, listings
from clueless_server.store.connection import Store
from clueless_server.timing import Background

# A loaded game's own timer gets this long to act first.
GRACE_MS = 500
POSTPONE_MS = 1000
AT_ONCE = 500


class Sweeper:
    def __init__(self, store: Store, router: Router, background: Background) -> None:
        self.lapsed_gateways: list[str] = []
        self._store = store
        self._router = router
        self._background = background
        self._waking: set[str] = set()

    async def wake_overdue(self) -> None:
        room = AT_ONCE - len(self._waking)
        if room <= 0:
            return
        codes = await leases.take_overdue(
            self._store, grace_ms=GRACE_MS, postpone_ms=POSTPONE_MS, most=room
        )
        for code in set(codes) - self._waking:
            self._waking.add(code)
            self._background.start(self._wake(code))

    async def _wake(self, code: str) -> None:
        try:
            await self._router.wake(code)
        finally:
            self._waking.discard(code)

    async def clear_lapsed_gateways(self) -> None:
        """Nobody is connected through a gateway that is gone. One that wakes says otherwise."""
        for gateway in self.lapsed_gateways:
            name = listings.attended_through(gateway)
            if lines := await listings.read_lines(self._store, name, AT_ONCE):
                await asyncio.gather(*(self._disconnect(gateway, name, line) for line in lines))
            else:
                await leases.forget_gateway(self._store, gateway)

    async def _disconnect(self, gateway: str, name: str, line: str) -> None:
        nobody = Command(attend=Attendance(gateway=gateway))
        try:
            await self._router.submit(listings.code_in(line), nobody)
        except Refused as refusal:
            if refusal.reason not in PASSING:
                await listings.drop_line(self._store, name, line)
