"""The refusals that the store gives."""

from clueless.refusal import Refused
from clueless.v1 import refusal_pb2 as why


def no_such_game() -> Refused:
    return Refused(why.REASON_NO_SUCH_GAME, "No game has that code. It may have expired.")


def damaged() -> Refused:
    return Refused(
        why.REASON_GAME_DAMAGED,
        "This game's saved record is damaged. It has been kept for the server's operator.",
    )


def unreachable() -> Refused:
    return Refused(
        why.REASON_UNAVAILABLE, "The server cannot reach its storage. Try again shortly."
    )


def storage_full() -> Refused:
    return Refused(why.REASON_UNAVAILABLE, "The server's storage is full. Try again later.")
