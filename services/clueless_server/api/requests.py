"""Turns bytes into requests, and requests into commands."""

import secrets
from typing import Any, TypeVar

from google.protobuf.message import DecodeError, Message

from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import REASON_BAD_REQUEST
from clueless.v1.stored_pb2 import Command
from clueless_server.api.auth import Caller
from clueless_server.api.limits import MAX_REQUEST_ID

M = TypeVar("M", bound=Message)


def parse_request(kind: type[M], data: bytes) -> M:
    """Unknown fields are dropped, so that nobody can store data in them."""
    try:
        request = kind.FromString(data)
    except DecodeError:
        raise Refused(REASON_BAD_REQUEST, f"That is not a {kind.DESCRIPTOR.name}.") from None
    request.DiscardUnknownFields()
    return request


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
