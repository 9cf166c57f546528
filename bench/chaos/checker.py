"""Compares what clients were told with the stored log, and the log with the stored snapshot."""

from collections import Counter
from collections.abc import Iterator

from bench.chaos.history import Breach, History, Testimony
from bench.chaos.secrecy import leaks
from clueless.refusal import Refused
from clueless.table.commands import apply
from clueless.v1.position_pb2 import Position
from clueless.v1.stored_pb2 import Command, GameRecord, LogEntry
from clueless.v1.view_pb2 import Update


def check(history: History) -> list[Breach]:
    positions: dict[int, Position] = {}
    breaches = [*_repeats_in_log(history.log), *_replay(history, positions)]
    entries = {entry.seq: entry for entry in history.log}
    for testimony in history.testimonies:
        breaches += _check_answers(testimony, entries)
        breaches += _check_stream(testimony, history.seat_of(testimony), entries, positions)
        breaches += leaks(history, testimony)
    return breaches


def _repeats_in_log(log: list[LogEntry]) -> Iterator[Breach]:
    marks: Counter[str] = Counter()
    for command in (entry.command for entry in log):
        if command.request_id:
            marks[f"request {command.request_id} of {command.player_id}"] += 1
        if prompt := command.act.prompt or command.bot_act.prompt:
            marks[f"an answer to prompt {prompt}"] += 1
        # No client of the chaos run says the same thing twice.
        if text := command.send_chat.text:
            marks[f"the message {text[:40]!r}"] += 1
    for mark, count in marks.items():
        if count > 1:
            yield Breach("duplicated", f"The log has {mark} {count} times.")


def _replay(history: History, positions: dict[int, Position]) -> Iterator[Breach]:
    """Plays the log's commands again, and notes the position after each."""
    record = GameRecord()
    for entry in history.log:
        if entry.seq > record.seq + 1:
            yield Breach("lost", f"The log goes from entry {record.seq} to {entry.seq}.")
            return
        try:
            _, record, again = apply(history.book, record, entry.command, entry.at_ms)
        except Refused as refused:
            yield Breach("diverged", f"Entry {entry.seq} is refused when replayed: {refused}")
            return
        if again != entry:
            yield Breach("diverged", f"Entry {entry.seq} does something else when replayed.")
            return
        positions[entry.seq] = record.state.position
    if record != history.record:
        yield Breach("diverged", "The log does not lead to the stored snapshot.")


def _check_answers(testimony: Testimony, entries: dict[int, LogEntry]) -> Iterator[Breach]:
    def is_in(entry: LogEntry, command: Command) -> bool:
        kind = command.WhichOneof("kind")
        return (
            entry.command.player_id == testimony.player_id
            and kind is not None
            and entry.command.HasField(kind)
            and getattr(entry.command, kind) == getattr(command, kind)
        )

    for seq, command in testimony.acknowledged:
        if seq not in entries or not is_in(entries[seq], command):
            kind = command.WhichOneof("kind")
            yield Breach("lost", f"A {kind} acknowledged as update {seq} is not that log entry.")
    for command in testimony.refused:
        for entry in entries.values():
            if is_in(entry, command):
                yield Breach("diverged", f"Entry {entry.seq} is a command that was refused.")


def _check_stream(
    testimony: Testimony, seat: str, entries: dict[int, LogEntry], positions: dict[int, Position]
) -> Iterator[Breach]:
    who, last = seat or "The spectator", 0
    heard: set[int] = set()
    for news in testimony.news():
        view = news.caught_up if news.HasField("caught_up") else news.update.view
        if view.seq in positions and view.position != positions[view.seq]:
            yield Breach("lost", f"{who} saw a position at {view.seq} that was not saved.")
        if not news.HasField("update"):
            continue
        seq = news.update.seq
        if seq in heard:
            yield Breach("duplicated", f"{who} got update {seq} again.")
        elif seq < last:
            yield Breach("diverged", f"{who} got update {seq} after {last}.")
        if seq not in entries or not _tells(news.update, entries[seq], seat):
            yield Breach("lost", f"{who} got an update {seq} that differs from the log's.")
        heard.add(seq)
        last = seq
    for seq in sorted(entries.keys() - heard):
        yield Breach("lost", f"{who} never got update {seq}.")


def _tells(update: Update, entry: LogEntry, seat: str) -> bool:
    """Whether it has all that it should, and only what happened. Secrets are checked apart."""
    told, happened = list(update.events), list(entry.events)
    return (
        update.at_ms == entry.at_ms
        and all(event in happened for event in told)
        and all(event in told for event in happened if event.public or seat in event.audience)
    )
