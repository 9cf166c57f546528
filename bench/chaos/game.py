"""One game of a chaos run: it seats the clients, plays, and tells when it has made progress."""

import asyncio
import random
import time
from collections.abc import Callable
from dataclasses import dataclass

import grpc

from bench.chaos import club
from bench.chaos.clients import Person, RecordingClient, Spectator
from bench.chaos.history import History
from clueless.refusal import Refused
from clueless.rules import Rulebook
from clueless.v1 import service_pb2 as api
from clueless.v1.refusal_pb2 import REASON_SERVER_FULL
from clueless.v1.stored_pb2 import Command
from clueless.v1.table_pb2 import BOT_LEVEL_EASY, BOT_LEVEL_MEDIUM, STAGE_FINISHED, Settings
from clueless_client import Client
from clueless_server.store.connection import Store
from clueless_server.store.games.records import read_record, read_whole_log

_UNATTENDED_BOT_PAUSE_MS = 300
_BOT_PAUSE_MS = 20


async def until(holds: Callable[[], object]) -> None:
    while not holds():
        await asyncio.sleep(0.05)


@dataclass(frozen=True)
class GameSpec:
    book: Rulebook
    people: int
    bots: int
    # In an unattended game the host resigns at once, so the bots must go on without any client.
    unattended: bool
    rated: bool = False
    # A league seats the game, in place of a host.
    in_league: bool = False


class Game:
    def __init__(self, spec: GameSpec, rng: random.Random, *, on_flaky_network: bool) -> None:
        self.spec = spec
        self.on_flaky_network = on_flaky_network
        self.code = ""
        self.league_id = ""
        self.dealt = False
        self.people: list[Person] = []
        self._rng = rng

    @property
    def clients(self) -> list[RecordingClient]:
        return [*self.people, self.spectator]

    @property
    def is_over(self) -> bool:
        return self.dealt and self.spectator.view.table.stage == STAGE_FINISHED

    async def play(
        self, clients: list[Client], channel: grpc.aio.Channel, think: Callable[[], float]
    ) -> None:
        """Sets the game up and plays it. Its clients stay connected until this is cancelled."""

        async def sign_in(name: str) -> tuple[Client, str]:
            guest = self._rng.choice(clients).guest()
            return guest, (await guest.sign_in(name)).id

        spec = self.spec
        self.spectator = Spectator(*await sign_in("Spectator"))
        self.people = [Person(*await sign_in(f"Guest {n + 1}")) for n in range(spec.people)]
        pause = _UNATTENDED_BOT_PAUSE_MS if spec.unattended else _BOT_PAUSE_MS
        settings = Settings(edition=spec.book.edition.id, bot_pause_ms=pause)
        if spec.rated:
            settings.rated = True
            for person in self.people:
                await club.register(person.client)
        if spec.in_league:
            self.league_id = await club.found_league([p.client for p in self.people], settings)
        self.code = await self._create(settings)
        async with asyncio.TaskGroup() as group:
            group.create_task(self.spectator.watch(self.code, channel))
            await self._seat_and_deal()
            for person in self.people:
                rng = random.Random(self._rng.random())
                group.create_task(person.play(self.code, spec.book, rng, think))
            self.dealt = True

    async def _create(self, settings: Settings) -> str:
        while True:
            try:
                if self.league_id:
                    return await club.seat_table(self.people[0].client, self.league_id)
                return await self.people[0].client.create_game(settings)
            except Refused as refused:
                # A server that is recovering from a fault may refuse new games for a while.
                if refused.reason != REASON_SERVER_FULL:
                    raise
            await asyncio.sleep(1)

    async def _seat_and_deal(self) -> None:
        code, (host, *others) = self.code, self.people
        for person in self.people if self.league_id else others:
            person.record_ack(
                await person.client.join_game(code), Command(join_game=api.JoinGameRequest())
            )
        if self.league_id:
            return
        for _ in range(self.spec.bots):
            # Medium bots think at the lowest priority. An unattended game gets none, because
            # its recovery is timed by its bots' moves.
            thinks = not self.spec.unattended and self._rng.random() < 0.25
            level = BOT_LEVEL_MEDIUM if thinks else BOT_LEVEL_EASY
            command = Command(add_bot=api.AddBotRequest(level=level))
            host.record_ack(await host.client.add_bot(code, level), command)
        host.record_ack(
            await host.client.start_game(code), Command(start_game=api.StartGameRequest())
        )
        if self.spec.unattended:
            host.record_ack(await host.client.resign(code), Command(resign=api.ResignRequest()))

    async def wait_for_progress(self) -> None:
        """Returns when an update that was made after this call has reached every client."""
        if self.spec.unattended:
            since_ms = time.time() * 1000
            await until(lambda: self.spectator.view.now_ms > since_ms or self.is_over)
            # A reconnection also makes an update, so only a new prompt shows that bots are playing.
            prompt = self.spectator.view.position.prompt.id
            await until(lambda: self.spectator.view.position.prompt.id > prompt or self.is_over)
            seq = self.spectator.seq
        else:
            seq = await self._rng.choice(self.people).chat(self.code)
        await self.wait_until_delivered(seq)

    async def wait_until_delivered(self, seq: int) -> None:
        await until(lambda: all(client.seq >= seq for client in self.clients))

    async def history(self, store: Store) -> History:
        record = await read_record(store, self.code)
        log = await read_whole_log(store, record)
        for each in self.clients:
            each.history.counts = await club.read_counts(each.client, self.league_id)
        return History(self.spec.book, record, log, [each.history for each in self.clients])
