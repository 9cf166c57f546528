"""Tracks who is connected, and which seats a bot plays for someone who is away."""

from clueless.table import clock, holding, permissions
from clueless.table.context import TableContext
from clueless.table.members import bot_for, people
from clueless.v1 import event_pb2 as events
from clueless.v1.stored_pb2 import GameRecord
from clueless.v1.table_pb2 import STAGE_LOBBY, STAGE_PLAYING, Member


def attending(record: GameRecord, gateway: str) -> list[str]:
    """Returns the sorted ids of the players who are recorded as connected through a gateway."""
    return next((a.player_ids[:] for a in record.attendance if a.gateway == gateway), [])


def takes_attendance(record: GameRecord) -> bool:
    return record.table.stage in (STAGE_LOBBY, STAGE_PLAYING)


def attend(context: TableContext) -> None:
    """Records who is connected through one gateway.

    Each gateway reports only its own connections, so closing an old one cannot undo a new one.
    """
    record, report = context.record, context.command.attend
    before = attending(record, report.gateway)
    present = sorted(report.player_ids)
    if present == before or not takes_attendance(record):
        context.no_op = True
        return
    for earlier in [a for a in record.attendance if a.gateway == report.gateway]:
        record.attendance.remove(earlier)
    if present:
        record.attendance.add(gateway=report.gateway, player_ids=present)
    connected = {player_id for a in record.attendance for player_id in a.player_ids}
    for member in people(context.table):
        if member.connected != (member.player_id in connected):
            member.connected = not member.connected
            record.active_ms = context.now_ms
            came = member.connected
            if came:
                record.disconnected_ms.pop(member.player_id, None)
            else:
                record.disconnected_ms[member.player_id] = context.now_ms
            context.add_notice(
                events.NOTICE_KIND_CONNECTED if came else events.NOTICE_KIND_DISCONNECTED, member
            )
        if member.player_id in present and member.player_id not in before:
            mark_back(context, member)
    if set(present) - set(before):
        holding.release_if_back(context)


def excuse_absences(context: TableContext) -> None:
    permissions.require_not_over(context.table)
    record = context.record
    record.excused_ms = context.now_ms
    if context.table.awaited:
        context.table.starts_ms = context.now_ms + record.arrangement.wait_ms


def lend_seat(context: TableContext) -> None:
    target_id = context.command.lend_seat.player_id
    member = permissions.require_lend_seat(context.facts, context.player_id, target_id)
    mark_away(context, member)


def reclaim_seat(context: TableContext) -> None:
    member = permissions.require_reclaim_seat(context.facts, context.player_id)
    mark_back(context, member)


def mark_away(context: TableContext, member: Member) -> None:
    if not member.away:
        member.away = True
        context.add_notice(events.NOTICE_KIND_AWAY, member)


def mark_back(context: TableContext, member: Member) -> None:
    if not member.away:
        return
    seat = member.character
    if context.record.state.position.prompt.seat == seat and bot_for(context.table, seat):
        clock.start(context)
    member.away = False
    context.add_notice(events.NOTICE_KIND_BACK, member)
