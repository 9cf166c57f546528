"""Holds a command in progress: the copy of the record that it changes, and its events so far."""

from dataclasses import dataclass, field

from clueless.rules import Rulebook, Step
from clueless.table.permissions import TableFacts, facts_of
from clueless.v1.event_pb2 import Event, Notice, NoticeKind
from clueless.v1.stored_pb2 import Command, GameRecord
from clueless.v1.table_pb2 import Member, Table


@dataclass(slots=True)
class TableContext:
    book: Rulebook
    record: GameRecord
    table: Table
    # This is the log entry's copy. A handler leaves in it only what it used, in its cleaned form.
    command: Command
    now_ms: int
    events: list[Event] = field(default_factory=list)
    # A handler sets this when its work is already done, so that no log entry is made.
    no_op: bool = False

    @property
    def facts(self) -> TableFacts:
        return facts_of(self.record)

    @property
    def player_id(self) -> str:
        """Returns the id of the player who sent the command, or "" if the server sent it."""
        return self.command.player_id

    def add_notice(self, kind: NoticeKind.ValueType, member: Member | None = None) -> None:
        self.events.append(Event(public=True, notice=Notice(kind=kind, member=member)))

    def apply_step(self, step: Step) -> None:
        """Copies the rules engine's new state into the record, and adds its events."""
        self.record.state.CopyFrom(step.state)
        self.events += step.events
