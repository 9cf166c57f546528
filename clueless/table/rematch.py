"""Handles a rematch's commands, at the finished game and at the new lobby.

They are two games, so a gateway tells each what has happened at the other.
"""

from clueless.table import absences, lobby, permissions
from clueless.table.context import TableContext
from clueless.table.members import member_of, require_member
from clueless.v1 import event_pb2 as events
from clueless.v1.table_pb2 import STAGE_LOBBY, Table

# These commands go to the finished game.


def offer_rematch(context: TableContext) -> None:
    table, code = context.table, context.command.offer_rematch
    member = require_member(table, context.player_id)
    permissions.require_rematch(context.facts, context.player_id)
    context.no_op = table.rematch == code and not member.declined_rematch
    if table.rematch != code:
        _replace_offer(table, code)
    member.declined_rematch = False
    context.add_notice(events.NOTICE_KIND_REMATCH, member)


def decline_rematch(context: TableContext) -> None:
    member = permissions.require_rematch(context.facts, context.player_id)
    context.no_op = member.declined_rematch or not context.table.rematch
    member.declined_rematch = True
    context.add_notice(events.NOTICE_KIND_REMATCH_DECLINED, member)


def withdraw_rematch(context: TableContext) -> None:
    offered = context.table.rematch
    context.no_op = not offered or offered != context.command.withdraw_rematch
    _replace_offer(context.table, "")
    context.add_notice(events.NOTICE_KIND_REMATCH_WITHDRAWN)


def _replace_offer(table: Table, code: str) -> None:
    table.rematch = code
    for member in table.members:
        member.declined_rematch = False


# These commands go to the new lobby.


def leave_lobby(context: TableContext) -> None:
    """Unlike LeaveGame, this does not resign if the deal came first."""
    member = member_of(context.table, context.player_id)
    if member is None or context.table.stage != STAGE_LOBBY:
        context.no_op = True
        return
    context.add_notice(events.NOTICE_KIND_LEFT, member)
    lobby.unseat(context, member)


def stop_expecting(context: TableContext) -> None:
    record, person = context.record, context.command.stop_expecting
    if context.table.stage != STAGE_LOBBY or person.player_id not in absences.awaited(record):
        context.no_op = True
        return
    record.not_coming.append(person.player_id)
    context.add_notice(events.NOTICE_KIND_REMATCH_DECLINED, person)


def open_to_all(context: TableContext) -> None:
    permissions.require_lobby(context.table)
    permissions.require_due(absences.open_to_all_ms(context.record), context.now_ms)
    context.record.open_to_all = True
    context.add_notice(events.NOTICE_KIND_OPENED_TO_ALL)
