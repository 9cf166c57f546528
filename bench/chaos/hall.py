"""All the games of a chaos run. Each that ends is replaced, until the faults are over."""

import asyncio
import contextlib
import random

import grpc

from bench.chaos.game import Cast, Game, until
from bench.chaos.relays import FlakyNetwork
from bench.servers import RunFailed
from clueless.refusal import Refused
from clueless.rules import Rulebook
from clueless.v1.refusal_pb2 import Reason
from clueless_client import Client

_PATIENCE_SECONDS = 120.0
_CONNECTIONS = 8
_THINK_SECONDS = 0.6
_SPECTATORS_OPTIONS = (
    ("grpc.enable_http_proxy", 0),
    ("grpc.use_local_subchannel_pool", 1),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1_000),
    # A window that stays small, so that the server soon notices a reader that has stopped.
    ("grpc.http2.bdp_probe", 0),
    ("grpc.http2.lookahead_bytes", 4096),
)


class Hall:
    def __init__(self, address: str, rng: random.Random) -> None:
        self.games: list[Game] = []
        self.network = FlakyNetwork(address)
        # What clients could not get past, by game.
        self.failures: dict[Game, str] = {}
        self._address = address
        self._rng = rng
        self._hurried = False
        self._playing: list[asyncio.Task[None]] = []
        self._tables: list[asyncio.Task[None]] = []
        self._stack = contextlib.AsyncExitStack()

    def in_play(self, *, on_flaky_network: bool) -> list[Game]:
        games = [g for g in self.games if g.dealt and not g.is_over and g not in self.failures]
        return [game for game in games if game.on_flaky_network == on_flaky_network]

    async def open(self, tables: int) -> None:
        self._direct = [await self._connect(self._address) for _ in range(_CONNECTIONS)]
        self._flaky = [await self._connect(await self.network.open())]
        self._stack.callback(self.network.close)
        # For requests that the library would not make: the same one, several times.
        self.spare_lines = [client._connection for client in self._direct[:3]]
        channel = grpc.aio.insecure_channel(self._address, _SPECTATORS_OPTIONS)
        self._channel = await self._stack.enter_async_context(channel)
        self._books = [Rulebook(edition) for edition in await self._direct[0].list_editions()]
        for number in range(tables):
            rng = random.Random(self._rng.random())
            self._tables.append(asyncio.create_task(self._keep_table_busy(number, rng)))
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS + tables):
                await until(
                    lambda: sum(g.dealt or g in self.failures for g in self.games) >= tables
                )
        except TimeoutError:
            raise RunFailed("The games could not be opened.") from None

    async def finish(self, seconds: float) -> None:
        """Lets every game be played out at full speed, for at most this long."""
        self._hurried = True
        await asyncio.wait(self._tables, timeout=seconds)

    async def close(self) -> None:
        tasks = [*self._tables, *self._playing]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self._stack.aclose()

    async def _connect(self, address: str) -> Client:
        client = await self._stack.enter_async_context(Client(address, patience=_PATIENCE_SECONDS))
        # A client retries nothing until the server has answered it once.
        await client.list_editions()
        return client

    def _think(self) -> float:
        return 0 if self._hurried else random.uniform(0, 2 * _THINK_SECONDS)

    async def _keep_table_busy(self, number: int, rng: random.Random) -> None:
        flaky, unattended = number % 5 == 0, number % 10 == 1
        while not self._hurried:
            book = self._books[len(self.games) % len(self._books)]
            if unattended:
                cast = Cast(book, people=1, bots=3, unattended=True)
            else:
                cast = Cast(book, rng.randint(2, 4), rng.choice([0, 0, 1, 2]), unattended=False)
            game = Game(cast, random.Random(rng.random()), on_flaky_network=flaky)
            self.games.append(game)
            self._playing.append(asyncio.create_task(self._play(game)))
            await self._see_out(game)
            if game in self.failures:
                return

    async def _play(self, game: Game) -> None:
        lines = self._flaky if game.on_flaky_network else self._direct
        try:
            await game.play(lines, self._channel, self._think)
        except Exception as error:
            while isinstance(error, ExceptionGroup):
                error = error.exceptions[0]
            self.failures[game] = f"{type(error).__name__}: {error}"

    async def _see_out(self, game: Game) -> None:
        def ended() -> bool:
            return game.is_over or game in self.failures

        await until(lambda: ended() or (self._hurried and game.dealt))
        if game.cast.unattended and not ended():
            try:
                await game.people[0].client.skip_to_end(game.code)
            except Refused as refused:
                if refused.reason != Reason.REASON_GAME_OVER:
                    self.failures[game] = str(refused)
        await until(ended)
