"""The faults. Each strikes, and returns the seconds until the games that it hit answer again.

Only processes that descend from the run's own server are ever signalled.
"""

import asyncio
import contextlib
import random
import time
from collections.abc import Awaitable, Callable, Iterable
from pathlib import Path
from urllib.parse import unquote, urlsplit

import psutil
import redis.asyncio

from bench.chaos.clients import new_chat
from bench.chaos.game import Game, until
from bench.chaos.hall import Hall
from bench.chaos.relays import ReplyThief
from bench.servers import CluelessServer, RunFailed
from clueless.refusal import Refused
from clueless_client import Client
from clueless_client.library.address import Address
from clueless_server.gateway.watcher import MAX_WAITING

# Fewer than the requests that the server remembers for a player, so that retries stay safe.
_CHATS_AT_ONCE = 8


class Saboteur:
    def __init__(self, server: CluelessServer, hall: Hall, rng: random.Random) -> None:
        self._server = server
        self._hall = hall
        self._rng = rng

    async def kill_actor(self) -> float:
        process, games = await self._busy_actor()
        process.kill()
        return await _recovery(games)

    async def freeze_actor(self) -> float:
        """Its games can answer again only once its lease has lapsed. Then it wakes."""
        process, games = await self._busy_actor()
        process.suspend()
        try:
            return await _recovery(games)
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
        return await _recovery(games)

    async def kill_redis(self) -> float:
        games = await self._games()
        _kill(self._processes("redis"))
        return await _recovery(games)

    async def kill_server(self) -> float:
        """Either every process at once, or only the first, which leaves the rest to clear up."""
        games, processes = await self._games(), self._server.processes()
        _kill(processes if self._rng.random() < 0.5 else processes[:1])
        struck = time.monotonic()
        await self._server.process.wait()
        await self._server.start()
        return await _recovery(games, struck)

    async def lose_commit_replies(self) -> float:
        games, url = await self._games(), self._server.redis_url
        async with redis.asyncio.Redis.from_url(url) as admin:
            await admin.ping()
            async with ReplyThief(Path(unquote(urlsplit(url).path)), replies=3) as robbed:
                # They all come back through the thief.
                await admin.client_kill_filter(_type="normal")
                recovering = asyncio.create_task(_recovery(games))
                await robbed.wait()
        return await recovering

    async def drop_publications(self) -> float:
        games = await self._games()
        async with redis.asyncio.Redis.from_url(self._server.redis_url) as admin:
            await admin.client_kill_filter(_type="pubsub")
        return await _recovery(games)

    async def exhaust_redis_memory(self) -> float:
        """Recovery counts from when there is memory again."""
        games = await self._games()
        async with redis.asyncio.Redis.from_url(self._server.redis_url) as admin:
            await admin.config_set("maxmemory", 1)
            try:
                await asyncio.gather(asyncio.sleep(1), self._try_to_chat(self._rng.choice(games)))
            finally:
                await admin.config_set("maxmemory", 0)
        return await _recovery(games)

    async def leave_half_open(self) -> float:
        games = await self._games(on_flaky_network=True)
        self._hall.network.go_silent()
        return await _recovery(games)

    async def send_duplicates(self) -> float:
        """Each game's next action, and a message, go out on three connections at once."""
        games = await self._games(on_flaky_network=True)
        lines = self._hall.spare_lines

        async def repeat_in(game: Game) -> None:
            await game.people[0].send_copies(game.code, new_chat(), lines)
            for person in game.people:
                person.repeat_on = lines
            await until(lambda: game.is_over or not all(p.repeat_on for p in game.people))
            for person in game.people:
                person.repeat_on = []

        await asyncio.gather(*map(repeat_in, games))
        return await _recovery(games)

    async def stop_reading(self) -> float:
        """The table chats on past a spectator's queue. Recovery counts from when it reads again."""
        # A stream that happens to be reading from the log has no queue, and is not cut off.
        for _ in range(3):
            game = min(await self._games(), key=lambda game: game.spectator.seq)
            spectator, cuts = game.spectator, game.spectator.times_cut_off
            await game.answer()
            spectator.reading.clear()
            try:
                for _ in range(MAX_WAITING * 3 // 2 // _CHATS_AT_ONCE):
                    chats = (game.people[0].chat(game.code, 500) for _ in range(_CHATS_AT_ONCE))
                    await asyncio.gather(*chats)
            finally:
                spectator.reading.set()
            seconds = await _recovery([game])
            if spectator.times_cut_off > cuts:
                return seconds
        raise RunFailed("Three times, a spectator who had stopped reading was not cut off.")

    async def _games(self, *, on_flaky_network: bool = False) -> list[Game]:
        await until(lambda: self._hall.in_play(on_flaky_network=on_flaky_network))
        return self._hall.in_play(on_flaky_network=on_flaky_network)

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
                person.testimony.refused.append(command)
            else:
                raise RunFailed("A command was accepted while Redis had no memory to save it.")


def _kill(processes: Iterable[psutil.Process]) -> None:
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.kill()


async def _recovery(games: list[Game], since: float | None = None) -> float:
    since = since or time.monotonic()
    await asyncio.gather(*(game.answer() for game in games))
    return time.monotonic() - since


Fault = Callable[[Saboteur], Awaitable[float]]

# The two lists run side by side. The second falls on the fifth of the games that are behind the
# flaky network, which are left out of the first's times.
MAIN_FAULTS: list[Fault] = [
    Saboteur.kill_actor,
    Saboteur.freeze_actor,
    Saboteur.kill_gateway,
    Saboteur.kill_redis,
    Saboteur.kill_server,
    Saboteur.lose_commit_replies,
    Saboteur.drop_publications,
    Saboteur.exhaust_redis_memory,
    Saboteur.stop_reading,
]
NETWORK_FAULTS: list[Fault] = [
    Saboteur.leave_half_open,
    Saboteur.send_duplicates,
]
