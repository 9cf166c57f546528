"""The status code of each refusal. gRPC and the Connect protocol use the same codes."""

from google.rpc import code_pb2 as codes

from clueless.v1 import refusal_pb2 as why

# Any other reason is FAILED_PRECONDITION.
_STATUS = {
    why.REASON_BAD_REQUEST: codes.INVALID_ARGUMENT,
    why.REASON_BAD_TOKEN: codes.UNAUTHENTICATED,
    why.REASON_BAD_PASSWORD: codes.UNAUTHENTICATED,
    why.REASON_BAD_LOGIN: codes.UNAUTHENTICATED,
    why.REASON_BANNED: codes.PERMISSION_DENIED,
    why.REASON_NEEDS_ACCOUNT: codes.PERMISSION_DENIED,
    why.REASON_NAME_TAKEN: codes.ALREADY_EXISTS,
    why.REASON_NO_SUCH_LEAGUE: codes.NOT_FOUND,
    why.REASON_NO_SUCH_GAME: codes.NOT_FOUND,
    why.REASON_NO_SUCH_EDITION: codes.NOT_FOUND,
    why.REASON_NO_SUCH_PLAYER: codes.NOT_FOUND,
    why.REASON_NO_SUCH_NODE: codes.NOT_FOUND,
    why.REASON_NOT_SEATED: codes.PERMISSION_DENIED,
    why.REASON_NOT_HOST: codes.PERMISSION_DENIED,
    why.REASON_CHARACTER_TAKEN: codes.ALREADY_EXISTS,
    why.REASON_STALE_PROMPT: codes.ABORTED,
    why.REASON_STALE_NOTES: codes.ABORTED,
    why.REASON_BAD_SEQUENCE: codes.OUT_OF_RANGE,
    why.REASON_RATE_LIMITED: codes.RESOURCE_EXHAUSTED,
    why.REASON_LIMIT_REACHED: codes.RESOURCE_EXHAUSTED,
    why.REASON_SERVER_FULL: codes.RESOURCE_EXHAUSTED,
    why.REASON_FELL_BEHIND: codes.RESOURCE_EXHAUSTED,
    why.REASON_UNAVAILABLE: codes.UNAVAILABLE,
    why.REASON_GAME_DAMAGED: codes.DATA_LOSS,
    why.REASON_SERVER_FAULT: codes.INTERNAL,
}


def status_code(reason: why.Reason.ValueType) -> int:
    """A value of google.rpc.Code."""
    code: int = _STATUS.get(reason, codes.FAILED_PRECONDITION)
    return code
