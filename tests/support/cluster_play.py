"""Tables of bots that keep playing on a cluster, and check afterwards what they were told."""

import asyncio
import contextlib
import itertools
import json
import os
import random
import sys

from clueless.detective import make_bot
from clueless.rules import Rulebook
from clueless.v1.table_pb2 import BOT_LEVEL_EASY, STAGE_FINISHED, STAGE_PLAYING, Settings
from clueless_client import Client

PATIENCE = 90


class Table:
    """Three guests, spread over the gateways, who play one game after another."""

    def __init__(self, clients, seed):
        self.guests = [client.guest() for client in itertools.islice(itertools.cycle(clients), 3)]
        self.rng = random.Random(seed)
        self.moves = 0
        self.finished = 0
        self.closing = False
        self.code = None
        self._records = []

    async def play(self):
        for number, guest in enumerate(self.guests):
            await guest.sign_in(f"Guest {number}")
        host, *others = self.guests
        while not self.closing:
            self.code = code = await host.create_game(Settings(clock_seconds=0))
            for guest in others:
                await guest.join_game(code)
            dealt = await host.start_game(code)
            await asyncio.gather(*(self._play_seat(guest, code, dealt) for guest in self.guests))
            self.finished += 1

    async def check_history(self):
        """Everything that a seat saw is in the stored log, and each of its moves is there once."""
        for guest, code, dealt, seen, acknowledged in self._records:
            stored = []
            async with guest.follow(code) as stream:
                async for news in stream:
                    if news.HasField("caught_up"):
                        break
                    if news.HasField("update"):
                        stored.append(news.update)
            assert [update.seq for update in seen] == list(range(1, len(seen) + 1))
            assert [list(u.events) for u in seen] == [list(u.events) for u in stored[: len(seen)]]
            assert acknowledged == [u.seq for u in stored if u.request_id and u.seq > dealt]

    async def _play_seat(self, guest, code, dealt):
        seen, acknowledged, answered = [], [], 0
        self._records.append((guest, code, dealt, seen, acknowledged))
        book = Rulebook((await guest.get_edition(code)).edition)
        bot = make_bot(BOT_LEVEL_EASY, book, (await guest.get_view(code)).view.seat)
        async with guest.follow(code) as stream:
            async for news in stream:
                if news.HasField("update"):
                    seen.append(news.update)
                    for event in news.update.events:
                        bot.observe(event)
                view = news.caught_up if news.HasField("caught_up") else news.update.view
                if view.table.stage == STAGE_FINISHED:
                    assert view.position.ending.winner
                    return
                prompt = view.position.prompt.id
                if (
                    view.table.stage == STAGE_PLAYING
                    and view.HasField("legal")
                    and prompt > answered
                ):
                    await asyncio.sleep(0 if self.closing else 0.2)  # a game spans several faults
                    acknowledged.append(await stream.act(prompt, bot.choose(view, self.rng)))
                    answered = prompt
                    self.moves += 1


@contextlib.asynccontextmanager
async def playing(cluster, gateways, count):
    """Yields the tables. On the way out their games finish, and their histories are checked."""
    async with contextlib.AsyncExitStack() as stack:
        clients = [
            await stack.enter_async_context(
                Client(gateway.address, ca_file=cluster.ca_file, patience=PATIENCE)
            )
            for gateway in gateways
        ]
        tables = [Table(clients, seed) for seed in range(count)]
        async with asyncio.TaskGroup() as group:
            for table in tables:
                group.create_task(table.play())
            await play_goes_on(tables)
            yield tables
            for table in tables:
                table.closing = True
        for table in tables:
            await table.check_history()


async def play_goes_on(tables):
    goals = [table.moves + 3 for table in tables]
    async with asyncio.timeout(PATIENCE):
        while any(table.moves < goal for table, goal in zip(tables, goals, strict=True)):
            await asyncio.sleep(0.05)


async def command(*words, **variables):
    """Runs `clueless-server`, which must succeed, and returns what it printed."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "clueless_server", *words),
        env=os.environ | {"CLUELESS_DRAIN_TIMEOUT": f"{PATIENCE}s"} | variables,
        stdout=asyncio.subprocess.PIPE,
    )
    output, _ = await process.communicate()
    assert process.returncode == 0
    return output.decode()


async def games_by_address(cluster, gateway):
    status = json.loads(await command("status", "--json", **cluster.admin_variables(gateway)))
    games = {node["address"]: [] for node in status["nodes"]}
    addresses = {node["id"]: node["address"] for node in status["nodes"]}
    for actor in status["actors"]:
        games.setdefault(addresses.get(actor["node"]), []).extend(actor["games"])
    return {address: codes for address, codes in games.items() if codes}
