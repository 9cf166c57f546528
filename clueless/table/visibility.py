"""Decides what each viewer may see of a hosted game. Nothing else builds data for clients."""

from collections.abc import Container, Iterable

from clueless.refusal import Refused
from clueless.rules.visibility import add_hand, add_legal_actions, visible
from clueless.table.command_lists import CommandLists, ListKey, list_key
from clueless.table.members import member_of
from clueless.v1 import refusal_pb2 as reasons
from clueless.v1.edition_pb2 import Edition
from clueless.v1.service_pb2 import ListedGame, WatchResponse
from clueless.v1.stored_pb2 import GameRecord, LogEntry
from clueless.v1.table_pb2 import STAGE_FINISHED, STAGE_LOBBY, Member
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
    _add_public(view, record, now_ms)
    if member := member_of(record.table, player_id):
        add_hand(view, record.state, member.character)
        if _may_act(record, member):
            add_legal_actions(view, record.state, member.character)
    _add_commands(view, CommandLists(list_key(record)), player_id)
    return view


def _add_public(view: View, record: GameRecord, now_ms: int) -> None:
    view.seq = record.seq
    view.now_ms = now_ms
    view.table.CopyFrom(record.table)
    if record.HasField("state"):
        view.position.CopyFrom(record.state.position)


def _may_act(record: GameRecord, member: Member) -> bool:
    return not (member.resigned or record.table.paused)


def _add_commands(view: View, lists: CommandLists, player_id: str) -> None:
    # Merging marks the field as present even if the list is empty.
    view.commands.MergeFromString(lists.serialised_for(player_id))


class UpdateEncoder:
    """Encodes a record's newest log entry for each viewer, as a serialised `WatchResponse`.

    Protobuf merges messages that are concatenated. So each part is serialised once for all who may
    see it, and what a move leaves alone is taken over from the game's `earlier` encoder.
    """

    __slots__ = (
        "_entry",
        "_prompted",
        "_public_events",
        "_record",
        "_sender",
        "_shared",
        "_told_secrets",
        "_viewers",
        "seq",
    )

    def __init__(
        self,
        record: GameRecord,
        entry: LogEntry,
        now_ms: int,
        earlier: "UpdateEncoder | None" = None,
    ) -> None:
        self.seq = seq = entry.seq
        self._record = record
        self._entry = entry
        self._sender = entry.command.player_id
        state = record.state
        self._prompted = state.position.prompt.seat
        basis = list_key(record), state.deal.SerializeToString()
        kept = earlier._viewers if earlier else None
        self._viewers: _Viewers = kept if kept and kept.basis == basis else _Viewers(record, basis)

        response = WatchResponse()
        update = response.news.update
        update.seq = seq
        update.at_ms = entry.at_ms
        events = entry.events[:]
        public = visible(events, "")
        self._public_events = b""
        self._told_secrets: set[str] | tuple[()] = ()
        if len(public) == len(events):
            update.events.extend(events)
        else:
            # Events must stay in order, so a seat that is told a secret gets its own copy of all.
            self._told_secrets = {seat for event in events for seat in event.audience}
            self._public_events = _as_response(Update(events=public))
        _add_public(update.view, record, now_ms)
        self._shared = response.SerializeToString()

    def is_seated(self, player_id: str) -> bool:
        return player_id in self._viewers.seats

    def was_sent_by(self, player_ids: Container[str]) -> bool:
        return self._sender in player_ids

    def response_for(self, player_id: str) -> bytes:
        viewers = self._viewers
        seat = viewers.seats.get(player_id, "")
        prompted = seat and seat == self._prompted
        if not (prompted or player_id == self._sender or seat in self._told_secrets):
            return self._shared + self._public_events + viewers.own_part(player_id, self._record)
        response = WatchResponse()
        update = response.news.update
        if self._public_events:
            update.events.extend(visible(self._entry.events[:], seat))
        if player_id == self._sender:
            update.request_id = self._entry.command.request_id
        if prompted and player_id in viewers.acting:
            add_legal_actions(update.view, self._record.state, seat)
        own_part = viewers.own_part(player_id, self._record)
        return self._shared + own_part + response.SerializeToString()


class _Viewers:
    """Holds what depends on the viewer, and stays the same for as long as `basis` does."""

    __slots__ = ("_lists", "_parts", "acting", "basis", "seats")

    def __init__(self, record: GameRecord, basis: tuple[ListKey, bytes]) -> None:
        self.basis = basis
        members = [member for member in record.table.members if not member.left]
        self.seats = {member.player_id: member.character for member in members}
        self.acting = tuple(m.player_id for m in members if _may_act(record, m))
        self._lists = CommandLists(basis[0])
        self._parts: dict[str, bytes] = {}

    def own_part(self, player_id: str, record: GameRecord) -> bytes:
        """Returns the viewer's seat, hand and commands."""
        part = self._parts.get(player_id)
        if part is None:
            viewer = self._lists.viewer(player_id)
            if viewer not in self._parts:
                update = Update()
                if viewer in self.seats:
                    add_hand(update.view, record.state, self.seats[viewer])
                _add_commands(update.view, self._lists, viewer)
                self._parts[viewer] = _as_response(update)
            part = self._parts[viewer]
        return part


def _as_response(update: Update) -> bytes:
    return WatchResponse(news=News(update=update)).SerializeToString()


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
