"""Compares what clients were told with the stored log, and the log with the stored snapshot."""

from collections import Counter
from collections.abc import Iterator

from bench.chaos.history import ClientHistory, History, Kind, Violation
from bench.chaos.secrecy import leaks
from clueless.refusal import Refused
from clueless.table.commands import apply
from clueless.table.results import results_of
from clueless.v1.position_pb2 import Position
from clueless.v1.stored_pb2 import Command, GameRecord, LogEntry
from clueless.v1.table_pb2 import STAGE_FINISHED
from clueless.v1.view_pb2 import Update


def check(history: History) -> list[Violation]:
    positions: dict[int, Position] = {}
    violations = [*_duplicates_in_log(history.log), *_replay(history, positions)]
    entries = {entry.seq: entry for entry in history.log}
    for client in history.clients:
        violations += _check_responses(client, entries)
        violations += _check_stream(client, history.seat_of(client), entries, positions)
        violations += leaks(history, client)
        violations += _check_result(client, history.record)
    return violations


def _check_result(client: ClientHistory, record: GameRecord) -> Iterator[Violation]:
    results = results_of(record) if record.table.stage == STAGE_FINISHED else {}
    once = int(client.player_id in results), int(results.get(client.player_id, False))
    table = record.table
    places = {
        "record": True,
        "history": True,
        "rating": table.settings.rated,
        "standing": table.league,
    }
    for place, counts in places.items():
        found, due = client.counts.get(place, (0, 0)), once if counts else (0, 0)
        if found != due:
            kind: Kind = "lost" if found < due else "duplicated"
            yield Violation(kind, f"A player's {place} has {found} games and wins, not {due}.")


def _duplicates_in_log(log: list[LogEntry]) -> Iterator[Violation]:
    counts: Counter[str] = Counter()
    for command in (entry.command for entry in log):
        if command.request_id:
            counts[f"request {command.request_id} of {command.player_id}"] += 1
        if prompt := command.act.prompt or command.bot_act.prompt:
            counts[f"an answer to prompt {prompt}"] += 1
        # Every chat message of a chaos run is unique, so a repeated text is a duplicate.
        if text := command.send_chat.text:
            counts[f"the message {text[:40]!r}"] += 1
    for what, count in counts.items():
        if count > 1:
            yield Violation("duplicated", f"The log has {what} {count} times.")


def _replay(history: History, positions: dict[int, Position]) -> Iterator[Violation]:
    """Applies the log's commands again, and fills `positions` with the position after each."""
    record = GameRecord()
    for entry in history.log:
        if entry.seq > record.seq + 1:
            yield Violation("lost", f"The log goes from entry {record.seq} to {entry.seq}.")
            return
        try:
            _, record, replayed = apply(history.book, record, entry.command, entry.at_ms)
        except Refused as refused:
            yield Violation("diverged", f"Entry {entry.seq} is refused when replayed: {refused}")
            return
        if replayed != entry:
            yield Violation("diverged", f"Entry {entry.seq} does something else when replayed.")
            return
        positions[entry.seq] = record.state.position
    if record != history.record:
        yield Violation("diverged", "The log does not lead to the stored snapshot.")


def _check_responses(client: ClientHistory, entries: dict[int, LogEntry]) -> Iterator[Violation]:
    def is_in(entry: LogEntry, command: Command) -> bool:
        kind = command.WhichOneof("kind")
        return (
            entry.command.player_id == client.player_id
            and kind is not None
            and entry.command.HasField(kind)
            and getattr(entry.command, kind) == getattr(command, kind)
        )

    for seq, command in client.acknowledged:
        if seq not in entries or not is_in(entries[seq], command):
            kind = command.WhichOneof("kind")
            yield Violation("lost", f"A {kind} acknowledged as update {seq} is not that log entry.")
    for command in client.refused:
        for entry in entries.values():
            if is_in(entry, command):
                yield Violation("diverged", f"Entry {entry.seq} is a command that was refused.")


def _check_stream(
    client: ClientHistory, seat: str, entries: dict[int, LogEntry], positions: dict[int, Position]
) -> Iterator[Violation]:
    who, last = seat or "The spectator", 0
    received: set[int] = set()
    for news in client.news():
        view = news.caught_up if news.HasField("caught_up") else news.update.view
        if view.seq in positions and view.position != positions[view.seq]:
            yield Violation("lost", f"{who} saw a position at {view.seq} that was not saved.")
        if not news.HasField("update"):
            continue
        seq = news.update.seq
        if seq in received:
            yield Violation("duplicated", f"{who} got update {seq} again.")
        elif seq < last:
            yield Violation("diverged", f"{who} got update {seq} after {last}.")
        if seq not in entries or not _matches_log(news.update, entries[seq], seat):
            yield Violation("lost", f"{who} got an update {seq} that differs from the log's.")
        received.add(seq)
        last = seq
    for seq in sorted(entries.keys() - received):
        yield Violation("lost", f"{who} never got update {seq}.")


def _matches_log(update: Update, entry: LogEntry, seat: str) -> bool:
    """Whether the update has every logged event that the seat may see, and no unlogged event.

    Events that the seat should not have received are for `secrecy.leaks` to find.
    """
    sent, logged = list(update.events), list(entry.events)
    return (
        update.at_ms == entry.at_ms
        and all(event in logged for event in sent)
        and all(event in sent for event in logged if event.public or seat in event.audience)
    )
