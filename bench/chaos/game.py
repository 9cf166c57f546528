"""One game of a chaos run: who sits at it, and whether it answers."""

import asyncio
import random
import time
from collections.abc import Callable
from dataclasses import dataclass

import grpc

from bench.chaos.clients import Person, Spectator, Witness
from bench.chaos.history import History
from clueless.refusal import Refused
from clueless.rules import Rulebook
from clueless.v1 import service_pb2 as api
from clueless.v1.refusal_pb2 import REASON_SERVER_FULL
from clueless.v1.stored_pb2 import Command
from clueless.v1.table_pb2 import BOT_LEVEL_EASY, BOT_LEVEL_MEDIUM, STAGE_FINISHED, Settings
from clueless_client import Client
from clueless_server.store.connection import Store
from clueless_server.store.records import read_log, read_record

_UNATTENDED_BOT_PAUSE_MS = 300
_BOT_PAUSE_MS = 20


async def until(holds: Callable[[], object]) -> None:
    while not holds():
        await asyncio.sleep(0.05)


@dataclass(frozen=True)
class Cast:
    book: Rulebook
    people: int
    bots: int
    # The host resigns at once, so the server's bots must go on with nobody calling.
    unattended: bool


class Game:
    def __init__(self, cast: Cast, rng: random.Random, *, on_flaky_network: bool) -> None:
        self.cast = cast
        self.on_flaky_network = on_flaky_network
        self.code = ""
        self.dealt = False
        self.people: list[Person] = []
        self._rng = rng

    @property
    def witnesses(self) -> list[Witness]:
        return [*self.people, self.spectator]

    @property
    def is_over(self) -> bool:
        return self.dealt and self.spectator.view.table.stage == STAGE_FINISHED

    async def play(
        self, lines: list[Client], channel: grpc.aio.Channel, think: Callable[[], float]
    ) -> None:
        """Sets the game up and plays it. Everyone stays on, until this is cancelled."""

        async def sign_in(name: str) -> tuple[Client, str]:
            guest = self._rng.choice(lines).guest()
            return guest, (await guest.sign_in(name)).id

        cast = self.cast
        self.spectator = Spectator(*await sign_in("Spectator"))
        self.people = [Person(*await sign_in(f"Guest {n + 1}")) for n in range(cast.people)]
        pause = _UNATTENDED_BOT_PAUSE_MS if cast.unattended else _BOT_PAUSE_MS
        settings = Settings(edition=cast.book.edition.id, bot_pause_ms=pause)
        self.code = await self._create(settings)
        async with asyncio.TaskGroup() as group:
            group.create_task(self.spectator.watch(self.code, channel))
            await self._gather_and_deal()
            for person in self.people:
                rng = random.Random(self._rng.random())
                group.create_task(person.play(self.code, cast.book, rng, think))
            self.dealt = True

    async def _create(self, settings: Settings) -> str:
        while True:
            try:
                return await self.people[0].client.create_game(settings)
            except Refused as refused:
                # A server that is getting over a fault may well turn new games away.
                if refused.reason != REASON_SERVER_FULL:
                    raise
            await asyncio.sleep(1)

    async def _gather_and_deal(self) -> None:
        code, (host, *others) = self.code, self.people
        for person in others:
            person.note(
                await person.client.join_game(code), Command(join_game=api.JoinGameRequest())
            )
        for _ in range(self.cast.bots):
            # Medium bots think at the lowest priority, which must not count as recovery time.
            thinks = not self.cast.unattended and self._rng.random() < 0.25
            level = BOT_LEVEL_MEDIUM if thinks else BOT_LEVEL_EASY
            command = Command(add_bot=api.AddBotRequest(level=level))
            host.note(await host.client.add_bot(code, level), command)
        host.note(await host.client.start_game(code), Command(start_game=api.StartGameRequest()))
        if self.cast.unattended:
            host.note(await host.client.resign(code), Command(resign=api.ResignRequest()))

    async def answer(self) -> None:
        """Returns when something that happened after this call has reached everyone."""
        if self.cast.unattended:
            since_ms = time.time() * 1000
            await until(lambda: self.spectator.view.now_ms > since_ms or self.is_over)
            # Streams that come back also make updates, so it is a move that must follow.
            prompt = self.spectator.view.position.prompt.id
            await until(lambda: self.spectator.view.position.prompt.id > prompt or self.is_over)
            seq = self.spectator.seq
        else:
            seq = await self._rng.choice(self.people).chat(self.code)
        await self.reach_everyone(seq)

    async def reach_everyone(self, seq: int) -> None:
        await until(lambda: all(witness.seq >= seq for witness in self.witnesses))

    async def history(self, store: Store) -> History:
        record = await read_record(store, self.code)
        log = await read_log(store, self.code, 0, record.seq)
        while len(log) < record.seq:
            log += await read_log(store, self.code, len(log), record.seq)
        return History(self.cast.book, record, log, [each.testimony for each in self.witnesses])
