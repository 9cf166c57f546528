"""One game's part of a batch: its commands applied in order, and the commits that save them."""

from clueless.rules import Rulebook
from clueless.table.commands import apply
from clueless.table.schedule import Retention, next_due
from clueless.v1.stored_pb2 import Command, LogEntry
from clueless_server.actors.loaded import LoadedGame
from clueless_server.actors.orders import Outcome
from clueless_server.store import commits
from clueless_server.store.records import no_such_game


class Draft:
    """The game as it will be if its commits are saved. Until then, nobody hears of it."""

    __slots__ = ("book", "commits", "due", "entries", "game", "orders", "record", "woken")

    def __init__(self, game: LoadedGame) -> None:
        self.game = game
        self.record = game.record
        self.book = game.book
        self.due = game.due
        self.entries: list[LogEntry] = []
        self.commits: list[commits.Commit] = []
        # Where its orders stand in the batch.
        self.orders: list[int] = []
        self.woken = False

    def apply(
        self, command: Command, chosen: Rulebook | None, now_ms: int, retention: Retention
    ) -> Outcome:
        """`chosen` is the edition that the command names, if it names one."""
        before, game = self.record, self.game
        book = chosen or self.book
        if book is None or not (before.seq or command.HasField("open")):
            raise no_such_game()
        seq, after, entry = apply(book, before, command, now_ms)
        if entry is None:
            return Outcome(seq)
        due = next_due(after, retention)
        self.commits.append(commits.change(game.code, game.epoch, before, after, entry, due.at_ms))
        self.entries.append(entry)
        self.record, self.book, self.due = after, book, due
        return Outcome(seq, True)

    def finish(self, now_ms: int) -> list[commits.Commit]:
        """Even a refusal is checked with Redis, as it is only right if this copy is current."""
        if not self.commits:
            woken_early = self.woken and self.record.seq and self.due.at_ms > now_ms
            wake_ms = self.due.at_ms if woken_early else None
            self.commits.append(
                commits.check(self.game.code, self.game.epoch, self.record, wake_ms)
            )
        return self.commits

    def adopt(self) -> None:
        game = self.game
        game.record, game.book, game.due = self.record, self.book, self.due
        for mind in game.minds.values():
            for entry in self.entries:
                mind.observe(entry)
