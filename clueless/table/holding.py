"""Holds a saved game: pauses it, instead of timing anyone out, until its people are back.

A server on someone's own computer also starts for other games, when friends cannot reach it.
"""

from clueless.table import clock, permissions
from clueless.table.context import TableContext
from clueless.table.members import people
from clueless.v1 import event_pb2 as events
from clueless.v1.stored_pb2 import GameRecord
from clueless.v1.table_pb2 import Table


def should_hold(record: GameRecord, server_started_ms: int) -> bool:
    """A game is held once for each start of the server, so that its host can let it go on."""
    table = record.table
    return max(table.created_ms, record.held_ms) < server_started_ms and _can_hold(table)


def hold(context: TableContext) -> None:
    record, table = context.record, context.table
    permissions.require_playing(table)
    # Someone may have stopped the clock, or come back, since the server decided to hold the game.
    if not table.deadline_ms:
        context.no_op = True
        return
    clock.start(context)
    if _can_hold(table):
        table.paused = record.held = True
        record.held_ms = context.now_ms
        context.add_notice(events.NOTICE_KIND_HELD)


def release_if_back(context: TableContext) -> None:
    if context.record.held and _are_back(context.table):
        clock.resume(context)


def _can_hold(table: Table) -> bool:
    """A quick match has no host, so nobody could unpause it if someone never came back."""
    return bool(table.host) and not _are_back(table)


def _are_back(table: Table) -> bool:
    """One person of several is too few, since the host's open tab reconnects by itself."""
    expected = [member for member in people(table) if member.connected or not member.away]
    return sum(member.connected for member in expected) >= min(len(expected), 2)
