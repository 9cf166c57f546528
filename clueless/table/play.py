"""Handles the commands of a table whose cards are dealt."""

from clueless import rules
from clueless.refusal import Refused
from clueless.rules.commands import act_in_place
from clueless.table import attendance, clock, permissions, rated
from clueless.table.context import TableContext
from clueless.table.members import acting_members, bot_for, is_playing, people
from clueless.v1 import event_pb2 as events
from clueless.v1 import refusal_pb2 as reasons
from clueless.v1.position_pb2 import PHASE_ANSWER, PHASE_SHOW_ANY, Position
from clueless.v1.service_pb2 import ActRequest
from clueless.v1.table_pb2 import STAGE_FINISHED, Member

TIMEOUTS_BEFORE_A_BOT = 2


def act(context: TableContext) -> None:
    member = permissions.require_member_in_play(context.table, context.player_id)
    if member.resigned:
        raise Refused(reasons.REASON_NOT_ALLOWED, "You have resigned from this game.")
    seat = member.character
    _answer_prompt(context, seat, context.command.act)
    attendance.mark_back(context, member)
    if seat in context.record.timeouts:
        del context.record.timeouts[seat]


def bot_act(context: TableContext) -> None:
    permissions.require_playing(context.table)
    seat = context.record.state.position.prompt.seat
    if not bot_for(context.table, seat):
        raise Refused(reasons.REASON_NOT_YOUR_TURN, "A person plays this seat.")
    _answer_prompt(context, seat, context.command.bot_act)
    # After a wrong accusation the seat is out, which would hide that its player was away.
    if rated.is_competitive(context.table) and context.command.bot_act.action.HasField("accuse"):
        context.record.gave_up.extend(m.player_id for m in acting_members(context.table, seat))


def _answer_prompt(context: TableContext, seat: str, request: ActRequest) -> None:
    state = context.record.state
    if context.table.paused:
        raise Refused(reasons.REASON_PAUSED, "The game is paused.")
    if request.prompt != state.position.prompt.id:
        if not request.prompt:
            raise Refused(
                reasons.REASON_BAD_REQUEST, "An action must name the prompt that it answers."
            )
        raise Refused(reasons.REASON_STALE_PROMPT, "The game has moved on, so that was not played.")
    context.events += act_in_place(context.book, state, seat, request.action).events


def time_out(context: TableContext) -> None:
    permissions.require_playing(context.table)
    record = context.record
    if not 0 < context.table.deadline_ms <= context.now_ms:
        raise Refused(reasons.REASON_NOT_ALLOWED, "No clock has run out.")
    seat = record.state.position.prompt.seat
    context.apply_step(rules.time_out(context.book, record.state))
    clock.start(context)
    record.timeouts[seat] += 1
    if record.timeouts[seat] >= TIMEOUTS_BEFORE_A_BOT:
        del record.timeouts[seat]
        for member in acting_members(context.table, seat):
            attendance.mark_away(context, member)


def resign(context: TableContext) -> None:
    member = permissions.require_resign(context.facts, context.player_id)
    resign_member(context, member)


def resign_member(context: TableContext, member: Member) -> None:
    seats_out = permissions.seats_out(context.record.state.position)
    if rated.is_competitive(context.table) and is_playing(member, seats_out):
        context.record.gave_up.append(member.player_id)
    member.resigned = True
    member.away = False
    if acting_members(context.table, member.character):
        context.add_notice(events.NOTICE_KIND_RESIGNED, member)
    else:
        context.apply_step(rules.resign(context.book, context.record.state, member.character))


def set_auto_answer(context: TableContext) -> None:
    member = permissions.require_set_auto_answer(context.facts, context.player_id)
    member.auto_answer = context.command.set_auto_answer.enabled


def skip_to_end(context: TableContext) -> None:
    permissions.require_skip_to_end(context.facts, context.player_id)
    for member in people(context.table):
        member.auto_answer = True
    stop_bot_pauses(context)


def stop_bot_pauses(context: TableContext) -> None:
    context.record.hurried = True
    clock.resume(context)


def finish_command(context: TableContext, before: Position) -> None:
    """Shows any card that the server owes, then finishes the game or sets the deadline."""
    record, table = context.record, context.table
    if _server_shows_card(context):
        context.apply_step(rules.answer_for(context.book, record.state))
    if record.state.position.HasField("ending"):
        table.stage = STAGE_FINISHED
        table.paused = False
        table.deadline_ms = 0
        record.active_ms = context.now_ms
        del record.attendance[:]
    else:
        clock.update_deadline(context, before)


def _server_shows_card(context: TableContext) -> bool:
    """The server shows the card of a seat that is out, if its people ask or are disconnected."""
    position = context.record.state.position
    prompt = position.prompt
    return (
        prompt.phase in (PHASE_ANSWER, PHASE_SHOW_ANY)
        and not context.table.paused
        and prompt.seat in permissions.seats_out(position)
        and all(
            not member.bot and (member.auto_answer or not member.connected)
            for member in acting_members(context.table, prompt.seat)
        )
    )
