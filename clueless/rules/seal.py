"""The seal is a hash that commits the server to a deal before play begins."""

from hashlib import sha256

from clueless.v1.position_pb2 import Deal

__all__ = ["seal"]


def seal(deal: Deal) -> bytes:
    """Returns the SHA-256 of these ASCII lines, with single spaces and a line feed after each.

        clueless-seal-1
        salt SALT-IN-LOWER-CASE-HEX
        envelope SUSPECT WEAPON ROOM
        hand SEAT CARD...
        face-up CARD...
        face-down CARD...

    There is a `hand` line for each seat. Hands and cards keep the message's order. It is text
    because protobuf has no canonical encoding for a client in another language to match.
    """
    envelope = deal.envelope
    lines = [
        ["clueless-seal-1"],
        ["salt", deal.salt.hex()],
        ["envelope", envelope.suspect, envelope.weapon, envelope.room],
        *(["hand", hand.seat, *hand.cards] for hand in deal.hands),
        ["face-up", *deal.face_up],
        ["face-down", *deal.face_down],
    ]
    return sha256("".join(" ".join(words) + "\n" for words in lines).encode()).digest()
