"""Costly bots think in a process of their own, at the lowest priority, so that no game waits."""

import asyncio
import random
import threading
import time
from functools import lru_cache
from importlib import import_module
from typing import Any

import ray
from cachetools import TTLCache
from ray.exceptions import ActorUnavailableError, RayError
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from clueless.detective import Bot, make_bot
from clueless.rules import Rulebook
from clueless.v1.action_pb2 import Action
from clueless.v1.edition_pb2 import Edition
from clueless.v1.event_pb2 import Event
from clueless.v1.view_pb2 import View
from clueless_server.actors.minds import Question
from clueless_server.logs import configure, describe, log
from clueless_server.settings import ActorSettings
from clueless_server.throughput import give_way

THINKING_SECONDS = 8.0
RETRY_SECONDS = 0.1
MAX_QUESTIONS = 16


@lru_cache(maxsize=16)
def _book(edition: bytes) -> Rulebook:
    return Rulebook(Edition.FromString(edition))


class Thinker:
    """A Ray actor. It keeps bots only to save work, and ends itself when it has had none."""

    def __init__(self, settings: ActorSettings) -> None:
        configure(settings.json_logs)
        # Loading this at the lowest priority could outlast a bot's patience on a busy machine.
        import_module("numpy")
        give_way()
        self._bots: TTLCache[bytes, tuple[Bot, int]] = TTLCache(1000, ttl=600)
        self._used = time.monotonic()
        me = ray.get_runtime_context().current_actor
        threading.Thread(
            target=self._end_when_idle, args=(me, settings.unload_after), daemon=True
        ).start()

    def think(self, questions: list[Question]) -> list[bytes]:
        """Each question's Action, or nothing where its bot raised."""
        self._used = time.monotonic()
        answers = []
        for question in questions:
            try:
                answers.append(self._choose(question))
            except Exception as error:
                log.error("a bot hit a fault, and made an easy bot's move", error=describe(error))
                answers.append(b"")
        return answers

    def _choose(self, question: Question) -> bytes:
        bot, seen = self._bots.pop(question.bot, (None, 0))
        if bot is None or seen > len(question.events):
            bot, seen = make_bot(question.level, _book(question.edition), question.seat), 0
        for event in question.events[seen:]:
            bot.observe(Event.FromString(event))
        action = bot.choose(View.FromString(question.view), random.Random(question.randomness))
        self._bots[question.bot] = bot, len(question.events)
        return action.SerializeToString()

    def _end_when_idle(self, me: Any, idle_seconds: float) -> None:
        while (left := self._used + idle_seconds - time.monotonic()) > 0:
            time.sleep(left)
        ray.kill(me)


class Thinkers:
    """The thinkers of this node, shared by its game actors and started when first needed."""

    def __init__(self, count: int, settings: ActorSettings) -> None:
        self._lines = [_Line(index, settings) for index in range(count)]

    async def think(self, question: Question) -> Action | None:
        try:
            async with asyncio.timeout(THINKING_SECONDS):
                answer = await self._lines[question.bot[0] % len(self._lines)].ask(question)
        except TimeoutError:
            log.warning("a bot took too long to think, and made an easy bot's move")
            return None
        return Action.FromString(answer) if answer else None


class _Line:
    """One call to a thinker is in flight; questions that arise meanwhile go in the next."""

    def __init__(self, index: int, settings: ActorSettings) -> None:
        self._index = index
        self._settings = settings
        self._handle: Any = None
        self._waiting: list[tuple[Question, asyncio.Future[bytes]]] = []
        self._pump: asyncio.Task[None] | None = None

    def ask(self, question: Question) -> asyncio.Future[bytes]:
        answered = asyncio.get_running_loop().create_future()
        self._waiting.append((question, answered))
        if self._pump is None or self._pump.done():
            self._pump = asyncio.create_task(self._run())
        return answered

    async def _run(self) -> None:
        while batch := self._still_waiting()[:MAX_QUESTIONS]:
            try:
                self._handle = self._handle or await asyncio.to_thread(self._find)
                async with asyncio.timeout(THINKING_SECONDS):
                    answers = await self._handle.think.remote([question for question, _ in batch])
            except TimeoutError:
                # It is frozen or starved. The next question starts another.
                frozen, self._handle = self._handle, None
                await asyncio.to_thread(ray.kill, frozen)
            except RayError:
                self._handle = None
                await asyncio.sleep(RETRY_SECONDS)
            else:
                for (_, answered), answer in zip(batch, answers, strict=True):
                    if not answered.done():
                        answered.set_result(answer)

    def _still_waiting(self) -> list[tuple[Question, asyncio.Future[bytes]]]:
        self._waiting = [each for each in self._waiting if not each[1].done()]
        return self._waiting

    def _find(self) -> Any:
        node = ray.get_runtime_context().get_node_id()
        actor_class: Any = ray.remote(Thinker)
        options = actor_class.options(
            name=f"thinker-{node}-{self._index}",
            get_if_exists=True,
            num_cpus=0,
            enable_task_events=False,
            scheduling_strategy=NodeAffinitySchedulingStrategy(node, soft=False),
        )
        try:
            return options.remote(self._settings)
        except ValueError:
            # Another game actor has taken the name, and its thinker cannot be looked up yet.
            raise ActorUnavailableError("The thinker is starting.", None) from None
