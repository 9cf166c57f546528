"""Applies one command to a hosted game."""

from collections.abc import Callable
from typing import NamedTuple

from clueless.refusal import Refused
from clueless.rules import Rulebook
from clueless.table import (
    attendance,
    clock,
    holding,
    host_role,
    hosting,
    lobby,
    permissions,
    play,
    receipts,
    rematch,
)
from clueless.table.context import TableContext
from clueless.v1 import refusal_pb2 as reasons
from clueless.v1.stored_pb2 import Command, GameRecord, LogEntry
from clueless.v1.table_pb2 import STAGE_LOBBY, STAGE_PLAYING

# This is the version of the stored format that this code writes, and the newest that it reads.
FORMAT = 3
MAX_COMMAND_BYTES = 8192

Handler = Callable[[TableContext], None]

HANDLERS: dict[str, Handler] = {
    "open": lobby.open_table,
    "start_game": lobby.start_game,
    "fill_and_start": lobby.fill_and_start,
    "act": play.act,
    "bot_act": play.bot_act,
    "time_out": play.time_out,
    "restart_clock": clock.restart_clock,
    "hold": holding.hold,
    "resign": play.resign,
    "leave_game": hosting.leave_game,
    "end_game": hosting.end_game,
    "call_off": hosting.call_off,
    "void": hosting.void,
    "end_pause": clock.end_pause,
    "join_game": lobby.join_game,
    "pick_character": lobby.pick_character,
    "pick_team": lobby.pick_team,
    "add_bot": lobby.add_bot,
    "remove_player": lobby.remove_player,
    "change_settings": lobby.change_settings,
    "set_auto_answer": play.set_auto_answer,
    "skip_to_end": play.skip_to_end,
    "pause_game": hosting.pause_game,
    "send_chat": hosting.send_chat,
    "bar_spectators": hosting.bar_spectators,
    "set_clock": clock.set_clock,
    "transfer_host": host_role.transfer_host,
    "mark_host_absent": host_role.mark_host_absent,
    "drop_absent": lobby.drop_absent,
    "offer_rematch": rematch.offer_rematch,
    "decline_rematch": rematch.decline_rematch,
    "withdraw_rematch": rematch.withdraw_rematch,
    "leave_lobby": rematch.leave_lobby,
    "stop_expecting": rematch.stop_expecting,
    "open_to_all": rematch.open_to_all,
    "excuse_absences": attendance.excuse_absences,
    "attend": attendance.attend,
    "lend_seat": attendance.lend_seat,
    "reclaim_seat": attendance.reclaim_seat,
}


class Applied(NamedTuple):
    """Holds a command's result. With no entry, nothing changed and `seq` is the earlier answer."""

    seq: int
    record: GameRecord
    entry: LogEntry | None


def apply(book: Rulebook, before: GameRecord, command: Command, now_ms: int) -> Applied:
    """Returns the record after a command, or raises Refused.

    It never changes `before`. A new game begins from an empty record.
    """
    kind = command.WhichOneof("kind")
    if kind is None:
        raise Refused(reasons.REASON_BAD_REQUEST, "The command is empty.")
    player_id, request_id = command.player_id, command.request_id
    if first := receipts.find(before.receipts, player_id, request_id):
        return Applied(first, before, None)
    seq = before.seq + 1
    if permissions.log_is_full(before.seq):
        _require_room_in_log(before, command, kind)

    record = GameRecord()
    record.CopyFrom(before)
    record.format = FORMAT
    record.seq = seq
    # This takes half the time of passing the command to the constructor.
    entry = LogEntry()
    entry.seq, entry.at_ms = seq, now_ms
    entry.command.CopyFrom(command)
    entry.DiscardUnknownFields()
    context = TableContext(book, record, record.table, entry.command, now_ms)
    HANDLERS[kind](context)
    if context.no_op:
        return Applied(before.seq, before, None)
    if command.ByteSize() > MAX_COMMAND_BYTES:
        raise Refused(reasons.REASON_BAD_REQUEST, "That request is far longer than it need be.")
    if player_id:
        record.active_ms = now_ms
        receipts.keep(record.receipts, player_id, request_id, seq)
    if context.table.stage == STAGE_LOBBY:
        lobby.start_if_complete(context)
    if context.table.stage == STAGE_PLAYING:
        play.finish_command(context, before.state.position)
    host_role.settle(context)
    entry.events.extend(context.events)
    return Applied(seq, record, entry)


def _require_room_in_log(record: GameRecord, command: Command, kind: str) -> None:
    if kind == "attend":
        report = command.attend
        # A report that only disconnects people is accepted, because the game may be waiting for the
        # server to show their cards.
        if set(report.player_ids) <= set(attendance.attending(record, report.gateway)):
            return
    if kind == "pause_game" and not command.pause_game.paused:
        kind = "unpause_game"
    permissions.require_room_in_log(permissions.facts_of(record), kind)
