"""The messages. Each is its kind, the name whose partition it is for, and its details.

They are stored as MessagePack, so a kind's details may be added to, but never changed.
lua/apply.lua says what each does.
"""

from collections.abc import Iterable
from typing import Any

import msgpack

Message = tuple[Any, ...]


def relist(
    player_id: str, item: str, version: int, added: Iterable[str], removed: Iterable[str]
) -> Message:
    """It names all of the player's lists, so that it is right without the messages before it."""
    return "list", player_id, item, version, sorted(added), sorted(removed)


def result(player_id: str, item: str, *, won: bool) -> Message:
    return "result", player_id, item, int(won)


def keep_reservation(purpose: str, code: str) -> Message:
    return "keep", purpose, code


def drop_reservation(purpose: str, code: str) -> Message:
    return "drop", purpose, code


def unpack(packed: bytes) -> Message:
    return tuple(msgpack.unpackb(packed))


def home_of(message: Message) -> str:
    home: str = message[1]
    return home
