"""One gRPC channel, and how its failures are read."""

import asyncio
from typing import Any, cast

import grpc
from google.protobuf.message import DecodeError, Message
from grpc_status import rpc_status

from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import Reason, Refusal
from clueless.v1.service_pb2 import PlayRequest
from clueless.v1.service_pb2_grpc import GameServiceStub
from clueless.v1.view_pb2 import News
from clueless_client.library.address import Address
from clueless_client.library.connection import (
    MAX_RESPONSE_BYTES,
    Connection,
    Response,
    being_cancelled,
)

_CHANNEL_OPTIONS = (
    ("grpc.max_receive_message_length", MAX_RESPONSE_BYTES),
    # Pings find a connection that was left half-open.
    ("grpc.keepalive_time_ms", 10_000),
    # Otherwise a ping that falls between a timed-out call and its retry is skipped.
    ("grpc.keepalive_permit_without_calls", 1),
    ("grpc.keepalive_timeout_ms", 10_000),
    ("grpc.http2.ping_timeout_ms", 10_000),
    ("grpc.http2.max_pings_without_data", 0),
    # Measuring the link's bandwidth would answer updates with pings. A wide window serves as well.
    ("grpc.http2.bdp_probe", 0),
    ("grpc.http2.lookahead_bytes", 1 << 20),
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
}


class GrpcConnection(Connection):
    def __init__(
        self,
        address: Address,
        credentials: grpc.ChannelCredentials | None,
        timeout: float,
        retry_for: float,
    ) -> None:
        super().__init__(timeout, retry_for)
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
        self._stub: Any = GameServiceStub(self._channel)
        self._methods: dict[str, Any] = {}

    @property
    def place(self) -> str:
        return str(self.address)

    async def move_to(self, address: Address) -> None:
        """Follows a server that came back on another port. Open streams reconnect to it."""
        old = self._channel
        self._open(address)
        await old.close()

    def play(self, token: str) -> "_Call":
        return _Call(self, self._stub.Play(metadata=_metadata(token)))

    async def close(self) -> None:
        await self._channel.close()

    async def _attempt(
        self, path: str, request: Message, answer: type[Response], token: str
    ) -> Response:
        if path not in self._methods:
            self._methods[path] = self._channel.unary_unary(  # type: ignore[call-arg]
                path, type(request).SerializeToString, answer.FromString, _registered_method=True
            )
        try:
            response: Response = await self._methods[path](
                request, metadata=_metadata(token), timeout=self.timeout
            )
        except grpc.aio.AioRpcError as error:
            raise self.refusal_in(error) from None
        except asyncio.CancelledError:
            if being_cancelled():
                raise
            raise self.lost() from None
        return response

    def refusal_in(self, error: grpc.aio.AioRpcError) -> Refused:
        if refusal := _attached_refusal(error):
            self.reached = True
            return Refused(refusal.reason, refusal.message)
        if error.code() == grpc.StatusCode.UNIMPLEMENTED:
            return Refused(
                Reason.REASON_BAD_REQUEST,
                f"The server at {self.address} has no such call. It may be too old for that.",
            )
        details = error.details() or ""
        if reason := _BARE_STATUSES.get(error.code()):
            return Refused(reason, f"The server at {self.address} refused the call: {details}")
        return self.unreachable(self._explain(details.lower()))

    def _explain(self, details: str) -> str:
        if "resolv" in details or "dns" in details or "lookup" in details:
            return "that host name is not known"
        if "refused" in details:
            return "nothing is listening there"
        if "certificate" in details or "peer name" in details or "hostname" in details:
            return "its certificate is not trusted, or is for another name (see --ca-file)"
        if self._credentials and ("handshake" in details or "ssl" in details):
            return "it does not seem to use TLS (see --no-tls)"
        if not self._credentials and any(word in details for word in ("closed", "reset", "end of")):
            return "it hung up, as a server that wants TLS does (see --tls)"
        return "it does not answer"


class _Call:
    def __init__(self, connection: GrpcConnection, call: Any) -> None:
        self._connection = connection
        self._call = call
        self._writing = asyncio.Lock()

    async def read(self) -> News:
        try:
            if (response := await self._call.read()) is not grpc.aio.EOF:
                news: News = response.news
                return news
        except grpc.aio.AioRpcError as error:
            raise self._connection.refusal_in(error) from None
        except asyncio.CancelledError:
            if being_cancelled():
                raise
        raise self._connection.lost()

    async def write(self, request: PlayRequest) -> None:
        try:
            async with self._writing:
                await self._call.write(request)
        except (grpc.RpcError, grpc.aio.BaseError, asyncio.InvalidStateError):
            return
        except asyncio.CancelledError:
            if being_cancelled():
                raise

    def cancel(self) -> None:
        self._call.cancel()


def _metadata(token: str) -> tuple[tuple[str, str], ...]:
    return (("authorization", f"Bearer {token}"),) if token else ()


def _attached_refusal(error: grpc.aio.AioRpcError) -> Refusal | None:
    refusal = Refusal()
    try:
        # The error has the three methods of a finished call that `from_call` uses.
        status = rpc_status.from_call(cast(grpc.Call, error))
        return refusal if status and any(each.Unpack(refusal) for each in status.details) else None
    except (DecodeError, ValueError):
        return None
