"""The one way in which a player's command reaches its game, from a unary call or a stream."""

import secrets
import time
from typing import Any

from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import REASON_BAD_REQUEST
from clueless.v1.service_pb2 import ActRequest
from clueless.v1.stored_pb2 import Command
from clueless_server.actors.orders import Outcome
from clueless_server.gateway import metrics
from clueless_server.gateway.callers import Caller
from clueless_server.gateway.limits import MAX_REQUEST_ID
from clueless_server.gateway.router import Router
from clueless_server.gateway.strain import Strain


def read_request_id(request_id: str) -> str:
    """A request without an id gets one, since the gateway itself may have to send it twice."""
    if len(request_id) > MAX_REQUEST_ID:
        message = f"A request id can be at most {MAX_REQUEST_ID} characters long."
        raise Refused(REASON_BAD_REQUEST, message)
    return request_id or secrets.token_urlsafe(9)


def command_of(caller: Caller, kind: str, request: Any) -> Command:
    """The command in which the field `kind` holds this request."""
    command = Command(player_id=caller.id, request_id=read_request_id(request.request_id))
    held = getattr(command, kind)
    held.CopyFrom(request)
    held.code = held.request_id = ""
    return command


class Actions:
    def __init__(self, router: Router, strain: Strain) -> None:
        self._router = router
        self._strain = strain

    async def submit(self, caller: Caller, code: str, request: ActRequest) -> Outcome:
        started = time.perf_counter()
        outcome = await self._router.submit(code, command_of(caller, "act", request))
        seconds = time.perf_counter() - started
        self._strain.note(seconds)
        metrics.ACTION_SECONDS.observe(seconds)
        if outcome.fresh:
            metrics.ACTIONS.inc()
        return outcome
