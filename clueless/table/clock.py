"""The turn clock. It starts again with each turn, and whenever the game waits for another seat."""

from clueless.table.members import bot_for
from clueless.table.sitting import Sitting
from clueless.v1 import event_pb2 as events
from clueless.v1.position_pb2 import Position


def follow(sitting: Sitting, before: Position) -> None:
    """Sets the deadline for whatever the game now waits for."""
    record, table = sitting.record, sitting.table
    position = record.state.position
    prompt, earlier = position.prompt, before.prompt
    if prompt.id != earlier.id:
        record.prompted_ms = sitting.now_ms
        if prompt.seat != earlier.seat or position.turn.number != before.turn.number:
            start(sitting)
    runs = table.clock_seconds and not table.paused and not bot_for(table, prompt.seat)
    table.deadline_ms = record.waiting_since_ms + table.clock_seconds * 1000 if runs else 0


def start(sitting: Sitting) -> None:
    sitting.record.waiting_since_ms = sitting.record.clock_started_ms = sitting.now_ms
    sitting.record.paused_clock_ms = sitting.table.clock_seconds * 1000


def restart_clock(sitting: Sitting) -> None:
    sitting.require_playing()
    start(sitting)
    sitting.notice(events.NOTICE_KIND_CLOCK_RESTARTED)


def pause(sitting: Sitting) -> None:
    table = sitting.table
    if not table.paused:
        table.paused = True
        sitting.record.paused_clock_ms = max(table.deadline_ms - sitting.now_ms, 0)
        sitting.notice(events.NOTICE_KIND_PAUSED)


def resume(sitting: Sitting) -> None:
    record, table = sitting.record, sitting.table
    if table.paused:
        table.paused = False
        used_ms = table.clock_seconds * 1000 - record.paused_clock_ms
        record.waiting_since_ms = sitting.now_ms - used_ms
        record.prompted_ms = sitting.now_ms
        sitting.notice(events.NOTICE_KIND_RESUMED)
