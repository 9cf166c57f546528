"""Keeps a fixed number of games in play, replacing each that ends until the faults are over."""

import asyncio
import contextlib
import random

import grpc

from bench.chaos.game import Game, GameSpec, until
from bench.chaos.proxies import FlakyNetwork
from bench.servers import RunFailed
from clueless.refusal import Refused
from clueless.rules import Rulebook
from clueless.v1.refusal_pb2 import Reason
from clueless_client import Client

_RETRY_SECONDS = 120.0
_CONNECTIONS = 8
_THINK_SECONDS = 0.6
_SPECTATOR_CHANNEL_OPTIONS = (
    ("grpc.enable_http_proxy", 0),
    ("grpc.use_local_subchannel_pool", 1),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1_000),
    # The flow-control window stays small, so that the server soon notices a stalled reader.
    ("grpc.http2.bdp_probe", 0),
    ("grpc.http2.lookahead_bytes", 4096),
)


class GamePool:
    def __init__(self, address: str, web_url: str, rng: random.Random) -> None:
        self.games: list[Game] = []
        self.network = FlakyNetwork()
        # For each game that failed, this holds the error that stopped its clients.
        self.failures: dict[Game, str] = {}
        self._address = address
        self._web_url = web_url
        self._rng = rng
        self._finishing = False
        self._playing: list[asyncio.Task[None]] = []
        self._slots: list[asyncio.Task[None]] = []
        self._stack = contextlib.AsyncExitStack()

    def in_play(self, *, on_flaky_network: bool) -> list[Game]:
        games = [g for g in self.games if g.dealt and not g.is_over and g not in self.failures]
        return [game for game in games if game.on_flaky_network == on_flaky_network]

    async def open(self, size: int) -> None:
        # Each person takes one of these at random, so most tables have both transports.
        both = [self._address, self._web_url]
        self._direct = [await self._connect(address) for address in both * (_CONNECTIONS // 2)]
        self._flaky = [await self._connect(await self.network.open(address)) for address in both]
        self._stack.callback(self.network.close)
        # These are for sending one request several times at once, which `Client` cannot do.
        self.raw_connections = [client._connection for client in self._direct[:3]]
        channel = grpc.aio.insecure_channel(self._address, _SPECTATOR_CHANNEL_OPTIONS)
        self._channel = await self._stack.enter_async_context(channel)
        self._books = [Rulebook(edition) for edition in await self._direct[0].list_editions()]
        for number in range(size):
            rng = random.Random(self._rng.random())
            self._slots.append(asyncio.create_task(self._keep_slot_filled(number, rng)))
        try:
            async with asyncio.timeout(_RETRY_SECONDS + size):
                await until(lambda: sum(g.dealt or g in self.failures for g in self.games) >= size)
        except TimeoutError:
            raise RunFailed("The games could not be opened.") from None

    async def finish(self, seconds: float) -> None:
        """Stops replacing games, and waits at most `seconds` for the rest to end at full speed."""
        self._finishing = True
        await asyncio.wait(self._slots, timeout=seconds)

    async def close(self) -> None:
        tasks = [*self._slots, *self._playing]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self._stack.aclose()

    async def _connect(self, address: str) -> Client:
        client = await self._stack.enter_async_context(Client(address, patience=_RETRY_SECONDS))
        # A client retries nothing until the server has answered it once.
        await client.list_editions()
        return client

    def _think_seconds(self) -> float:
        return 0 if self._finishing else random.uniform(0, 2 * _THINK_SECONDS)

    async def _keep_slot_filled(self, number: int, rng: random.Random) -> None:
        flaky, unattended = number % 5 == 0, number % 10 == 1
        while not self._finishing:
            book = self._books[len(self.games) % len(self._books)]
            if unattended:
                spec = GameSpec(book, people=1, bots=3, unattended=True)
            elif number % 4 == 2:
                people = rng.randint(2, 4)
                spec = GameSpec(book, people, 0, unattended=False, rated=True, in_league=people > 2)
            else:
                spec = GameSpec(book, rng.randint(2, 4), rng.choice([0, 0, 1, 2]), unattended=False)
            game = Game(spec, random.Random(rng.random()), on_flaky_network=flaky)
            self.games.append(game)
            self._playing.append(asyncio.create_task(self._play(game)))
            await self._wait_for_end(game)
            if game in self.failures:
                return

    async def _play(self, game: Game) -> None:
        clients = self._flaky if game.on_flaky_network else self._direct
        try:
            await game.play(clients, self._channel, self._think_seconds)
        except Exception as error:
            while isinstance(error, ExceptionGroup):
                error = error.exceptions[0]
            self.failures[game] = f"{type(error).__name__}: {error}"

    async def _wait_for_end(self, game: Game) -> None:
        def ended() -> bool:
            return game.is_over or game in self.failures

        await until(lambda: ended() or (self._finishing and game.dealt))
        if game.spec.unattended and not ended():
            try:
                await game.people[0].client.skip_to_end(game.code)
            except Refused as refused:
                if refused.reason != Reason.REASON_GAME_OVER:
                    self.failures[game] = str(refused)
        await until(ended)
