"""Reading stored games. Nothing here changes one, so a record that cannot be read is kept."""

from contextlib import suppress
from typing import TypeVar

from google.protobuf.message import DecodeError, Message

from clueless.refusal import Refused
from clueless.table.commands import FORMAT
from clueless.v1 import refusal_pb2 as why
from clueless.v1.stored_pb2 import GameRecord, LogEntry
from clueless_server.store import keys
from clueless_server.store.connection import Store
from clueless_server.store.errors import damaged, no_such_game
from clueless_server.store.scripts import load_script, script_call

LOG_PAGE = 250

_VERSIONS = load_script("games", "versions")

M = TypeVar("M", bound=Message)


def parse(kind: type[M], data: bytes) -> M:
    try:
        return kind.FromString(data)
    except DecodeError:
        raise damaged() from None


def decode_record(data: bytes) -> GameRecord:
    """Every record passes through here, whether it was read from Redis or published by it."""
    record = parse(GameRecord, data)
    if record.format > FORMAT:
        raise Refused(
            why.REASON_NEWER_FORMAT,
            "A newer server saved this game. It is kept until this one is upgraded.",
        )
    return record


def parse_record(code: str, version: bytes | None, data: bytes | None) -> GameRecord:
    """The stored snapshot; an empty one for a code that is only reserved."""
    if version is None and data is None:
        raise no_such_game()
    record = decode_record(data or b"")
    if version != b"%d" % record.seq or (record.seq and record.table.code != code):
        raise damaged()
    return record


async def read_record(store: Store, code: str) -> GameRecord:
    stored = await store.command(code, "HMGET", keys.GAME + code, "version", "record")
    record = parse_record(code, *stored)
    if not record.seq:
        raise no_such_game()
    return record


async def read_records(store: Store, codes: list[str]) -> dict[str, GameRecord]:
    """Leaves out games that have expired, or cannot be read just now."""
    calls = [
        store.partition_of(c).command("HMGET", keys.GAME + c, "version", "record") for c in codes
    ]
    records = {}
    for code, fields in zip(codes, await store.send_all(calls), strict=True):
        if isinstance(fields, list):
            with suppress(Refused):
                records[code] = parse_record(code, *fields)
    return records


async def read_whole_log(store: Store, record: GameRecord) -> list[LogEntry]:
    log: list[LogEntry] = []
    while len(log) < record.seq:
        log += await read_log(store, record.table.code, len(log), record.seq)
    return log


async def read_log(store: Store, code: str, after: int, through: int) -> list[LogEntry]:
    """The next entries after one number, up to another, and at most a page of them."""
    through = min(through, after + LOG_PAGE)
    stored = await store.command(code, "LRANGE", keys.LOG + code, after, through - 1)
    entries = [parse(LogEntry, data) for data in stored]
    if [entry.seq for entry in entries] != list(range(after + 1, through + 1)):
        exists = await store.command(code, "EXISTS", keys.GAME + code)
        raise damaged() if exists else no_such_game()
    return entries


async def read_versions(store: Store, codes: list[str]) -> dict[str, tuple[int, int]]:
    """Each game's version (-1 if it is gone), and how often its desks have changed.

    Games whose primary is away are left out.
    """
    groups = store.by_partition(codes)
    calls = [script_call(partition, _VERSIONS, group) for partition, group in groups.items()]
    versions: dict[str, tuple[int, int]] = {}
    for group, numbers in zip(groups.values(), await store.send_all(calls), strict=True):
        if isinstance(numbers, list):
            versions |= dict(zip(group, zip(numbers[::2], numbers[1::2], strict=True), strict=True))
    return versions
