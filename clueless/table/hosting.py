"""Commands about the table as a whole: leaving it, talking to it, pausing and ending it."""

from clueless import rules
from clueless.refusal import Refused
from clueless.table import clock, lobby, play
from clueless.table.members import member_of, people
from clueless.table.sitting import Sitting
from clueless.table.text import read_chat
from clueless.v1 import event_pb2 as events
from clueless.v1 import refusal_pb2 as why
from clueless.v1.table_pb2 import STAGE_FINISHED, STAGE_LOBBY, STAGE_PLAYING

MAX_CHATS = 2000


def leave_game(sitting: Sitting) -> None:
    member, table = sitting.caller(), sitting.table
    player_id = member.player_id
    sitting.notice(events.NOTICE_KIND_LEFT, member)
    if table.stage == STAGE_LOBBY:
        lobby.unseat(sitting, member)
    else:
        if table.stage == STAGE_PLAYING and not member.resigned:
            play.give_up(sitting, member)
        member.left = True
        member.connected = False
    staying = people(table)
    if table.stage == STAGE_PLAYING and not staying:
        play.hurry(sitting)
    if table.host == player_id:
        heir = min(staying, key=lambda m: (m.resigned, not m.connected), default=None)
        table.host = heir.player_id if heir else ""
        if heir:
            sitting.notice(events.NOTICE_KIND_HOSTING, heir)


def send_chat(sitting: Sitting) -> None:
    member = sitting.caller()
    text = read_chat(sitting.command.send_chat.text)
    if sitting.record.chats >= MAX_CHATS:
        raise Refused(why.REASON_LIMIT_REACHED, f"A game holds at most {MAX_CHATS:,} messages.")
    sitting.record.chats += 1
    chat = events.Chat(player_id=member.player_id, name=member.name, text=text)
    sitting.events.append(events.Event(public=True, chat=chat))


def pause_game(sitting: Sitting) -> None:
    pausing = sitting.command.pause_game.paused
    host = member_of(sitting.table, sitting.table.host)
    # A host who pauses and then vanishes must not strand the table.
    if pausing or (host and host.connected):
        sitting.host()
    else:
        sitting.caller()
    sitting.require_playing()
    if pausing:
        clock.pause(sitting)
    else:
        clock.resume(sitting)


def end_game(sitting: Sitting) -> None:
    sitting.host()
    call_off(sitting)


def call_off(sitting: Sitting) -> None:
    sitting.require_not_over()
    if sitting.table.stage == STAGE_LOBBY:
        lobby.close(sitting)
    else:
        sitting.take(rules.call_off(sitting.book, sitting.record.state))


def offer_rematch(sitting: Sitting) -> None:
    member = sitting.caller()
    if sitting.table.stage != STAGE_FINISHED:
        raise Refused(why.REASON_NOT_FINISHED, "A rematch follows a finished game.")
    sitting.needless = sitting.table.rematch == sitting.command.offer_rematch
    sitting.table.rematch = sitting.command.offer_rematch
    sitting.notice(events.NOTICE_KIND_REMATCH, member)
