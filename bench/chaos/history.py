"""What one game's clients were told, beside what the server stored."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from clueless.rules import Rulebook
from clueless.v1.stored_pb2 import Command, GameRecord, LogEntry
from clueless.v1.view_pb2 import News

# "diverged" is anything else on which the clients, the log and the snapshot disagree.
Kind = Literal["lost", "duplicated", "leaked", "diverged"]


class Breach(NamedTuple):
    kind: Kind
    what: str


class Acknowledgement(NamedTuple):
    """The server said that this command became this update."""

    seq: int
    command: Command


@dataclass
class Testimony:
    """One player's or spectator's account."""

    player_id: str
    acknowledged: list[Acknowledgement] = field(default_factory=list)
    # Commands that the server turned down for good.
    refused: list[Command] = field(default_factory=list)
    # Serialised, as a long run hears hundreds of thousands.
    heard: list[bytes] = field(default_factory=list)

    def news(self) -> Iterator[News]:
        return map(News.FromString, self.heard)


@dataclass
class History:
    book: Rulebook
    record: GameRecord
    log: list[LogEntry]
    testimonies: list[Testimony]

    def seat_of(self, testimony: Testimony) -> str:
        members = self.record.table.members
        return next((m.character for m in members if m.player_id == testimony.player_id), "")
