"""Unary calls in the Connect protocol: a POST whose body is the request, as protobuf or JSON."""

import asyncio
import json
from base64 import b64encode
from collections.abc import Awaitable, Callable
from typing import Any

from aiohttp import hdrs, web
from google.protobuf import json_format
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass
from google.rpc import code_pb2 as codes

from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import REASON_BAD_REQUEST, Refusal
from clueless_server.api.limits import MAX_MESSAGE_BYTES
from clueless_server.api.refusals import report_refusal
from clueless_server.api.requests import parse_request
from clueless_server.api.services import UnaryService
from clueless_server.settings import GatewaySettings
from clueless_server.transport.statuses import status_code
from clueless_server.transport.web.callers import identify

BODY_SECONDS = 30.0

_JSON, _PROTO = "application/json", "application/proto"
# A smaller response fits one packet anyway.
_COMPRESS_FROM_BYTES = 1400
# The protocol fixes the HTTP status of each code.
_HTTP_STATUS = {
    codes.INVALID_ARGUMENT: 400,
    codes.FAILED_PRECONDITION: 400,
    codes.OUT_OF_RANGE: 400,
    codes.UNAUTHENTICATED: 401,
    codes.PERMISSION_DENIED: 403,
    codes.NOT_FOUND: 404,
    codes.ALREADY_EXISTS: 409,
    codes.ABORTED: 409,
    codes.RESOURCE_EXHAUSTED: 429,
    codes.INTERNAL: 500,
    codes.DATA_LOSS: 500,
    codes.UNIMPLEMENTED: 501,
    codes.UNAVAILABLE: 503,
}


def unary_handler(
    service: UnaryService, method: MethodDescriptor, settings: GatewaySettings
) -> Callable[[web.Request], Awaitable[web.Response]]:
    request_kind = GetMessageClass(method.input_type)

    async def handle(http: web.Request) -> web.Response:
        # A form on another site can send neither of these types.
        if http.content_type not in (_JSON, _PROTO):
            text = f"Send the header Content-Type: {_JSON}, or {_PROTO}.\n"
            return web.Response(
                status=415, text=text, headers={"Accept-Post": f"{_JSON}, {_PROTO}"}
            )
        if http.headers.get(hdrs.CONTENT_ENCODING, "identity") != "identity":
            return _error(codes.UNIMPLEMENTED, "Send the request without compression.")
        try:
            caller = identify(http, settings)
            request = _decode(request_kind, await _read_body(http), http.content_type)
            response = await service.call(method.name, *caller, request)
        except web.HTTPRequestEntityTooLarge:
            message = f"A request can be at most {MAX_MESSAGE_BYTES:,} bytes long."
            return _error(codes.RESOURCE_EXHAUSTED, message)
        except Exception as error:
            refusal = report_refusal(error)
            return _error(status_code(refusal.reason), refusal.message, refusal)
        return _success(response, http.content_type)

    return handle


async def _read_body(http: web.Request) -> bytes:
    try:
        async with asyncio.timeout(BODY_SECONDS):
            return await http.read()
    except (OSError, web.RequestPayloadError):
        raise Refused(REASON_BAD_REQUEST, "The request did not arrive whole.") from None


def _decode(kind: type[Message], body: bytes, content_type: str) -> Message:
    if content_type == _PROTO:
        return parse_request(kind, body)
    try:
        return json_format.Parse(body or b"{}", kind(), ignore_unknown_fields=True)
    except (json_format.ParseError, ValueError) as error:
        # The cause may quote the request, so it is cut short and escaped.
        cause = str(error).splitlines()[0][:200].encode("unicode_escape").decode()
        raise Refused(
            REASON_BAD_REQUEST, f"That is not a {kind.DESCRIPTOR.name}: {cause}"
        ) from None


def _success(message: Message, content_type: str) -> web.Response:
    if content_type == _PROTO:
        body = message.SerializeToString()
    else:
        body = json.dumps(json_format.MessageToDict(message)).encode()
    response = web.Response(body=body, content_type=content_type)
    if len(body) >= _COMPRESS_FROM_BYTES:
        response.enable_compression()
    return response


def _error(code: int, message: str, refusal: Refusal | None = None) -> web.Response:
    error: dict[str, Any] = {"code": codes.Code.Name(code).lower(), "message": message}
    if refusal:
        detail = {
            "type": Refusal.DESCRIPTOR.full_name,
            "value": b64encode(refusal.SerializeToString()).decode().rstrip("="),
            "debug": json_format.MessageToDict(refusal),
        }
        error["details"] = [detail]
    return web.Response(status=_HTTP_STATUS[code], body=json.dumps(error), content_type=_JSON)
