"""Commands about the table as a whole: leaving it, talking to it, pausing and ending it."""

from clueless import rules
from clueless.refusal import Refused
from clueless.table import clock, lobby, play
from clueless.table.context import TableContext
from clueless.table.members import member_of, people
from clueless.table.text import read_chat
from clueless.v1 import event_pb2 as events
from clueless.v1 import refusal_pb2 as why
from clueless.v1.table_pb2 import STAGE_FINISHED, STAGE_LOBBY, STAGE_PLAYING

MAX_CHATS = 2000


def leave_game(context: TableContext) -> None:
    member, table = context.caller(), context.table
    player_id = member.player_id
    context.notice(events.NOTICE_KIND_LEFT, member)
    if table.stage == STAGE_LOBBY:
        lobby.unseat(context, member)
    else:
        if table.stage == STAGE_PLAYING and not member.resigned:
            play.give_up(context, member)
        member.left = True
        member.connected = False
    staying = people(table)
    if table.stage == STAGE_PLAYING and not staying:
        play.hurry(context)
    if table.host == player_id:
        heir = min(staying, key=lambda m: (m.resigned, not m.connected), default=None)
        table.host = heir.player_id if heir else ""
        if heir:
            context.notice(events.NOTICE_KIND_HOSTING, heir)


def send_chat(context: TableContext) -> None:
    member = context.caller()
    text = read_chat(context.command.send_chat.text)
    if context.record.chats >= MAX_CHATS:
        raise Refused(why.REASON_LIMIT_REACHED, f"A game holds at most {MAX_CHATS:,} messages.")
    context.record.chats += 1
    chat = events.Chat(player_id=member.player_id, name=member.name, text=text)
    context.events.append(events.Event(public=True, chat=chat))


def pause_game(context: TableContext) -> None:
    pausing = context.command.pause_game.paused
    host = member_of(context.table, context.table.host)
    # A host who pauses and then vanishes must not strand the table.
    if pausing or (host and host.connected):
        context.host()
    else:
        context.caller()
    context.require_playing()
    if pausing:
        clock.pause(context)
    else:
        clock.resume(context)


def end_game(context: TableContext) -> None:
    context.host()
    call_off(context)


def call_off(context: TableContext) -> None:
    context.require_not_over()
    if context.table.stage == STAGE_LOBBY:
        lobby.close(context)
    else:
        context.take(rules.call_off(context.book, context.record.state))


def offer_rematch(context: TableContext) -> None:
    member = context.caller()
    if context.table.stage != STAGE_FINISHED:
        raise Refused(why.REASON_NOT_FINISHED, "A rematch follows a finished game.")
    context.no_op = context.table.rematch == context.command.offer_rematch
    context.table.rematch = context.command.offer_rematch
    context.notice(events.NOTICE_KIND_REMATCH, member)
