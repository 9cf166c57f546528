"""The history of one game: what its clients received, and what the server stored."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from clueless.rules import Rulebook
from clueless.v1.stored_pb2 import Command, GameRecord, LogEntry
from clueless.v1.view_pb2 import News

# "diverged" is anything else on which the clients, the log and the snapshot disagree.
Kind = Literal["lost", "duplicated", "leaked", "diverged"]


class Violation(NamedTuple):
    kind: Kind
    what: str


class Acknowledgement(NamedTuple):
    """The server said that this command became this update."""

    seq: int
    command: Command


@dataclass
class ClientHistory:
    """Everything that the server sent to one player or spectator."""

    player_id: str
    acknowledged: list[Acknowledgement] = field(default_factory=list)
    # The server refused these commands, and they were not retried.
    refused: list[Command] = field(default_factory=list)
    # These are their games and wins at the end, in each place that counts them. Each player is at
    # one game only.
    counts: dict[str, tuple[int, int]] = field(default_factory=dict)
    # The news is kept serialised, because a long run receives hundreds of thousands of messages.
    received: list[bytes] = field(default_factory=list)

    def news(self) -> Iterator[News]:
        return map(News.FromString, self.received)


@dataclass
class History:
    book: Rulebook
    record: GameRecord
    log: list[LogEntry]
    clients: list[ClientHistory]

    def seat_of(self, client: ClientHistory) -> str:
        members = self.record.table.members
        return next((m.character for m in members if m.player_id == client.player_id), "")
