"""The refusals that the store gives, and how it tells damage from a passing failure."""

from clueless.refusal import Refused
from clueless.v1 import refusal_pb2 as why


def is_wrong_type(error: object) -> bool:
    """Says whether Redis's error is about a key of the wrong type, which only damage explains."""
    return "WRONGTYPE" in str(error)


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
