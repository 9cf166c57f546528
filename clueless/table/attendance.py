"""Who is connected, and seats that a bot keeps for someone who is away."""

from clueless.refusal import Refused
from clueless.table import clock
from clueless.table.members import bot_for, people
from clueless.table.sitting import Sitting
from clueless.v1 import event_pb2 as events
from clueless.v1 import refusal_pb2 as why
from clueless.v1.stored_pb2 import GameRecord
from clueless.v1.table_pb2 import STAGE_LOBBY, STAGE_PLAYING, Member


def attending(record: GameRecord, gateway: str) -> list[str]:
    """Who the record says is connected through a gateway, sorted."""
    return next((a.player_ids[:] for a in record.attendance if a.gateway == gateway), [])


def takes_attendance(record: GameRecord) -> bool:
    return record.table.stage in (STAGE_LOBBY, STAGE_PLAYING)


def attend(sitting: Sitting) -> None:
    """Each gateway speaks only for itself, so closing an old connection cannot undo a new one."""
    record, report = sitting.record, sitting.command.attend
    before = attending(record, report.gateway)
    present = sorted(report.player_ids)
    if present == before or not takes_attendance(record):
        sitting.needless = True
        return
    for earlier in [a for a in record.attendance if a.gateway == report.gateway]:
        record.attendance.remove(earlier)
    if present:
        record.attendance.add(gateway=report.gateway, player_ids=present)
    connected = {player_id for a in record.attendance for player_id in a.player_ids}
    for member in people(sitting.table):
        if member.connected != (member.player_id in connected):
            member.connected = not member.connected
            record.active_ms = sitting.now_ms
            came = member.connected
            sitting.notice(
                events.NOTICE_KIND_CONNECTED if came else events.NOTICE_KIND_DISCONNECTED, member
            )
        if member.player_id in present and member.player_id not in before:
            come_back(sitting, member)


def lend_seat(sitting: Sitting) -> None:
    sitting.host()
    sitting.require_playing()
    member = sitting.named(sitting.command.lend_seat.player_id)
    if member.bot or member.resigned:
        raise Refused(why.REASON_NOT_ALLOWED, "The server already plays that seat.")
    if member.connected:
        raise Refused(why.REASON_NOT_ALLOWED, "That player is connected.")
    go_away(sitting, member)


def reclaim_seat(sitting: Sitting) -> None:
    member = sitting.caller()
    sitting.require_playing()
    come_back(sitting, member)


def go_away(sitting: Sitting, member: Member) -> None:
    if not member.away:
        member.away = True
        sitting.notice(events.NOTICE_KIND_AWAY, member)


def come_back(sitting: Sitting, member: Member) -> None:
    if not member.away:
        return
    seat = member.character
    if sitting.record.state.position.prompt.seat == seat and bot_for(sitting.table, seat):
        clock.start(sitting)
    member.away = False
    sitting.notice(events.NOTICE_KIND_BACK, member)
