"""What passes between a gateway and an actor. It is packed as bytes, which Ray carries fastest."""

from typing import NamedTuple

import msgpack

from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import Reason

# A game's code and a serialised Command. An empty command only wakes the game.
Order = tuple[str, bytes]
WAKE = b""
# Orders for the actor itself: to show that it lives, and to release its games to other actors.
PING: Order = ("", WAKE)
GIVE_BACK: Order = ("", b"give back")

# Not a Reason, as no client ever sees it: the gateway must find the game's owner again.
NOT_OWNER = Reason.ValueType(-1)


class Outcome(NamedTuple):
    seq: int = 0
    # This order made the log entry, rather than finding that its work had been done.
    fresh: bool = False
    reason: Reason.ValueType = Reason.REASON_UNSPECIFIED
    message: str = ""

    @classmethod
    def of(cls, refusal: Refused) -> "Outcome":
        return cls(reason=refusal.reason, message=refusal.message)


class Report(NamedTuple):
    outcomes: list[Outcome]
    # How long each batch since the last report took to save.
    commit_seconds: list[float]


def pack(message: list[Order] | Report) -> bytes:
    packed: bytes = msgpack.packb(message)
    return packed


def unpack_orders(packed: bytes) -> list[Order]:
    return list(msgpack.unpackb(packed, use_list=False))


def unpack_report(packed: bytes) -> Report:
    outcomes, commit_seconds = msgpack.unpackb(packed)
    return Report([Outcome(*outcome) for outcome in outcomes], commit_seconds)
