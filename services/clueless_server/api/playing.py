"""Submits a player's move, whether it came in a unary call or on a stream, and times it."""

import time

from clueless.v1.service_pb2 import ActRequest
from clueless_server import metrics
from clueless_server.actors.messages import Reply
from clueless_server.api.auth import Caller
from clueless_server.api.load_shedding import LoadShedder
from clueless_server.api.requests import command_of
from clueless_server.routing.router import Router


class Actions:
    def __init__(self, router: Router, shedder: LoadShedder) -> None:
        self._router = router
        self._shedder = shedder

    async def submit(self, caller: Caller, code: str, request: ActRequest) -> Reply:
        started = time.perf_counter()
        reply = await self._router.submit(code, command_of(caller, "act", request))
        seconds = time.perf_counter() - started
        self._shedder.record(seconds)
        metrics.ACTION_SECONDS.observe(seconds)
        if reply.fresh:
            metrics.ACTIONS.inc()
        return reply
