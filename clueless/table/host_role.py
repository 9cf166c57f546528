"""Keeps the host's powers with someone who is there and has a stake."""

from clueless.table import absences, permissions
from clueless.table.context import TableContext
from clueless.table.members import is_playing, member_of, possible_hosts
from clueless.v1 import event_pb2 as events
from clueless.v1.table_pb2 import STAGE_LOBBY, STAGE_PLAYING, Member


def transfer_host(context: TableContext) -> None:
    target_id = context.command.transfer_host.player_id
    _appoint(
        context, permissions.require_transfer_host(context.facts, context.player_id, target_id)
    )


def mark_host_absent(context: TableContext) -> None:
    permissions.require_not_over(context.table)
    permissions.require_due(absences.host_absent_ms(context.record), context.now_ms)
    context.record.host_absent = True


def settle(context: TableContext) -> None:
    """Chooses the host and the deputy again, after any command."""
    record, table = context.record, context.table
    if not table.host:
        return
    host = member_of(table, table.host)
    live = table.stage in (STAGE_LOBBY, STAGE_PLAYING)
    seats_out = permissions.seats_out(record.state.position)
    if host is None or (live and not is_playing(host, seats_out)):
        candidates = possible_hosts(table, seats_out)
        if host not in candidates:
            _appoint(
                context, min(candidates, key=lambda m: (not m.connected, m.away), default=None)
            )
    if not record.host_absent:
        return
    if not live or (host and host.connected):
        record.host_absent = False
        table.deputy = ""
        return
    deputy = next((m for m in possible_hosts(table, seats_out) if m.connected), None)
    if deputy and deputy.player_id != table.deputy:
        context.add_notice(events.NOTICE_KIND_DEPUTY, deputy)
    table.deputy = deputy.player_id if deputy else ""


def _appoint(context: TableContext, host: Member | None) -> None:
    context.table.host = host.player_id if host else ""
    context.table.deputy = ""
    context.record.hosting_since_ms = context.now_ms
    context.record.host_absent = False
    if host:
        context.add_notice(events.NOTICE_KIND_HOSTING, host)
