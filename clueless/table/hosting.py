"""Handles leaving, chat, pausing, ending the game and offering a rematch."""

from clueless import rules
from clueless.table import clock, lobby, permissions, play
from clueless.table.context import TableContext
from clueless.table.members import people, require_member
from clueless.table.text import read_chat
from clueless.v1 import event_pb2 as events
from clueless.v1.table_pb2 import STAGE_LOBBY, STAGE_PLAYING


def leave_game(context: TableContext) -> None:
    table, player_id = context.table, context.player_id
    member = permissions.require_leave_game(context.facts, player_id)
    context.add_notice(events.NOTICE_KIND_LEFT, member)
    if table.stage == STAGE_LOBBY:
        lobby.unseat(context, member)
    else:
        if table.stage == STAGE_PLAYING and not member.resigned:
            play.resign_member(context, member)
        member.left = True
        member.connected = False
    staying = people(table)
    if table.stage == STAGE_PLAYING and not staying:
        play.stop_bot_pauses(context)
    if table.host == player_id:
        next_host = min(staying, key=lambda m: (m.resigned, not m.connected), default=None)
        table.host = next_host.player_id if next_host else ""
        if next_host:
            context.add_notice(events.NOTICE_KIND_HOSTING, next_host)


def send_chat(context: TableContext) -> None:
    member = require_member(context.table, context.player_id)
    text = read_chat(context.command.send_chat.text)
    permissions.require_send_chat(context.facts, context.player_id)
    context.record.chats += 1
    chat = events.Chat(player_id=member.player_id, name=member.name, text=text)
    context.events.append(events.Event(public=True, chat=chat))


def pause_game(context: TableContext) -> None:
    if context.command.pause_game.paused:
        permissions.require_pause_game(context.facts, context.player_id)
        clock.pause(context)
    else:
        permissions.require_unpause_game(context.facts, context.player_id)
        clock.resume(context)


def end_game(context: TableContext) -> None:
    permissions.require_end_game(context.facts, context.player_id)
    call_off(context)


def call_off(context: TableContext) -> None:
    permissions.require_not_over(context.table)
    if context.table.stage == STAGE_LOBBY:
        lobby.close(context)
    else:
        context.apply_step(rules.call_off(context.book, context.record.state))


def offer_rematch(context: TableContext) -> None:
    member = require_member(context.table, context.player_id)
    permissions.require_rematch(context.record, context.player_id)
    context.no_op = context.table.rematch == context.command.offer_rematch
    context.table.rematch = context.command.offer_rematch
    context.add_notice(events.NOTICE_KIND_REMATCH, member)
