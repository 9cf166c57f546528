"""A command in progress: the copy of the record that it changes, and the events that it makes."""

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
    command: Command
    now_ms: int
    events: list[Event] = field(default_factory=list)
    # Set by a command that finds its work already done, and so needs no log entry.
    no_op: bool = False

    @property
    def facts(self) -> TableFacts:
        return facts_of(self.record)

    @property
    def player_id(self) -> str:
        """Who sent the command. It is empty if the server did."""
        return self.command.player_id

    def notice(self, kind: NoticeKind.ValueType, member: Member | None = None) -> None:
        self.events.append(Event(public=True, notice=Notice(kind=kind, member=member)))

    def take(self, step: Step) -> None:
        """Adopts what the rules engine did."""
        self.record.state.CopyFrom(step.state)
        self.events += step.events
