"""What a commit publishes on its game's channel: a list, whose first item says what follows."""

from typing import Any

from clueless.table.visibility import UpdateParts
from clueless_server.store.scripts import pack

# The log entry and the record follow.
ENTRY = b"entry"
# The update's parts follow. A gateway can use them only if it has had the update before.
MOVE = b"move"


def of_entry(entry: bytes, record: bytes) -> bytes:
    return pack((ENTRY, entry, record))


def of_move(update: UpdateParts) -> bytes:
    return pack((MOVE, update))


def read_move(fields: list[Any]) -> UpdateParts:
    """Redis's MessagePack has no type for text, so the names arrive as bytes."""
    seq, shared, events, prompted, legal, sender, request_id = fields
    events = events and {seat.decode(): part for seat, part in events.items()}
    return UpdateParts(seq, shared, events, prompted.decode(), legal, sender.decode(), request_id)
