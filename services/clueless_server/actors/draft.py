"""One game's part of a batch: its commands applied in order, and the commits that save them."""

from clueless.rules import Rulebook
from clueless.table.commands import apply
from clueless.table.schedule import Retention, next_due
from clueless.table.visibility import basis_of, update_parts
from clueless.v1.stored_pb2 import Command, LogEntry
from clueless_server.actors.loaded_game import LoadedGame
from clueless_server.actors.messages import Reply
from clueless_server.store.errors import no_such_game
from clueless_server.store.games import commits


class Draft:
    """The game as it will be if its commits are saved. Until then, it is shown to nobody."""

    __slots__ = ("basis", "book", "commits", "due", "entries", "game", "indexes", "record", "woken")

    def __init__(self, game: LoadedGame) -> None:
        self.game = game
        self.record = game.record
        self.book = game.book
        self.due = game.due
        self.basis = game.basis
        self.entries: list[LogEntry] = []
        self.commits: list[commits.Commit] = []
        # These are the positions of this game's requests in the batch.
        self.indexes: list[int] = []
        self.woken = False

    def apply(
        self, command: Command, chosen: Rulebook | None, now_ms: int, retention: Retention
    ) -> Reply:
        """`chosen` is the edition that the command names, if it names one."""
        before, game = self.record, self.game
        book = chosen or self.book
        if book is None or not (before.seq or command.HasField("open")):
            raise no_such_game()
        seq, after, entry = apply(book, before, command, now_ms)
        if entry is None:
            return Reply(seq)
        code, epoch, due, basis = game.code, game.epoch, next_due(after, retention), basis_of(after)
        if basis == self.basis and command.WhichOneof("kind") in ("act", "bot_act"):
            commit = commits.move(code, epoch, after, entry, due.at_ms, update_parts(after, entry))
        else:
            commit = commits.change(code, epoch, before, after, entry, due.at_ms, game.reservation)
        self.commits.append(commit)
        self.entries.append(entry)
        self.record, self.book, self.due, self.basis = after, book, due, basis
        return Reply(seq, True)

    def finish(self, now_ms: int) -> list[commits.Commit]:
        """The commits. With none, a check is sent, as a refusal from a stale copy may be wrong."""
        if not self.commits:
            woken_early = self.woken and self.record.seq and self.due.at_ms > now_ms
            wake_ms = self.due.at_ms if woken_early else None
            self.commits.append(
                commits.check(self.game.code, self.game.epoch, self.record, wake_ms)
            )
        return self.commits

    def adopt(self) -> None:
        game = self.game
        game.record, game.book, game.due, game.basis = self.record, self.book, self.due, self.basis
        for bot in game.bots.values():
            for entry in self.entries:
                bot.observe(entry)
