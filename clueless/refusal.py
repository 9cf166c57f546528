"""The game, the server and the client library all refuse a request by raising `Refused`."""

from clueless.v1.refusal_pb2 import Reason


class Refused(Exception):
    """A command was not carried out. It has a reason for programs and a sentence for people."""

    def __init__(self, reason: Reason.ValueType, message: str) -> None:
        super().__init__(reason, message)
        self.reason = reason
        self.message = message

    def __str__(self) -> str:
        return self.message
