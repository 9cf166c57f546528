"""The one place where refusals become gRPC statuses."""

from typing import Any, NoReturn

import grpc
from google.rpc import status_pb2
from grpc import StatusCode
from grpc_status import rpc_status

from clueless.v1 import refusal_pb2 as why
from clueless_server.api.refusals import report_refusal

Context = grpc.aio.ServicerContext[Any, Any]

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


async def abort(context: Context, error: Exception) -> NoReturn:
    """Ends the call with the error's status, which has the Refusal among its details."""
    refusal = report_refusal(error)
    status = status_pb2.Status(code=status_of(refusal.reason).value[0], message=refusal.message)
    status.details.add().Pack(refusal)
    await context.abort_with_status(rpc_status.to_status(status))
