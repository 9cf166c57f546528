"""A command in progress: the copy of the record that it changes, and the events that it makes."""

from dataclasses import dataclass, field

from clueless.refusal import Refused
from clueless.rules import Rulebook, Step
from clueless.table.members import member_of, require_member
from clueless.v1 import refusal_pb2 as why
from clueless.v1.event_pb2 import Event, Notice, NoticeKind
from clueless.v1.stored_pb2 import Command, GameRecord
from clueless.v1.table_pb2 import STAGE_CLOSED, STAGE_LOBBY, STAGE_PLAYING, Member, Table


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

    def caller(self) -> Member:
        return require_member(self.table, self.command.player_id)

    def host(self) -> Member:
        member = self.caller()
        if member.player_id != self.table.host:
            raise Refused(why.REASON_NOT_HOST, "Only the host can do that.")
        return member

    def named(self, player_id: str) -> Member:
        member = member_of(self.table, player_id)
        if member is None:
            raise Refused(why.REASON_NO_SUCH_PLAYER, "That player is not at this table.")
        return member

    def require_lobby(self) -> None:
        if self.table.stage == STAGE_PLAYING:
            raise Refused(why.REASON_ALREADY_STARTED, "This game has already started.")
        self.require_not_over()

    def require_playing(self) -> None:
        if self.table.stage == STAGE_LOBBY:
            raise Refused(why.REASON_NOT_STARTED, "This game has not started yet.")
        self.require_not_over()

    def require_not_over(self) -> None:
        if self.table.stage == STAGE_CLOSED:
            raise Refused(why.REASON_GAME_OVER, "This game was closed before it started.")
        if self.table.stage not in (STAGE_LOBBY, STAGE_PLAYING):
            raise Refused(why.REASON_GAME_OVER, "This game is over.")

    def notice(self, kind: NoticeKind.ValueType, member: Member | None = None) -> None:
        self.events.append(Event(public=True, notice=Notice(kind=kind, member=member)))

    def take(self, step: Step) -> None:
        """Adopts what the rules engine did."""
        self.record.state.CopyFrom(step.state)
        self.events += step.events
