"""One gRPC channel, and how calls on it are retried and their failures read."""

import asyncio
import random
import secrets
import time
from collections.abc import Iterator
from typing import Any, TypeVar, cast

import grpc
from google.protobuf.message import DecodeError, Message
from grpc_status import rpc_status

from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import Reason, Refusal
from clueless.v1.service_pb2_grpc import GameServiceStub
from clueless_client.library.address import Address

Metadata = tuple[tuple[str, str], ...]
Response = TypeVar("Response", bound=Message)

RETRYABLE = frozenset(
    {Reason.REASON_UNAVAILABLE, Reason.REASON_RATE_LIMITED, Reason.REASON_SERVER_FULL}
)

_CHANNEL_OPTIONS = (
    ("grpc.max_receive_message_length", 32 << 20),
    # Pings find a connection that was left half-open.
    ("grpc.keepalive_time_ms", 10_000),
    ("grpc.keepalive_timeout_ms", 10_000),
    ("grpc.http2.ping_timeout_ms", 10_000),
    ("grpc.http2.max_pings_without_data", 0),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1_000),
    # Despite its name, this is how long one attempt to connect may take.
    ("grpc.min_reconnect_backoff_ms", 5_000),
    # Otherwise every channel to one address shares one socket, and its back-off.
    ("grpc.use_local_subchannel_pool", 1),
    ("grpc.enable_retries", 0),
)

# These are the reasons for a status that carries no Refusal, such as one from a proxy.
_BARE_STATUSES = {
    grpc.StatusCode.INVALID_ARGUMENT: Reason.REASON_BAD_REQUEST,
    grpc.StatusCode.UNAUTHENTICATED: Reason.REASON_BAD_TOKEN,
    grpc.StatusCode.PERMISSION_DENIED: Reason.REASON_NOT_ALLOWED,
    grpc.StatusCode.RESOURCE_EXHAUSTED: Reason.REASON_LIMIT_REACHED,
    grpc.StatusCode.UNIMPLEMENTED: Reason.REASON_BAD_REQUEST,
}


def new_request_id() -> str:
    return secrets.token_urlsafe(9)


def retry_delays() -> Iterator[float]:
    """Yields the seconds before each retry, jittered so that clients do not retry together."""
    ceiling = 0.1
    while True:
        yield random.uniform(ceiling / 2, ceiling)
        ceiling = min(ceiling * 2, 1.0)


class Connection:
    """A channel to one server, which any number of guests may share."""

    def __init__(
        self,
        address: Address,
        credentials: grpc.ChannelCredentials | None,
        timeout: float,
        retry_for: float,
    ) -> None:
        self.timeout = timeout
        self.retry_for = retry_for
        self.retryable = RETRYABLE
        self.reached = False
        self._credentials = credentials
        self._open(address)

    def _open(self, address: Address) -> None:
        self.address = address
        options = [*_CHANNEL_OPTIONS, ("grpc.enable_http_proxy", int(not address.is_loopback))]
        target = f"dns:///{address}"
        if self._credentials:
            self._channel = grpc.aio.secure_channel(target, self._credentials, options)
        else:
            self._channel = grpc.aio.insecure_channel(target, options)
        self.stub: Any = GameServiceStub(self._channel)

    async def move_to(self, address: Address) -> None:
        """Follows a server that came back on another port. Open streams reconnect to it."""
        old = self._channel
        self._open(address)
        await old.close()

    async def close(self) -> None:
        await self._channel.close()

    async def call(
        self, method: str, request: Message, _answer: type[Response], metadata: Metadata
    ) -> Response:
        """Sends a request, and repeats it after each retryable failure until time is up."""
        deadline = time.monotonic() + self.retry_for
        delays = retry_delays()
        while True:
            try:
                response: Response = await getattr(self.stub, method)(
                    request, metadata=metadata, timeout=self.timeout
                )
            except grpc.aio.AioRpcError as error:
                refused = self.refusal_in(error)
            except asyncio.CancelledError:
                if being_cancelled():
                    raise
                refused = self.lost()
            else:
                self.reached = True
                return response
            out_of_time = time.monotonic() >= deadline
            if refused.reason not in self.retryable or not self.reached or out_of_time:
                raise refused
            await asyncio.sleep(next(delays))

    def refusal_in(self, error: grpc.aio.AioRpcError) -> Refused:
        if refusal := _attached_refusal(error):
            self.reached = True
            return Refused(refusal.reason, refusal.message)
        details = error.details() or ""
        if reason := _BARE_STATUSES.get(error.code()):
            return Refused(reason, f"The server at {self.address} refused the call: {details}")
        return self.lost() if self.reached else self._never_reached(details)

    def lost(self) -> Refused:
        return Refused(Reason.REASON_UNAVAILABLE, f"The server at {self.address} is not answering.")

    def _never_reached(self, details: str) -> Refused:
        details = details.lower()
        if "resolv" in details or "dns" in details or "lookup" in details:
            why = "that host name is not known"
        elif "refused" in details:
            why = "nothing is listening there"
        elif "certificate" in details or "peer name" in details or "hostname" in details:
            why = "its certificate is not trusted, or is for another name (see --ca-file)"
        elif self._credentials and ("handshake" in details or "ssl" in details):
            why = "it does not seem to use TLS (see --no-tls)"
        elif not self._credentials and any(
            word in details for word in ("closed", "reset", "end of")
        ):
            why = "it hung up, as a server that wants TLS does (see --tls)"
        else:
            why = "it does not answer"
        return Refused(
            Reason.REASON_UNAVAILABLE, f"Cannot reach a server at {self.address}: {why}."
        )


def being_cancelled() -> bool:
    """Says whether this task was cancelled. gRPC raises CancelledError for a cancelled call too."""
    task = asyncio.current_task()
    return task is not None and task.cancelling() > 0


def _attached_refusal(error: grpc.aio.AioRpcError) -> Refusal | None:
    refusal = Refusal()
    try:
        # The error has the three methods of a finished call that `from_call` uses.
        status = rpc_status.from_call(cast(grpc.Call, error))
        return refusal if status and any(each.Unpack(refusal) for each in status.details) else None
    except (DecodeError, ValueError):
        return None
