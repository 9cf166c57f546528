"""Runs the turn clock, which restarts with each turn and whenever another seat is prompted."""

from clueless.table import permissions, rated
from clueless.table.context import TableContext
from clueless.table.members import bot_for
from clueless.table.settings import read_clock_in_play
from clueless.v1 import event_pb2 as events
from clueless.v1.position_pb2 import Position


def update_deadline(context: TableContext, before: Position) -> None:
    """Sets the deadline for whatever the game now waits for."""
    record, table = context.record, context.table
    position = record.state.position
    prompt, earlier = position.prompt, before.prompt
    if prompt.id != earlier.id:
        record.prompted_ms = context.now_ms
        if prompt.seat != earlier.seat or position.turn.number != before.turn.number:
            start(context)
    runs = table.clock_seconds and not table.paused and not bot_for(table, prompt.seat)
    table.deadline_ms = record.waiting_since_ms + table.clock_seconds * 1000 if runs else 0


def start(context: TableContext) -> None:
    context.record.waiting_since_ms = context.record.clock_started_ms = context.now_ms
    context.record.paused_clock_ms = context.table.clock_seconds * 1000


def restart_clock(context: TableContext) -> None:
    permissions.require_playing(context.table)
    start(context)
    context.add_notice(events.NOTICE_KIND_CLOCK_RESTARTED)


def set_clock(context: TableContext) -> None:
    member = permissions.require_set_clock(context.facts, context.player_id)
    table, seconds = context.table, read_clock_in_play(context.command.set_clock.seconds)
    context.no_op = table.clock_seconds == seconds
    # The settings change too, so that a rematch has the same clock.
    table.clock_seconds = table.settings.clock_seconds = seconds
    start(context)
    context.add_notice(events.NOTICE_KIND_CLOCK_SET, member)
    context.events[-1].notice.clock_seconds = seconds


def pause(context: TableContext) -> None:
    table = context.table
    if not table.paused:
        table.paused = True
        if table.settings.rated:
            context.record.paused_since_ms = context.now_ms
        context.record.paused_clock_ms = max(table.deadline_ms - context.now_ms, 0)
        context.add_notice(events.NOTICE_KIND_PAUSED)


def end_pause(context: TableContext) -> None:
    permissions.require_playing(context.table)
    permissions.require_due(rated.pause_ends_ms(context.record), context.now_ms)
    resume(context)


def resume(context: TableContext) -> None:
    record, table = context.record, context.table
    if table.paused:
        table.paused = record.held = False
        if record.paused_since_ms:
            record.paused_total_ms += context.now_ms - record.paused_since_ms
            record.paused_since_ms = 0
        used_ms = table.clock_seconds * 1000 - record.paused_clock_ms
        record.waiting_since_ms = context.now_ms - used_ms
        record.prompted_ms = context.now_ms
        context.add_notice(events.NOTICE_KIND_RESUMED)
