"""The one way in which the game, the server and the client library say no."""

from clueless.v1.refusal_pb2 import Reason


class Refused(Exception):
    """A command that was not carried out, with a reason for programs and a sentence for people."""

    def __init__(self, reason: Reason.ValueType, message: str) -> None:
        super().__init__(reason, message)
        self.reason = reason
        self.message = message

    def __str__(self) -> str:
        return self.message
