"""Games that a scenario plays from its own process."""

import random
import time

from clueless.rules import Rulebook
from clueless.v1.table_pb2 import BotLevel, Settings
from clueless_client import Client
from clueless_client.commands.loadtest import moves
from clueless_client.commands.loadtest.plan import SEATS
from clueless_client.commands.loadtest.table import Table

_BOTS = 4


async def start_bots(
    host: Client, level: BotLevel.ValueType, settings: Settings | None = None
) -> str:
    """Starts a game that bots play by themselves, since the host resigns."""
    code = await host.create_game(settings)
    for _ in range(_BOTS):
        await host.add_bot(code, level)
    await host.start_game(code)
    await host.resign(code)
    return code


class Players:
    """Four guests, who can sit at any number of tables."""

    def __init__(self, guests: list[Client], book: Rulebook) -> None:
        self.guests = guests
        self._book = book
        self._rng = random.Random(1)

    @classmethod
    async def sign_in(cls, client: Client) -> "Players":
        guests = [client.guest() for _ in range(SEATS)]
        for number, guest in enumerate(guests, 1):
            await guest.sign_in(f"Guest {number}")
        return cls(guests, Rulebook((await client.list_editions())[0]))

    async def open_table(self) -> Table:
        table = Table(self.guests, timeout=30)
        await table.open()
        return table

    async def act(self, table: Table) -> float:
        """Takes an action that does not end the game, and returns the seconds until all had it."""
        began = time.perf_counter()
        await table.act(moves.choose(self._book, table.legal, self._rng, accuse=False))
        return time.perf_counter() - began
