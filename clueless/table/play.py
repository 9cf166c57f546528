"""The commands of a table whose cards are dealt."""

from clueless import rules
from clueless.refusal import Refused
from clueless.table import attendance, clock
from clueless.table.members import bot_for, people, playing
from clueless.table.sitting import Sitting
from clueless.v1 import event_pb2 as events
from clueless.v1 import refusal_pb2 as why
from clueless.v1.position_pb2 import PHASE_ANSWER, PHASE_SHOW_ANY, Position
from clueless.v1.service_pb2 import ActRequest
from clueless.v1.table_pb2 import STAGE_FINISHED, Member

TIMEOUTS_BEFORE_A_BOT = 2


def act(sitting: Sitting) -> None:
    member = sitting.caller()
    sitting.require_playing()
    if member.resigned:
        raise Refused(why.REASON_NOT_ALLOWED, "You have resigned from this game.")
    seat = member.character
    _answer_prompt(sitting, seat, sitting.command.act)
    attendance.come_back(sitting, member)
    if seat in sitting.record.timeouts:
        del sitting.record.timeouts[seat]


def bot_act(sitting: Sitting) -> None:
    sitting.require_playing()
    seat = sitting.record.state.position.prompt.seat
    if not bot_for(sitting.table, seat):
        raise Refused(why.REASON_NOT_YOUR_TURN, "A person plays this seat.")
    _answer_prompt(sitting, seat, sitting.command.bot_act)


def _answer_prompt(sitting: Sitting, seat: str, request: ActRequest) -> None:
    state = sitting.record.state
    if sitting.table.paused:
        raise Refused(why.REASON_PAUSED, "The host has paused the game.")
    if request.prompt != state.position.prompt.id:
        if not request.prompt:
            raise Refused(why.REASON_BAD_REQUEST, "An action must name the prompt that it answers.")
        raise Refused(why.REASON_STALE_PROMPT, "The game has moved on, so that was not played.")
    sitting.take(rules.act(sitting.book, state, seat, request.action))


def time_out(sitting: Sitting) -> None:
    sitting.require_playing()
    record = sitting.record
    if not 0 < sitting.table.deadline_ms <= sitting.now_ms:
        raise Refused(why.REASON_NOT_ALLOWED, "No clock has run out.")
    seat = record.state.position.prompt.seat
    sitting.take(rules.time_out(sitting.book, record.state))
    clock.start(sitting)
    record.timeouts[seat] += 1
    if record.timeouts[seat] >= TIMEOUTS_BEFORE_A_BOT:
        del record.timeouts[seat]
        for member in playing(sitting.table, seat):
            attendance.go_away(sitting, member)


def resign(sitting: Sitting) -> None:
    member = sitting.caller()
    sitting.require_playing()
    if member.resigned:
        raise Refused(why.REASON_NOT_ALLOWED, "You have already resigned.")
    give_up(sitting, member)


def give_up(sitting: Sitting, member: Member) -> None:
    member.resigned = True
    member.away = False
    if playing(sitting.table, member.character):
        sitting.notice(events.NOTICE_KIND_RESIGNED, member)
    else:
        sitting.take(rules.resign(sitting.book, sitting.record.state, member.character))


def set_auto_answer(sitting: Sitting) -> None:
    member = sitting.caller()
    sitting.require_playing()
    member.auto_answer = sitting.command.set_auto_answer.enabled


def skip_to_end(sitting: Sitting) -> None:
    sitting.caller()
    sitting.require_playing()
    position = sitting.record.state.position
    everyone = people(sitting.table)
    if not all(member.resigned or _is_out(position, member.character) for member in everyone):
        raise Refused(why.REASON_NOT_ALLOWED, "You can skip to the end once every person is out.")
    for member in everyone:
        member.auto_answer = True
    hurry(sitting)


def hurry(sitting: Sitting) -> None:
    sitting.record.hurried = True
    clock.resume(sitting)


def _is_out(position: Position, character: str) -> bool:
    return any(seat.out for seat in position.seats if seat.character == character)


def settle(sitting: Sitting, before: Position) -> None:
    """Does what follows by itself from any command in a game being played."""
    record, table = sitting.record, sitting.table
    if _answers_itself(sitting):
        sitting.take(rules.answer_for(sitting.book, record.state))
    if record.state.position.HasField("ending"):
        table.stage = STAGE_FINISHED
        table.paused = False
        table.deadline_ms = 0
        record.active_ms = sitting.now_ms
        del record.attendance[:]
    else:
        clock.follow(sitting, before)


def _answers_itself(sitting: Sitting) -> bool:
    """Rule G9: the server shows the card of a seat that is out, if its people ask or are gone."""
    position = sitting.record.state.position
    prompt = position.prompt
    return (
        prompt.phase in (PHASE_ANSWER, PHASE_SHOW_ANY)
        and not sitting.table.paused
        and _is_out(position, prompt.seat)
        and all(
            not member.bot and (member.auto_answer or not member.connected)
            for member in playing(sitting.table, prompt.seat)
        )
    )
