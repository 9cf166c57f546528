"""Decides what each viewer may see of a hosted game. Nothing else builds data for clients."""

from collections.abc import Iterable
from typing import NamedTuple

from clueless.refusal import Refused
from clueless.rules.visibility import add_hand, add_legal_actions, visible
from clueless.table.command_lists import CommandLists, ListKey, list_key
from clueless.table.members import member_of
from clueless.v1 import refusal_pb2 as reasons
from clueless.v1.edition_pb2 import Edition
from clueless.v1.event_pb2 import Event
from clueless.v1.position_pb2 import Deal
from clueless.v1.service_pb2 import ListedGame, WatchResponse
from clueless.v1.stored_pb2 import GameRecord, GameState, LogEntry
from clueless.v1.table_pb2 import STAGE_FINISHED, STAGE_LOBBY, Member, Table
from clueless.v1.view_pb2 import Backlog, News, Replay, Update, View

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
    _add_position(view, record, now_ms)
    view.table.CopyFrom(record.table)
    if member := member_of(record.table, player_id):
        add_hand(view, record.state, member.character)
        if _may_act(record.table, member):
            add_legal_actions(view, record.state, member.character)
    _add_commands(view, CommandLists(list_key(record)), player_id)
    return view


def _add_position(view: View, record: GameRecord, now_ms: int) -> None:
    view.seq = record.seq
    view.now_ms = now_ms
    if record.HasField("state"):
        view.position.CopyFrom(record.state.position)


def _may_act(table: Table, member: Member) -> bool:
    return not (member.resigned or table.paused)


def _add_commands(view: View, lists: CommandLists, player_id: str) -> None:
    # Merging marks the field as present even if the list is empty.
    view.commands.MergeFromString(lists.serialised_for(player_id))


class UpdateParts(NamedTuple):
    """Holds what an update changes, as a serialised `WatchResponse` for each audience.

    Protobuf merges messages that are concatenated, so `Viewers` has only to choose among them.
    """

    seq: int
    shared: bytes
    # Events must stay in order, so a seat that is told a secret gets its own copy of them all.
    # The rest get those under "". If no event is secret, this is empty and `shared` has them.
    events_by_seat: dict[str, bytes]
    prompted_seat: str
    legal_actions: bytes
    sender: str
    request_id: bytes


def update_parts(record: GameRecord, entry: LogEntry) -> UpdateParts:
    """Encodes a record's newest log entry."""
    response = WatchResponse()
    update = response.news.update
    view, state, command = update.view, record.state, entry.command
    # One message is used for every part, since making one costs more than filling it.
    update.request_id = command.request_id
    request_id = response.SerializeToString()
    update.request_id = ""

    prompted = state.position.prompt.seat
    add_legal_actions(view, state, prompted)
    legal_actions = response.SerializeToString()
    view.ClearField("legal")

    events, events_by_seat = entry.events[:], {}
    if all(event.public for event in events):
        update.events.extend(events)
    else:
        seats = {"", *(seat for event in events for seat in event.audience[:])}
        events_by_seat = {seat: _encode_events(visible(events, seat)) for seat in seats}
    seq = update.seq = entry.seq
    at_ms = update.at_ms = entry.at_ms
    _add_position(view, record, at_ms)
    if deadline_ms := record.table.deadline_ms:
        view.table.deadline_ms = deadline_ms
    shared, sender = response.SerializeToString(), command.player_id
    return UpdateParts(seq, shared, events_by_seat, prompted, legal_actions, sender, request_id)


def _encode_events(events: list[Event]) -> bytes:
    response = WatchResponse()
    response.news.update.events.extend(events)
    return response.SerializeToString()


# This is all that a view holds beyond `UpdateParts`, and few moves change it: the table, the facts
# from which its commands are listed, and the serialised deal.
Basis = tuple[ListKey, bytes]


def basis_of(record: GameRecord) -> Basis:
    return list_key(record), record.state.deal.SerializeToString()


class Viewers:
    """Completes updates for each viewer, for as long as the game's basis stays the same."""

    __slots__ = ("_acting", "_lists", "_own_parts", "_seats", "_table", "basis")

    def __init__(self, basis: Basis) -> None:
        self.basis = basis
        key, _ = basis
        table = Table.FromString(key[0])
        members = [member for member in table.members if not member.left]
        self._seats = {member.player_id: member.character for member in members}
        self._acting = tuple(m.player_id for m in members if _may_act(table, m))
        self._table = _encode_view(View(table=table))
        self._lists = CommandLists(key)
        self._own_parts: dict[str, bytes] = {}

    def is_seated(self, player_id: str) -> bool:
        return player_id in self._seats

    def response_for(self, player_id: str, update: UpdateParts) -> bytes:
        """Returns a serialised `WatchResponse`."""
        _, shared, events_by_seat, prompted_seat, legal_actions, sender, request_id = update
        parts = [shared, self._table, self._own_parts.get(player_id) or self._own_part(player_id)]
        seat = self._seats.get(player_id, "")
        if events_by_seat:
            parts.append(events_by_seat.get(seat) or events_by_seat[""])
        if seat and seat == prompted_seat and player_id in self._acting:
            parts.append(legal_actions)
        if player_id == sender:
            parts.append(request_id)
        return b"".join(parts)

    def _own_part(self, player_id: str) -> bytes:
        """Returns the viewer's seat, hand and commands."""
        viewer = self._lists.viewer(player_id)
        if viewer not in self._own_parts:
            view = View()
            if viewer in self._seats:
                add_hand(view, GameState(deal=Deal.FromString(self.basis[1])), self._seats[viewer])
            _add_commands(view, self._lists, viewer)
            self._own_parts[viewer] = _encode_view(view)
        return self._own_parts[viewer]


def _encode_view(view: View) -> bytes:
    return WatchResponse(news=News(update=Update(view=view))).SerializeToString()


def past_updates(record: GameRecord, entries: Iterable[LogEntry], player_id: str) -> Backlog:
    """Returns the updates for entries that are older than the record, which carry no view."""
    member = member_of(record.table, player_id)
    seat = member.character if member else ""
    backlog = Backlog()
    add = backlog.updates.add
    for entry in entries:
        update = add(seq=entry.seq, at_ms=entry.at_ms, events=visible(entry.events[:], seat))
        if entry.command.player_id == player_id:
            update.request_id = entry.command.request_id
    return backlog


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
    return _replay(record, edition, log)


def whole_replay(record: GameRecord, edition: Edition, log: Iterable[LogEntry]) -> Replay:
    """This is for a league to keep. It has no chat, as more than the players will see it."""
    return _replay(record, edition, map(_without_chat, log))


def _without_chat(entry: LogEntry) -> LogEntry:
    events = [event for event in entry.events if not event.HasField("chat")]
    return LogEntry(seq=entry.seq, at_ms=entry.at_ms, events=events)


def _replay(record: GameRecord, edition: Edition, log: Iterable[LogEntry]) -> Replay:
    assert record.table.stage == STAGE_FINISHED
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
