"""What a player or a spectator may see of a hosted game. Nothing else builds data for clients."""

from collections.abc import Iterable

from clueless.refusal import Refused
from clueless.rules.sight import view_of, visible
from clueless.table.members import member_of
from clueless.v1 import refusal_pb2 as why
from clueless.v1.edition_pb2 import Edition
from clueless.v1.service_pb2 import ListedGame
from clueless.v1.stored_pb2 import GameRecord, LogEntry
from clueless.v1.table_pb2 import STAGE_FINISHED
from clueless.v1.view_pb2 import News, Replay, Update, View

REPLAY_FORMAT = 1


def seat_of(record: GameRecord, player_id: str) -> str:
    """The seat whose secrets a player may see: none before the deal, or after leaving."""
    member = member_of(record.table, player_id)
    return member.character if member and record.HasField("state") else ""


def view_for(record: GameRecord, player_id: str, now_ms: int) -> View:
    member = member_of(record.table, player_id)
    if record.HasField("state"):
        view = view_of(record.state, member.character if member else "")
        if record.table.paused or (member and member.resigned):
            view.ClearField("legal")
    else:
        view = View()
    view.seq = record.seq
    view.now_ms = now_ms
    view.table.CopyFrom(record.table)
    return view


class Bulletin:
    """One log entry, to be told to each viewer. The record, which may be newer, seats them."""

    __slots__ = ("entry", "now_ms", "record")

    def __init__(self, record: GameRecord, entry: LogEntry, now_ms: int) -> None:
        self.record = record
        self.entry = entry
        self.now_ms = now_ms

    def news_for(self, player_id: str) -> bytes:
        """A serialised News."""
        record, entry = self.record, self.entry
        events = visible(entry.events, seat_of(record, player_id))
        view = view_for(record, player_id, self.now_ms) if entry.seq == record.seq else None
        update = Update(seq=entry.seq, at_ms=entry.at_ms, events=events, view=view)
        if entry.command.player_id == player_id:
            update.request_id = entry.command.request_id
        return News(update=update).SerializeToString()


def listed(record: GameRecord) -> ListedGame:
    position = record.state.position
    return ListedGame(
        table=record.table,
        turn=position.turn.number,
        prompt=position.prompt if position.HasField("prompt") else None,
        ending=position.ending if position.HasField("ending") else None,
    )


def require_replayable(record: GameRecord, player_id: str) -> None:
    table = record.table
    if table.stage != STAGE_FINISHED:
        raise Refused(why.REASON_NOT_FINISHED, "Only a finished game can be replayed.")
    if table.settings.private and not member_of(table, player_id):
        raise Refused(why.REASON_NOT_SEATED, "Only its players can replay a private game.")


def replay_for(
    record: GameRecord, edition: Edition, log: Iterable[LogEntry], player_id: str
) -> Replay:
    require_replayable(record, player_id)
    replay = Replay(
        format=REPLAY_FORMAT,
        edition=edition,
        table=record.table,
        position=record.state.position,
        deal=record.state.deal,
    )
    for entry in log:
        if entry.events and (replay.updates or any(e.HasField("dealt") for e in entry.events)):
            replay.updates.add(seq=entry.seq, at_ms=entry.at_ms, events=entry.events)
    return replay
