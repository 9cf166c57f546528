"""Turns plain functions into gRPC handlers. Only here do refusals become statuses."""

from collections.abc import Awaitable, Callable
from typing import Any, NoReturn, TypeVar

import grpc
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import DecodeError, Message
from google.protobuf.message_factory import GetMessageClass
from google.rpc import status_pb2
from grpc import StatusCode

from clueless.refusal import Refused
from clueless.v1 import refusal_pb2 as why
from clueless_server.failures import refusal_for
from clueless_server.gateway import metrics
from clueless_server.gateway.callers import Context
from clueless_server.logs import describe, log

M = TypeVar("M", bound=Message)

# Any other reason is FAILED_PRECONDITION.
_STATUS = {
    why.REASON_BAD_REQUEST: StatusCode.INVALID_ARGUMENT,
    why.REASON_BAD_TOKEN: StatusCode.UNAUTHENTICATED,
    why.REASON_BAD_PASSWORD: StatusCode.UNAUTHENTICATED,
    why.REASON_NO_SUCH_GAME: StatusCode.NOT_FOUND,
    why.REASON_NO_SUCH_EDITION: StatusCode.NOT_FOUND,
    why.REASON_NO_SUCH_PLAYER: StatusCode.NOT_FOUND,
    why.REASON_NO_SUCH_NODE: StatusCode.NOT_FOUND,
    why.REASON_NOT_SEATED: StatusCode.PERMISSION_DENIED,
    why.REASON_NOT_HOST: StatusCode.PERMISSION_DENIED,
    why.REASON_CHARACTER_TAKEN: StatusCode.ALREADY_EXISTS,
    why.REASON_STALE_PROMPT: StatusCode.ABORTED,
    why.REASON_BAD_SEQUENCE: StatusCode.OUT_OF_RANGE,
    why.REASON_RATE_LIMITED: StatusCode.RESOURCE_EXHAUSTED,
    why.REASON_LIMIT_REACHED: StatusCode.RESOURCE_EXHAUSTED,
    why.REASON_SERVER_FULL: StatusCode.RESOURCE_EXHAUSTED,
    why.REASON_FELL_BEHIND: StatusCode.RESOURCE_EXHAUSTED,
    why.REASON_UNAVAILABLE: StatusCode.UNAVAILABLE,
    why.REASON_GAME_DAMAGED: StatusCode.DATA_LOSS,
    why.REASON_SERVER_FAULT: StatusCode.INTERNAL,
}


def status_of(reason: why.Reason.ValueType) -> StatusCode:
    return _STATUS.get(reason, StatusCode.FAILED_PRECONDITION)


def parse(kind: type[M], data: bytes | None) -> M:
    """Parsed here, not by gRPC, which would call a malformed request an internal error."""
    try:
        request = kind.FromString(data or b"")
    except DecodeError:
        raise Refused(why.REASON_BAD_REQUEST, f"That is not a {kind.DESCRIPTOR.name}.") from None
    request.DiscardUnknownFields()
    return request


def explain(error: Exception) -> why.Refusal:
    """What to tell the caller. It is counted, and logged if it is our fault."""
    refusal = refusal_for(error)
    if refusal.reason == why.REASON_SERVER_FAULT and refusal is not error:
        log.error("a call hit a fault", error=describe(error))
    metrics.REFUSALS.labels(why.Reason.Name(refusal.reason).removeprefix("REASON_").lower()).inc()
    return why.Refusal(reason=refusal.reason, message=refusal.message)


async def refuse(context: Context, error: Exception) -> NoReturn:
    refusal = explain(error)
    code = status_of(refusal.reason)
    status = status_pb2.Status(code=code.value[0], message=refusal.message)
    status.details.add().Pack(refusal)
    details: Any = (("grpc-status-details-bin", status.SerializeToString()),)
    await context.abort(code, refusal.message, details)


def unary(
    method: MethodDescriptor, answer: Callable[[Any, Context], Awaitable[Message]]
) -> "grpc.RpcMethodHandler[Any, Any]":
    request_kind = GetMessageClass(method.input_type)

    async def handle(data: bytes, context: Context) -> bytes:
        try:
            return (await answer(parse(request_kind, data), context)).SerializeToString()
        except Exception as error:
            await refuse(context, error)

    return grpc.unary_unary_rpc_method_handler(handle)
