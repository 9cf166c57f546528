"""The people and the spectator at a chaos game. Each records all that the server sends it."""

import asyncio
import itertools
import random
from collections.abc import Callable

import grpc

from bench.chaos.history import Acknowledgement, ClientHistory
from clueless.detective import Bot, make_bot
from clueless.refusal import Refused
from clueless.rules import Rulebook
from clueless.v1 import service_pb2 as api
from clueless.v1.event_pb2 import Event
from clueless.v1.refusal_pb2 import Reason
from clueless.v1.service_pb2_grpc import GameServiceStub
from clueless.v1.stored_pb2 import Command
from clueless.v1.table_pb2 import BOT_LEVEL_EASY, STAGE_PLAYING
from clueless.v1.view_pb2 import News, View
from clueless_client import Client, GameStream
from clueless_client.library.connection import Connection, new_request_id
from clueless_client.library.methods import path_of

# An action can come too late, because the server answers for a disconnected seat that is out.
_TOO_LATE = (Reason.REASON_STALE_PROMPT, Reason.REASON_GAME_OVER)
_RESUMABLE = (
    grpc.StatusCode.UNAVAILABLE,
    grpc.StatusCode.RESOURCE_EXHAUSTED,
    grpc.StatusCode.CANCELLED,
)
_chat_numbers = itertools.count(1)


def new_chat(length: int = 0) -> Command:
    """Makes a unique message. Chat has no prompt, so only a request id can stop a duplicate."""
    text = f"Message {next(_chat_numbers)}".ljust(length, ".")
    return Command(send_chat=api.SendChatRequest(text=text))


class RecordingClient:
    """A guest that records the news it receives, and keeps the latest view."""

    def __init__(self, client: Client, player_id: str) -> None:
        self.client = client
        self.history = ClientHistory(player_id)
        self.seq = 0
        self.view = View()

    def _receive(self, news: News) -> None:
        self.history.received.append(news.SerializeToString())
        self.seq = news.update.seq or self.seq
        if news.HasField("caught_up"):
            self.view = news.caught_up
        elif news.update.HasField("view"):
            self.view = news.update.view

    @property
    def metadata(self) -> tuple[tuple[str, str], ...]:
        return (("authorization", f"Bearer {self.client.token}"),)


class Person(RecordingClient):
    """A seated guest. It plays as an easy bot would, through the client library."""

    def __init__(self, client: Client, player_id: str) -> None:
        super().__init__(client, player_id)
        # While this list is not empty, the next action is sent on all its connections at once.
        self.duplicate_on: list[Connection] = []
        self._unobserved: list[Event] = []
        self._prompted = asyncio.Event()

    def record_ack(self, seq: int, command: Command) -> int:
        self.history.acknowledged.append(Acknowledgement(seq, command))
        return seq

    async def chat(self, code: str, length: int = 0) -> int:
        command = new_chat(length)
        return self.record_ack(await self.client.send_chat(code, command.send_chat.text), command)

    async def send_copies(self, code: str, command: Command, connections: list[Connection]) -> None:
        """Sends one request on several connections at once, and then once more."""
        request = type(sent := command.act if command.HasField("act") else command.send_chat)()
        request.MergeFromString(sent.SerializeToString())
        request.code, request.request_id = code, new_request_id()
        answer = api.ActResponse if command.HasField("act") else api.SendChatResponse

        async def send(connection: Connection) -> None:
            path, token = path_of(request, answer), self.client.token
            self.record_ack(
                (await connection.call(path, request, api.ActResponse, token)).seq, command
            )

        await asyncio.gather(*map(send, connections))
        await send(connections[0])

    async def play(
        self, code: str, book: Rulebook, rng: random.Random, think: Callable[[], float]
    ) -> None:
        """Follows the game until cancelled."""
        async with self.client.follow(code) as stream, asyncio.TaskGroup() as group:
            group.create_task(self._take_turns(stream, book, rng, think))
            async for news in stream:
                self._receive(news)
                self._unobserved += news.update.events
                if self.view.HasField("legal"):
                    self._prompted.set()

    async def _take_turns(
        self, stream: GameStream, book: Rulebook, rng: random.Random, think: Callable[[], float]
    ) -> None:
        bot: Bot | None = None
        answered = 0
        while await self._prompted.wait():
            await asyncio.sleep(think())
            self._prompted.clear()
            view, prompt = self.view, self.view.position.prompt.id
            if (
                not view.HasField("legal")
                or view.table.stage != STAGE_PLAYING
                or prompt <= answered
            ):
                continue
            bot = bot or make_bot(BOT_LEVEL_EASY, book, view.seat)
            for event in self._unobserved:
                bot.observe(event)
            self._unobserved.clear()
            command = Command(act=api.ActRequest(prompt=prompt, action=bot.choose(view, rng)))
            answered = prompt
            try:
                if connections := self.duplicate_on:
                    await self.send_copies(stream.code, command, connections)
                    self.duplicate_on = []
                else:
                    self.record_ack(await stream.act(prompt, command.act.action), command)
            except Refused as refused:
                if refused.reason not in _TOO_LATE:
                    raise
                self.history.refused.append(command)


class Spectator(RecordingClient):
    """A guest that watches over bare gRPC, because the library would hide a gap or a repeat."""

    def __init__(self, client: Client, player_id: str) -> None:
        super().__init__(client, player_id)
        self.reading = asyncio.Event()
        self.reading.set()
        self.times_cut_off = 0

    async def watch(self, code: str, channel: grpc.aio.Channel) -> None:
        """Follows the game until cancelled."""
        stub = GameServiceStub(channel)
        while True:
            request = api.WatchRequest(code=code, after_seq=self.seq)
            try:
                async for response in stub.Watch(request, metadata=self.metadata):
                    self._receive(response.news)
                    await self.reading.wait()
            except grpc.aio.AioRpcError as error:
                if error.code() not in _RESUMABLE:
                    raise
                self.times_cut_off += error.code() == grpc.StatusCode.RESOURCE_EXHAUSTED
            await asyncio.sleep(random.uniform(0.1, 0.5))
