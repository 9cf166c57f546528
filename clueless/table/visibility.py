"""Decides what each viewer may see of a hosted game. Nothing else builds data for clients."""

from collections.abc import Iterable

from clueless.refusal import Refused
from clueless.rules.visibility import add_secrets, visible
from clueless.table.command_lists import CommandLists
from clueless.table.members import member_of
from clueless.v1 import refusal_pb2 as reasons
from clueless.v1.edition_pb2 import Edition
from clueless.v1.service_pb2 import ListedGame
from clueless.v1.stored_pb2 import GameRecord, LogEntry
from clueless.v1.table_pb2 import STAGE_FINISHED, STAGE_LOBBY, Member
from clueless.v1.view_pb2 import News, Replay, View

REPLAY_FORMAT = 1


def is_restricted(record: GameRecord) -> bool:
    """Says whether `require_viewer` could refuse anyone."""
    settings = record.table.settings
    return settings.no_spectators or (settings.private and bool(record.removed))


def require_viewer(record: GameRecord, player_id: str, *, before_joining: bool = False) -> None:
    """Checks that a player may see anything of a game. Every way of reading one calls this.

    `before_joining` is for what a client reads in order to take a seat: a lobby's view, which holds
    no chat, and its edition. A bar on spectators does not hide those from someone who may join.
    """
    table = record.table
    if not is_restricted(record) or member_of(table, player_id):
        return
    if player_id in record.removed:
        raise Refused(reasons.REASON_NOT_SEATED, "The host removed you from this game.")
    if table.settings.no_spectators and not (before_joining and table.stage == STAGE_LOBBY):
        raise Refused(reasons.REASON_NOT_SEATED, "The host has barred spectators from this game.")


def seat_of(record: GameRecord, player_id: str) -> str:
    """Returns the seat whose secrets a player may see, or "" before the deal or after leaving."""
    member = member_of(record.table, player_id)
    return member.character if member and record.HasField("state") else ""


def view_for(record: GameRecord, player_id: str, now_ms: int) -> View:
    view = View()
    _add_public(view, record, now_ms)
    if member := member_of(record.table, player_id):
        _add_private(view, record, member)
    _add_commands(view, CommandLists(record), player_id)
    return view


def _add_public(view: View, record: GameRecord, now_ms: int) -> None:
    view.seq = record.seq
    view.now_ms = now_ms
    view.table.CopyFrom(record.table)
    if record.HasField("state"):
        view.position.CopyFrom(record.state.position)


def _add_private(view: View, record: GameRecord, member: Member) -> None:
    add_secrets(view, record.state, member.character)
    if view.HasField("legal") and (member.resigned or record.table.paused):
        view.ClearField("legal")


def _add_commands(view: View, lists: CommandLists, player_id: str) -> None:
    # Merging marks the field as present even if the list is empty.
    view.commands.MergeFromString(lists.serialised_for(player_id))


class UpdateEncoder:
    """Encodes one log entry as an update for each viewer.

    The record says which seat each viewer has, and may be newer than the entry. Protobuf merges
    messages that are concatenated, so the public part is serialised only once.
    """

    __slots__ = ("_command", "_lists", "_members", "_mixed_events", "_public", "_record")

    def __init__(self, record: GameRecord, entry: LogEntry, now_ms: int) -> None:
        self._record = record
        self._command = entry.command
        self._members = {m.player_id: m for m in record.table.members[:] if not m.left}
        # Only the newest entry carries a view, and so needs the lists of commands.
        self._lists = CommandLists(record) if entry.seq == record.seq else None
        events = entry.events[:]
        # Events must stay in order, so if any is private they are all encoded for each viewer.
        self._mixed_events = events if len(visible(events, "")) < len(events) else []

        news = News()
        update = news.update
        update.seq = entry.seq
        update.at_ms = entry.at_ms
        if not self._mixed_events:
            update.events.extend(events)
        if self._lists:
            _add_public(update.view, record, now_ms)
        self._public = news.SerializeToString()

    def news_for(self, player_id: str) -> bytes:
        """Returns the player's update as a serialised `News`."""
        member = self._members.get(player_id)
        news = News()
        update = news.update
        if self._mixed_events:
            update.events.extend(visible(self._mixed_events, member.character if member else ""))
        if self._lists:
            view = update.view
            if member:
                _add_private(view, self._record, member)
            _add_commands(view, self._lists, player_id)
        if self._command.player_id == player_id:
            update.request_id = self._command.request_id
        return self._public + news.SerializeToString()


def listed(record: GameRecord) -> ListedGame:
    position = record.state.position
    return ListedGame(
        table=record.table,
        turn=position.turn.number,
        prompt=position.prompt if position.HasField("prompt") else None,
        ending=position.ending if position.HasField("ending") else None,
    )


def require_replayable(record: GameRecord, player_id: str) -> None:
    require_viewer(record, player_id)
    table = record.table
    if table.stage != STAGE_FINISHED:
        raise Refused(reasons.REASON_NOT_FINISHED, "Only a finished game can be replayed.")
    if table.settings.private and not member_of(table, player_id):
        raise Refused(reasons.REASON_NOT_SEATED, "Only its players can replay a private game.")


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
