"""What a gateway and an actor send each other, encoded as bytes, which Ray carries fastest."""

from typing import NamedTuple

import msgpack

from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import Reason

MAX_BATCH = 256

# A request is a game's code and a serialised Command.
Request = tuple[str, bytes]
# Sent in place of a command, this only makes the actor load the game and start its timer.
WAKE = b""
# A request without a code is for the actor itself. This one shows whether it is alive.
PING: Request = ("", WAKE)
# This one makes it release its games, so that other actors can claim them.
RELEASE_ALL: Request = ("", b"release all")

# The gateway must find the game's owner again. No client ever sees this reason.
NOT_OWNER = Reason.ValueType(-1)


class Reply(NamedTuple):
    """The answer to one request. It is a refusal if `reason` is set."""

    seq: int = 0
    # This request made the log entry, rather than finding that its work had been done.
    fresh: bool = False
    reason: Reason.ValueType = Reason.REASON_UNSPECIFIED
    message: str = ""

    @classmethod
    def of(cls, refusal: Refused) -> "Reply":
        return cls(reason=refusal.reason, message=refusal.message)

    def raise_if_refused(self) -> None:
        if self.reason:
            raise Refused(self.reason, self.message)


class BatchReply(NamedTuple):
    replies: list[Reply]
    # How long each commit since the last BatchReply took, for the gateway's metrics.
    commit_seconds: list[float]


def encode(message: list[Request] | BatchReply) -> bytes:
    encoded: bytes = msgpack.packb(message)
    return encoded


def decode_requests(encoded: bytes) -> list[Request]:
    return list(msgpack.unpackb(encoded, use_list=False))


def decode_batch_reply(encoded: bytes) -> BatchReply:
    replies, commit_seconds = msgpack.unpackb(encoded)
    return BatchReply([Reply(*reply) for reply in replies], commit_seconds)
