"""Takes a player who is banned, or is deleting their data, out of their games."""

from dataclasses import dataclass

from clueless.refusal import Refused
from clueless.v1.service_pb2 import LeaveGameRequest
from clueless.v1.stored_pb2 import Command
from clueless_server.api.rematches import Rematches
from clueless_server.api.requests import read_request_id
from clueless_server.failures import RETRYABLE
from clueless_server.routing.router import Router
from clueless_server.store.connection import Store
from clueless_server.store.games import listings


@dataclass
class Departures:
    store: Store
    router: Router
    rematches: Rematches

    async def unfinished_games(self, player_id: str) -> list[str]:
        games = listings.read_all(self.store, listings.unfinished_of(player_id))
        return [record.table.code async for record in games]

    async def leave_games(self, player_id: str) -> None:
        for code in await self.unfinished_games(player_id):
            command = Command(
                player_id=player_id, request_id=read_request_id(""), leave_game=LeaveGameRequest()
            )
            try:
                await self.router.submit(code, command)
            except Refused as refusal:
                if refusal.reason in RETRYABLE:
                    raise
            await self.rematches.reconcile(code)
