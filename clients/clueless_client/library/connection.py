"""A connection to one server, whatever carries it, and how calls on it are retried."""

import asyncio
import random
import secrets
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Protocol, TypeVar

from google.protobuf.message import Message

from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import Reason
from clueless.v1.service_pb2 import PlayRequest
from clueless.v1.view_pb2 import News
from clueless_client.library.health_checks import HealthChecks

Response = TypeVar("Response", bound=Message)

RETRYABLE = frozenset(
    {Reason.REASON_UNAVAILABLE, Reason.REASON_RATE_LIMITED, Reason.REASON_SERVER_FULL}
)
MAX_RESPONSE_BYTES = 32 << 20


class PlayCall(Protocol):
    """One call of Play, which is never resumed."""

    async def read(self) -> News:
        """Raises Refused, with the reason, once the call has ended."""

    async def write(self, request: PlayRequest) -> None:
        """A write fails only when its call has, and it leaves `read` to say so."""

    def cancel(self) -> None: ...


class Connection(ABC):
    """Any number of guests may share one."""

    def __init__(self, timeout: float, retry_for: float) -> None:
        self.timeout = timeout
        self.retry_for = retry_for
        self.retryable = RETRYABLE
        self.reached = False
        self.health_checks = HealthChecks(lambda: self.timeout / 2)

    @property
    @abstractmethod
    def place(self) -> str:
        """Says where the server is, as `Client` takes it."""

    @abstractmethod
    def play(self, token: str) -> PlayCall: ...

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    async def _attempt(
        self, path: str, request: Message, answer: type[Response], token: str
    ) -> Response:
        """Sends a request once. Every failure is a `Refused`."""

    async def call(
        self, path: str, request: Message, answer: type[Response], token: str
    ) -> Response:
        """Sends a request, and repeats it after each retryable failure until time is up."""
        deadline = time.monotonic() + self.retry_for
        delays = retry_delays()
        while True:
            try:
                response = await self._attempt(path, request, answer, token)
            except Refused as refused:
                out_of_time = time.monotonic() >= deadline
                if refused.reason not in self.retryable or not self.reached or out_of_time:
                    raise
            else:
                self.reached = True
                return response
            await asyncio.sleep(next(delays))

    def lost(self) -> Refused:
        return Refused(Reason.REASON_UNAVAILABLE, f"The server at {self.place} is not answering.")

    def unreachable(self, why: str) -> Refused:
        """Once the server has answered, the cause of a failure is of no use to a player."""
        if self.reached:
            return self.lost()
        return Refused(Reason.REASON_UNAVAILABLE, f"Cannot reach a server at {self.place}: {why}.")


def new_request_id() -> str:
    return secrets.token_urlsafe(9)


def retry_delays() -> Iterator[float]:
    """Yields the seconds before each retry, jittered so that clients do not retry together."""
    ceiling = 0.1
    while True:
        yield random.uniform(ceiling / 2, ceiling)
        ceiling = min(ceiling * 2, 1.0)


def being_cancelled() -> bool:
    """Says whether this task was cancelled, rather than a call that it was waiting for."""
    task = asyncio.current_task()
    return task is not None and task.cancelling() > 0
