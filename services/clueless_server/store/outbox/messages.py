"""The messages. Each is its kind, the name whose partition it is for, and its details.

They are stored as MessagePack, so a kind's details may be added to, but never changed.
lua/apply.lua says what each does.
"""

import secrets
from collections.abc import Iterable
from typing import Any

import msgpack

from clueless.v1.record_pb2 import GameResult
from clueless_server.store import keys

Message = tuple[Any, ...]


def relist(
    player_id: str, item: str, version: int, added: Iterable[str], removed: Iterable[str]
) -> Message:
    """It names all of the player's lists, so that it is right without the messages before it."""
    return "list", player_id, item, version, sorted(added), sorted(removed)


def result(player_id: str, item: str, row: GameResult, *, won: bool) -> Message:
    company = "bots" if row.bots else "people"
    return "result", player_id, item, int(won), company, row.SerializeToString()


def pending_result(serialised: bytes) -> Message:
    return "pending", keys.CLUB, serialised


def player_changed(player_id: str) -> Message:
    # An outbox is a set, so two changes in a row must not make the same message.
    return "changed", keys.CLUB, player_id, secrets.token_hex(4)


def keep_reservation(purpose: str, code: str) -> Message:
    return "keep", purpose, code


def drop_reservation(purpose: str, code: str) -> Message:
    return "drop", purpose, code


def unpack(packed: bytes) -> Message:
    # Text and bytes are packed alike, and a serialised result is not text.
    return tuple(msgpack.unpackb(packed, unicode_errors="surrogateescape"))


def home_of(message: Message) -> str:
    home: str = message[1]
    return home
