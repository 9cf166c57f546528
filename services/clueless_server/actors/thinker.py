"""Costly bots think in a process of their own, at the lowest priority, so that no game waits."""

import asyncio
import os
import random
import threading
import time
from functools import lru_cache
from typing import Any

import ray
from cachetools import TTLCache
from ray.exceptions import ActorUnavailableError, RayActorError, RayError
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from clueless.detective import Bot, make_bot
from clueless.rules import Rulebook
from clueless.v1.action_pb2 import Action
from clueless.v1.edition_pb2 import Edition
from clueless.v1.event_pb2 import Event
from clueless.v1.view_pb2 import View
from clueless_server.actors.minds import Question
from clueless_server.logs import describe, log

THINKING_SECONDS = 8.0
RETRY_SECONDS = 0.1


@lru_cache(maxsize=16)
def _book(edition: bytes) -> Rulebook:
    return Rulebook(Edition.FromString(edition))


class Thinker:
    """A Ray actor. It keeps bots only to save work, and ends itself when it has had none."""

    def __init__(self, idle_seconds: float) -> None:
        os.nice(19)
        self._bots: TTLCache[bytes, tuple[Bot, int]] = TTLCache(1000, ttl=600)
        self._used = time.monotonic()
        me = ray.get_runtime_context().current_actor
        threading.Thread(target=self._end_when_idle, args=(me, idle_seconds), daemon=True).start()

    def think(self, question: Question, deadline: float) -> bytes:
        self._used = time.monotonic()
        # Nobody waits for this one any more, and skipping it keeps the queue short.
        if self._used > deadline:
            return b""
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

    def __init__(self, count: int, idle_seconds: float) -> None:
        self._count = count
        self._idle_seconds = idle_seconds
        self._handles: dict[int, Any] = {}
        self._answered = [0.0] * count
        self._finding = asyncio.Lock()

    async def think(self, question: Question) -> Action | None:
        index, asked = question.bot[0] % self._count, time.monotonic()
        try:
            async with asyncio.timeout(THINKING_SECONDS):
                answer = await self._ask(index, question, asked + THINKING_SECONDS)
        except TimeoutError:
            log.warning("a bot took too long to think, and made an easy bot's move")
            # One that has answered nobody in all that time is frozen, not behind.
            if self._answered[index] < asked and (handle := self._handles.pop(index, None)):
                self._answered[index] = time.monotonic()
                await asyncio.to_thread(ray.kill, handle)
            return None
        except RayError as error:
            log.error("a bot hit a fault, and made an easy bot's move", error=describe(error))
            return None
        self._answered[index] = time.monotonic()
        return Action.FromString(answer) if answer else None

    async def _ask(self, index: int, question: Question, deadline: float) -> bytes:
        while True:
            try:
                async with self._finding:
                    if index not in self._handles:
                        self._handles[index] = await asyncio.to_thread(self._find, index)
                answer: bytes = await self._handles[index].think.remote(question, deadline)
                return answer
            except RayActorError:
                self._handles.pop(index, None)
                await asyncio.sleep(RETRY_SECONDS)

    def _find(self, index: int) -> Any:
        node = ray.get_runtime_context().get_node_id()
        actor_class: Any = ray.remote(Thinker)
        options = actor_class.options(
            name=f"thinker-{node}-{index}",
            get_if_exists=True,
            num_cpus=0,
            enable_task_events=False,
            scheduling_strategy=NodeAffinitySchedulingStrategy(node, soft=False),
        )
        try:
            return options.remote(self._idle_seconds)
        except ValueError:
            # Another game actor has taken the name, and its thinker cannot be looked up yet.
            raise ActorUnavailableError("The thinker is starting.", None) from None
