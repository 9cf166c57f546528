"""Turns refusals into gRPC statuses."""

from typing import Any, NoReturn

import grpc
from google.rpc import status_pb2
from grpc_status import rpc_status

from clueless.v1.refusal_pb2 import Reason, Refusal
from clueless_server.api.refusals import report_refusal
from clueless_server.transport.statuses import status_code

Context = grpc.aio.ServicerContext[Any, Any]


def status_of(reason: Reason.ValueType) -> grpc.StatusCode:
    return _status(Refusal(reason=reason)).code


async def abort(context: Context, error: Exception) -> NoReturn:
    """Ends the call with the error's status, which has the Refusal among its details."""
    await context.abort_with_status(_status(report_refusal(error)))


def _status(refusal: Refusal) -> grpc.Status:
    status = status_pb2.Status(code=status_code(refusal.reason), message=refusal.message)
    status.details.add().Pack(refusal)
    return rpc_status.to_status(status)
