"""Games on a real server, whose people follow them on streams and remember all that they saw."""

import asyncio
import contextlib
import random

import grpc

from clueless.detective import make_bot
from clueless.rules import Rulebook
from clueless.v1 import admin_pb2, admin_pb2_grpc
from clueless.v1.action_pb2 import Action
from clueless.v1.position_pb2 import PHASE_ANSWER
from clueless.v1.stored_pb2 import LogEntry
from clueless.v1.table_pb2 import BOT_LEVEL_EASY, STAGE_FINISHED, Settings
from clueless.v1.view_pb2 import View
from clueless_client import Client
from clueless_server.store import keys
from support.waiting import until

ADMIN_TOKEN = "a-token-for-tests"


class Follower:
    def __init__(self, client, code):
        self.client = client
        self.view = View()
        self.updates = []
        self.disconnections = 0
        self.stream = client.follow(code, on_connection=self._note)
        self.reading = asyncio.create_task(self._read())

    def _note(self, connected):
        self.disconnections += not connected

    async def _read(self):
        async for news in self.stream:
            if news.HasField("update"):
                self.updates.append(news.update)
            view = news.caught_up if news.HasField("caught_up") else news.update.view
            if view.seq > self.view.seq:
                self.view = view

    async def close(self):
        await self.stream.close()
        await asyncio.gather(self.reading, return_exceptions=True)


class LiveGame:
    def __init__(self, code, book, followers):
        self.code = code
        self.book = book
        self.followers = followers
        self.host = followers[0].client
        self.acknowledged = {}
        self._rng = random.Random(1)

    @property
    def view(self):
        return self.followers[0].view

    @property
    def prompted(self):
        return next((f for f in self.followers if f.view.HasField("legal")), None)

    async def reach(self, seq):
        await until(lambda: all(f.view.seq >= seq for f in self.followers))

    def choose(self, *, may_accuse=False):
        """What the easy bot would do next, as (follower, prompt, action)."""
        follower = self.prompted
        bot = make_bot(BOT_LEVEL_EASY, self.book, follower.view.seat)
        for update in follower.updates:
            for event in update.events:
                bot.observe(event)
        action = bot.choose(follower.view, self._rng)
        if action.HasField("accuse") and not may_accuse:
            action = Action(end_turn=Action.Plain())
        return follower, follower.view.position.prompt.id, action

    async def step(self, *, may_accuse=False):
        """Takes one action, and waits until everyone has seen it."""
        await until(lambda: self.prompted or self.view.table.stage == STAGE_FINISHED)
        if self.prompted:
            follower, prompt, action = self.choose(may_accuse=may_accuse)
            seq = await follower.stream.act(prompt, action)
            self.acknowledged[seq] = prompt, action
            await self.reach(seq)

    async def play_until_a_card_is_owed(self):
        while self.view.position.prompt.phase != PHASE_ANSWER:
            await self.step()

    async def finish(self):
        while self.view.table.stage != STAGE_FINISHED:
            await self.step(may_accuse=True)

    def assert_intact(self, redis):
        """The log has each acknowledged action once, and everyone saw each number once."""
        log = [LogEntry.FromString(data) for data in redis.lrange(keys.LOG + self.code, 0, -1)]
        acts = {e.seq: e.command.act for e in log if e.command.HasField("act")}
        assert {seq: (act.prompt, act.action) for seq, act in acts.items()} == self.acknowledged
        for follower in self.followers:
            seen = [update.seq for update in follower.updates]
            assert seen == list(range(1, len(seen) + 1))
            assert max(acts, default=0) <= len(seen) <= len(log)


@contextlib.asynccontextmanager
async def live_game(*addresses, bots=0, level=BOT_LEVEL_EASY, **settings):
    """A started game with a person at each address. The host ends it afterwards."""
    async with contextlib.AsyncExitStack() as stack:
        clients = [await stack.enter_async_context(Client(a, patience=90)) for a in addresses]
        for number, client in enumerate(clients):
            await client.sign_in(f"Player {number}")
        code = await clients[0].create_game(Settings(**{"clock_seconds": 0} | settings))
        for client in clients[1:]:
            await client.join_game(code)
        for _ in range(bots):
            await clients[0].add_bot(code, level)
        book = Rulebook((await clients[0].get_edition(code)).edition)
        game = LiveGame(code, book, [Follower(client, code) for client in clients])
        for follower in game.followers:
            stack.push_async_callback(follower.close)
        await until(lambda: sum(m.connected for m in game.view.table.members) == len(clients))
        await game.reach(await clients[0].start_game(code))
        yield game
        if game.view.table.stage != STAGE_FINISHED:
            await clients[0].end_game(code)


async def status(server):
    async with grpc.aio.insecure_channel(server.address) as channel:
        return await admin_pb2_grpc.AdminServiceStub(channel).GetStatus(
            admin_pb2.GetStatusRequest(),
            metadata=[("authorization", f"Bearer {ADMIN_TOKEN}")],
            wait_for_ready=True,
            timeout=60,
        )


async def actor_of(server, code):
    return next((actor for actor in (await status(server)).actors if code in actor.games), None)
