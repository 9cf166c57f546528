"""Handles leaving, chat, pausing, barring spectators and ending the game."""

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
    if table.stage == STAGE_PLAYING and not people(table):
        play.stop_bot_pauses(context)


def send_chat(context: TableContext) -> None:
    member = require_member(context.table, context.player_id)
    request = context.command.send_chat
    request.text = read_chat(request.text)
    permissions.require_send_chat(context.facts, context.player_id)
    context.record.chats += 1
    chat = events.Chat(player_id=member.player_id, name=member.name, text=request.text)
    context.events.append(events.Event(public=True, chat=chat))


def pause_game(context: TableContext) -> None:
    if context.command.pause_game.paused:
        permissions.require_pause_game(context.facts, context.player_id)
        clock.pause(context)
    else:
        permissions.require_unpause_game(context.facts, context.player_id)
        clock.resume(context)


def bar_spectators(context: TableContext) -> None:
    member = permissions.require_bar_spectators(context.facts, context.player_id)
    settings, barred = context.table.settings, context.command.bar_spectators.barred
    context.no_op = settings.no_spectators == barred
    settings.no_spectators = barred
    context.add_notice(
        events.NOTICE_KIND_SPECTATORS_BARRED if barred else events.NOTICE_KIND_SPECTATORS_ADMITTED,
        member,
    )


def end_game(context: TableContext) -> None:
    permissions.require_end_game(context.facts, context.player_id)
    call_off(context)


def call_off(context: TableContext) -> None:
    permissions.require_not_over(context.table)
    if context.table.stage == STAGE_LOBBY:
        lobby.close(context)
    else:
        context.apply_step(rules.call_off(context.book, context.record.state))


def void(context: TableContext) -> None:
    """A rated game plays on, or an organiser could save someone from losing it."""
    table = context.table
    if table.stage == STAGE_LOBBY or (table.stage == STAGE_PLAYING and not table.settings.rated):
        call_off(context)
    else:
        context.no_op = True
