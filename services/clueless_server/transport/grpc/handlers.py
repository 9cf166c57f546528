"""Adapts the API's calls to gRPC's handlers.

The handlers take and return bytes. If gRPC parsed the requests, it would call a malformed one an
internal error, and it would serialise each update again for every stream.
"""

from collections.abc import Awaitable
from typing import Any
from urllib.parse import unquote

import grpc
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message_factory import GetMessageClass

from clueless.v1.service_pb2 import PlayRequest, WatchRequest
from clueless_server.api.requests import parse_request
from clueless_server.api.services import UnaryService
from clueless_server.api.streams import Streams
from clueless_server.settings import GatewaySettings
from clueless_server.transport.callers import Networks, bearer_token, caller_address
from clueless_server.transport.grpc.statuses import Context, abort


class Handlers:
    def __init__(self, settings: GatewaySettings) -> None:
        self._settings = settings

    def unary(self, service: UnaryService) -> dict[str, Any]:
        return {
            method.name: self._unary(service, method)
            for method in service.descriptor.methods
            if not method.server_streaming
        }

    def streaming(self, streams: Streams) -> dict[str, Any]:
        async def watch(data: bytes, context: Context) -> None:
            request = parse_request(WatchRequest, data)
            await streams.watch(*self._caller(context), request, context.write)

        async def play(context: Context) -> None:
            async def read() -> PlayRequest | None:
                data = await context.read()
                return parse_request(PlayRequest, data) if isinstance(data, bytes) else None

            await streams.play(*self._caller(context), read, context.write)

        async def handle_watch(data: bytes, context: Context) -> None:
            await _run_stream(watch(data, context), context)

        async def handle_play(_: object, context: Context) -> None:
            await _run_stream(play(context), context)

        return {
            "Watch": grpc.unary_stream_rpc_method_handler(handle_watch),
            "Play": grpc.stream_stream_rpc_method_handler(handle_play),
        }

    def _unary(self, service: UnaryService, method: MethodDescriptor) -> Any:
        name, request_kind = method.name, GetMessageClass(method.input_type)

        async def handle(data: bytes, context: Context) -> bytes:
            try:
                request = parse_request(request_kind, data)
                response = await service.call(name, *self._caller(context), request)
                return response.SerializeToString()
            except Exception as error:
                await abort(context, error)

        return grpc.unary_unary_rpc_method_handler(handle)

    def _caller(self, context: Context) -> tuple[str, str]:
        """The token and the address. Only the rate limits need an address."""
        metadata: Any = context.invocation_metadata() or ()
        token = bearer_token(next((v for key, v in metadata if key == "authorization"), ""))
        if not self._settings.rate_limits:
            return token, ""
        forwarded = [value for key, value in metadata if key == "x-forwarded-for"]
        return token, address_of(context.peer(), forwarded, self._settings.trusted_proxies)


def address_of(peer: str, forwarded: list[str], proxies: Networks) -> str:
    """gRPC gives a peer as a URI, such as ipv4:192.0.2.1:4000."""
    return caller_address(unquote(peer).partition(":")[2], forwarded, proxies)


async def _run_stream(stream: Awaitable[None], context: Context) -> None:
    try:
        await stream
    except grpc.aio.BaseError:
        pass  # A write to a client that has gone fails, and there is nobody to tell.
    except Exception as error:
        await abort(context, error)
