"""The Ray actor that does costly deduction in a process of its own, so that no game waits."""

import random
import threading
import time
from functools import lru_cache
from importlib import import_module
from typing import Any

import ray
from cachetools import TTLCache

from clueless.detective import Bot, make_bot
from clueless.refusal import Refused
from clueless.rules import Rulebook
from clueless.v1.edition_pb2 import Edition
from clueless.v1.event_pb2 import Event
from clueless.v1.view_pb2 import View
from clueless_server.actors.analysis import AnalysisRequest, analyse
from clueless_server.actors.bot_seat import BotRequest
from clueless_server.failures import refusal_for
from clueless_server.logs import configure, describe, log
from clueless_server.settings import ActorSettings
from clueless_server.throughput import lower_priority


@lru_cache(maxsize=16)
def _book(edition: bytes) -> Rulebook:
    return Rulebook(Edition.FromString(edition))


def run_analysis(request: AnalysisRequest) -> bytes | Refused:
    try:
        return analyse(_book(request.edition), request).SerializeToString()
    except Exception as error:
        if not isinstance(error, Refused):
            log.error("an analysis hit a fault", error=describe(error))
        return refusal_for(error)


class BotWorker:
    """It caches bots only to save work, so it can die at any time. It ends itself when idle."""

    def __init__(self, settings: ActorSettings, low_priority: bool) -> None:
        configure(settings.json_logs)
        # At the lowest priority, on a busy machine, this import could outlast a bot's time-out.
        import_module("numpy")
        if low_priority:
            lower_priority()
        # Each bot is kept with the number of events that it has observed.
        self._bots: TTLCache[bytes, tuple[Bot, int]] = TTLCache(1000, ttl=600)
        self._used = time.monotonic()
        me = ray.get_runtime_context().current_actor
        threading.Thread(
            target=self._end_when_idle, args=(me, settings.unload_after), daemon=True
        ).start()

    def choose(self, requests: list[BotRequest]) -> list[bytes]:
        """A serialised Action for each request, or empty bytes where its bot raised."""
        self._used = time.monotonic()
        actions = []
        for request in requests:
            try:
                actions.append(self._choose(request))
            except Exception as error:
                log.error("a bot hit a fault, and made an easy bot's move", error=describe(error))
                actions.append(b"")
        return actions

    def analyse(self, requests: list[AnalysisRequest]) -> list[bytes | Refused]:
        """A serialised response or a refusal for each request."""
        self._used = time.monotonic()
        return [run_analysis(request) for request in requests]

    def _choose(self, request: BotRequest) -> bytes:
        bot, seen = self._bots.pop(request.key, (None, 0))
        if bot is None or seen > len(request.events):
            bot, seen = make_bot(request.level, _book(request.edition), request.seat), 0
        for event in request.events[seen:]:
            bot.observe(Event.FromString(event))
        action = bot.choose(View.FromString(request.view), random.Random(request.randomness))
        self._bots[request.key] = bot, len(request.events)
        return action.SerializeToString()

    def _end_when_idle(self, me: Any, idle_seconds: float) -> None:
        while (left := self._used + idle_seconds - time.monotonic()) > 0:
            time.sleep(left)
        ray.kill(me)
