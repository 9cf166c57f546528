"""Looks at a table whose players the server chose: a league's game, or a rated match.

It has no host and no bots. It is dealt when all have joined or its wait is over, to those who came.
"""

from clueless.table import absences
from clueless.table.members import member_of
from clueless.v1.stored_pb2 import GameRecord
from clueless.v1.table_pb2 import Member


def is_arranged(record: GameRecord) -> bool:
    return record.HasField("arrangement")


def in_turn_order(record: GameRecord) -> list[Member]:
    """Returns those who have come."""
    members = (member_of(record.table, seat.player_id) for seat in record.arrangement.seats)
    return [member for member in members if member]


def awaited_names(record: GameRecord) -> list[str]:
    awaited = absences.awaited(record)
    return [seat.name for seat in record.arrangement.seats if seat.player_id in awaited]
