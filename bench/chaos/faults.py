"""The faults. Each method injects one, and returns the seconds until the games have recovered.

Only processes that descend from the run's own server are ever signalled.
"""

import asyncio
import contextlib
import random
import time
from collections.abc import Awaitable, Callable, Iterable
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import psutil
import redis.asyncio

from bench.chaos.clients import new_chat
from bench.chaos.game import Game, until
from bench.chaos.game_pool import GamePool
from bench.chaos.proxies import ReplyDropper
from bench.servers import CluelessServer, RunFailed
from clueless.refusal import Refused
from clueless_client import Client
from clueless_client.library.address import Address
from clueless_server.streaming.watcher import MAX_WAITING

# This is below the number of requests that the server remembers for a player, so retries are safe.
_CHATS_AT_ONCE = 8


class FaultInjector:
    def __init__(self, server: CluelessServer, pool: GamePool, rng: random.Random) -> None:
        self._server = server
        self._pool = pool
        self._rng = rng

    async def kill_actor(self) -> float:
        process, games = await self._busy_actor()
        process.kill()
        return await time_recovery(games)

    async def freeze_actor(self) -> float:
        """Suspends an actor until its lease has expired and its games have moved to another."""
        process, games = await self._busy_actor()
        process.suspend()
        try:
            return await time_recovery(games)
        finally:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.resume()

    async def kill_gateway(self) -> float:
        games, port = await self._games(), Address.parse(self._server.address).port
        serving = [
            process
            for process in self._processes("gateway")
            if any(each.raddr and each.laddr.port == port for each in process.net_connections())
        ]
        self._rng.choice(serving).kill()
        return await time_recovery(games)

    async def kill_redis(self) -> float:
        games = await self._games()
        _kill(self._processes("redis"))
        return await time_recovery(games)

    async def kill_server(self) -> float:
        """Kills either every process or only the supervisor, and then restarts the server."""
        games, processes = await self._games(), self._server.processes()
        _kill(processes if self._rng.random() < 0.5 else processes[:1])
        killed_at = time.monotonic()
        await self._server.process.wait()
        await self._server.start()
        return await time_recovery(games, killed_at)

    async def lose_commit_replies(self) -> float:
        games, url = await self._games(), self._server.redis_url
        async with redis.asyncio.Redis.from_url(url) as admin:
            await admin.ping()
            async with ReplyDropper(Path(unquote(urlsplit(url).path)), replies=3) as dropped:
                # Redis's clients now reconnect, and so go through the proxy.
                await admin.client_kill_filter(_type="normal")
                recovering = asyncio.create_task(time_recovery(games))
                await dropped.wait()
        return await recovering

    async def drop_publications(self) -> float:
        games = await self._games()
        async with redis.asyncio.Redis.from_url(self._server.redis_url) as admin:
            await admin.client_kill_filter(_type="pubsub")
        return await time_recovery(games)

    async def exhaust_redis_memory(self) -> float:
        """Makes Redis refuse writes for a while. Recovery is timed from when that ends."""
        games = await self._games()
        async with redis.asyncio.Redis.from_url(self._server.redis_url) as admin:
            await admin.config_set("maxmemory", 1)
            try:
                await asyncio.gather(asyncio.sleep(1), self._try_to_chat(self._rng.choice(games)))
            finally:
                await admin.config_set("maxmemory", 0)
        return await time_recovery(games)

    async def leave_half_open(self) -> float:
        games = await self._games(on_flaky_network=True)
        self._pool.network.make_half_open()
        return await time_recovery(games)

    async def send_duplicates(self) -> float:
        """Sends a chat message and each game's next action on three connections at once."""
        games = await self._games(on_flaky_network=True)
        connections = self._pool.raw_connections

        async def duplicate_in(game: Game) -> None:
            await game.people[0].send_copies(game.code, new_chat(), connections)
            for person in game.people:
                person.duplicate_on = connections
            await until(lambda: game.is_over or not all(p.duplicate_on for p in game.people))
            for person in game.people:
                person.duplicate_on = []

        await asyncio.gather(*map(duplicate_in, games))
        return await time_recovery(games)

    async def stop_reading(self) -> float:
        """Overflows a paused spectator's queue with chat. Recovery is timed from when it reads."""
        # A stream that is catching up from the log has no queue to overflow, so try a few times.
        for _ in range(3):
            game = min(await self._games(), key=lambda game: game.spectator.seq)
            spectator, cuts = game.spectator, game.spectator.times_cut_off
            await game.wait_for_progress()
            spectator.reading.clear()
            try:
                for _ in range(MAX_WAITING * 3 // 2 // _CHATS_AT_ONCE):
                    chats = (game.people[0].chat(game.code, 500) for _ in range(_CHATS_AT_ONCE))
                    await asyncio.gather(*chats)
            finally:
                spectator.reading.set()
            seconds = await time_recovery([game])
            if spectator.times_cut_off > cuts:
                return seconds
        raise RunFailed("Three times, a spectator who had stopped reading was not cut off.")

    async def _games(self, *, on_flaky_network: bool = False) -> list[Game]:
        await until(lambda: self._pool.in_play(on_flaky_network=on_flaky_network))
        return self._pool.in_play(on_flaky_network=on_flaky_network)

    def _processes(self, role: str) -> list[psutil.Process]:
        found = []
        for process in self._server.processes():
            with contextlib.suppress(psutil.NoSuchProcess):
                found += [process] if self._server.role_of(process) == role else []
        return found

    async def _busy_actor(self) -> tuple[psutil.Process, list[Game]]:
        while True:
            actors = (await self._server.status()).actors
            games = await self._games()
            ours = {process.pid: process for process in self._processes("actors")}
            busy = [
                (ours[actor.pid], held)
                for actor in actors
                if actor.pid in ours and (held := [g for g in games if g.code in actor.games])
            ]
            if busy:
                return self._rng.choice(busy)
            await asyncio.sleep(0.2)

    async def _try_to_chat(self, game: Game) -> None:
        person, command = game.people[0], new_chat()
        async with Client(self._server.address, token=person.client.token, patience=0) as client:
            try:
                await client.send_chat(game.code, command.send_chat.text)
            except Refused:
                person.history.refused.append(command)
            else:
                raise RunFailed("A command was accepted while Redis had no memory to save it.")


def _kill(processes: Iterable[psutil.Process]) -> None:
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.kill()


async def time_recovery(games: list[Game], since: float | None = None) -> float:
    since = since or time.monotonic()
    await asyncio.gather(*(game.wait_for_progress() for game in games))
    return time.monotonic() - since


# This is a method of FaultInjector, or of a subclass.
Fault = Callable[[Any], Awaitable[float]]

# The two lists are injected concurrently. The network faults affect the fifth of the games that
# are on the flaky network, so those games are left out of the main faults' recovery times.
MAIN_FAULTS: list[Fault] = [
    FaultInjector.kill_actor,
    FaultInjector.freeze_actor,
    FaultInjector.kill_gateway,
    FaultInjector.kill_redis,
    FaultInjector.kill_server,
    FaultInjector.lose_commit_replies,
    FaultInjector.drop_publications,
    FaultInjector.exhaust_redis_memory,
    FaultInjector.stop_reading,
]
NETWORK_FAULTS: list[Fault] = [
    FaultInjector.leave_half_open,
    FaultInjector.send_duplicates,
]
