"""What a game's owner does to it: load, commit, release and expire."""

from collections import defaultdict
from enum import IntEnum
from typing import Any, NamedTuple

from redis.exceptions import OutOfMemoryError, RedisError

from clueless.refusal import Refused
from clueless.table.visibility import UpdateParts
from clueless.v1.stored_pb2 import GameRecord, LogEntry
from clueless_server.logs import log_rarely
from clueless_server.store import keys
from clueless_server.store.connection import Store
from clueless_server.store.errors import damaged, is_wrong_type, unreachable
from clueless_server.store.games import effects, ownership, publications
from clueless_server.store.games.effects import Effects
from clueless_server.store.games.records import parse_record
from clueless_server.store.outbox.delivery import POSTING, Posted, deliver, sort_mail
from clueless_server.store.scripts import load_script, pack, script_call
from clueless_server.store.topology.partitions import Call, Partition, Script

COMMIT_SCRIPT = load_script("games", "commit", *POSTING)
_COMMIT_WHEN_FULL = load_script("games", "commit_when_full")
_EXPIRE = load_script("games", "expire", *POSTING)
_RELEASE = load_script("games", "release")


class Commit(NamedTuple):
    """The arguments of `commit` in lua/commit.lua. Lua takes False for one that is absent."""

    code: str
    epoch: int
    version: int
    wake_ms: int | bool
    entry: bytes | bool = False
    record: bytes | bool = False
    publication: bytes | bool = False
    effects: Effects | bool = False


class CommitResult(IntEnum):
    SAVED = 1
    # The actor has lost the game, or its copy is out of date.
    FENCED = 2
    DAMAGED = 3
    # Redis is out of memory.
    FULL = 4
    # Redis or its replicas did not answer, so the commit may or may not have happened.
    UNKNOWN = 5


class StoredGame(NamedTuple):
    record: GameRecord
    epoch: int
    # When the game was last taken over from an actor that had failed.
    recovered_ms: int
    # This is the key under which its code was reserved.
    reservation: str


async def load(store: Store, actor: str, codes: list[str]) -> list[StoredGame | Refused | None]:
    """Each game as stored; why it cannot be read; or None if it is not this actor's."""
    fields = "owner", "epoch", "recovered", "ticket", "version", "record"
    calls = [store.partition_of(code).command("HMGET", keys.GAME + code, *fields) for code in codes]
    replies = await store.send_all(calls)
    return [_parse_game(actor, code, reply) for code, reply in zip(codes, replies, strict=True)]


async def announce_loaded(store: Store, versions: dict[str, int]) -> None:
    """A game is loaded again after a commit of unknown fate, which nobody may have heard of."""
    calls = [
        store.partition_of(code).publish(keys.CHANNEL + code, pack(["loaded", version]))
        for code, version in versions.items()
    ]
    await store.send_all(calls, durable=False)


def _parse_game(
    actor: str, code: str, reply: list[bytes] | RedisError
) -> StoredGame | Refused | None:
    if isinstance(reply, RedisError):
        return damaged() if is_wrong_type(reply) else unreachable()
    owner, epoch, recovered, ticket, version, data = reply
    if owner != actor.encode():
        return None
    try:
        record = parse_record(code, version, data)
    except Refused as refusal:
        return refusal
    reservation = (ticket or b"").decode().removeprefix(keys.RESERVATION)
    return StoredGame(record, int(epoch), int(recovered or 0), reservation)


def change(
    code: str,
    epoch: int,
    before: GameRecord,
    after: GameRecord,
    entry: LogEntry,
    wake_ms: int,
    reservation: str = "",
) -> Commit:
    """A commit that saves any command, and publishes the whole record."""
    stored = entry.SerializeToString(), after.SerializeToString()
    beyond = effects.of_change(before, after, reservation)
    return Commit(code, epoch, before.seq, wake_ms, *stored, publications.of_entry(*stored), beyond)


def move(
    code: str, epoch: int, after: GameRecord, entry: LogEntry, wake_ms: int, update: UpdateParts
) -> Commit:
    """A cheaper commit, for a move that leaves the table as it was, and so changes no list."""
    stored = entry.SerializeToString(), after.SerializeToString()
    return Commit(code, epoch, update.seq - 1, wake_ms, *stored, publications.of_move(update))


def check(code: str, epoch: int, record: GameRecord, wake_ms: int | None) -> Commit:
    """A commit that only confirms the actor's copy, and sets the wake-up time if one is given."""
    return Commit(code, epoch, record.seq, wake_ms or False)


class _Part:
    """One partition's share of a batch."""

    def __init__(self) -> None:
        # These are its commits' positions in the batch.
        self.positions: list[int] = []
        self.arguments: list[tuple[object, ...]] = []
        self.posted: dict[int, list[Posted]] = {}


async def save(store: Store, actor: str, commits: list[Commit]) -> list[int]:
    """How each commit went, as a CommitResult. Those that were saved have been published."""
    parts = _split(store, commits)

    async def run(script: Script, partitions: list[Partition]) -> dict[Partition, Any]:
        calls = [script_call(each, script, actor, parts[each].arguments) for each in partitions]
        return dict(zip(partitions, await store.send_all(calls), strict=True))

    replies = await run(COMMIT_SCRIPT, list(parts))
    if full := [each for each, reply in replies.items() if isinstance(reply, OutOfMemoryError)]:
        replies |= await run(_COMMIT_WHEN_FULL, full)

    results: list[int] = [CommitResult.UNKNOWN] * len(commits)
    posted, announcements = [], []
    for partition, reply in replies.items():
        if isinstance(reply, RedisError):
            continue
        part, (outcomes, errors, unpublished) = parts[partition], reply
        retryable = _log_errors(errors)
        for position, outcome in zip(part.positions, outcomes, strict=True):
            if commits[position].code not in retryable:
                results[position] = outcome
        for number in unpublished:
            commit = commits[part.positions[number - 1]]
            assert isinstance(commit.publication, bytes)
            announcements.append(partition.publish(keys.CHANNEL + commit.code, commit.publication))
            posted += part.posted.get(number, [])
    if announcements:
        await _announce(store, posted, announcements)
    return results


def _split(store: Store, commits: list[Commit]) -> dict[Partition, _Part]:
    parts = defaultdict[Partition, _Part](_Part)
    for position, commit in enumerate(commits):
        partition = store.partition_of(commit.code)
        part = parts[partition]
        part.positions.append(position)
        if isinstance(commit.effects, Effects):
            mail = sort_mail(store, partition, commit.effects.messages)
            part.posted[len(part.positions)] = [Posted(partition, each) for each in mail.elsewhere]
            part.arguments.append((*commit[:-1], (*commit.effects[:-1], mail)))
        else:
            part.arguments.append(commit)
    return parts


def _log_errors(errors: list[tuple[bytes, int, bytes]]) -> set[str]:
    """Returns the games whose errors may pass. Only a key of the wrong type is damage."""
    retryable = set()
    for code, result, cause in errors:
        event = "a commit was saved in part" if result == CommitResult.SAVED else "a commit failed"
        log_rarely(event, game=code.decode(), cause=cause.decode(errors="replace"))
        if result != CommitResult.SAVED and not is_wrong_type(cause):
            retryable.add(code.decode())
    return retryable


async def _announce(store: Store, posted: list[Posted], announcements: list[Call]) -> None:
    """Messages go first, so that whoever hears of a change finds it in their lists and record.

    Nothing here can be lost: the outbox keeps a message, and gateways poll for what they miss.
    """
    removals = await deliver(store, posted)
    await store.send_all(announcements + removals, durable=False)


async def release(store: Store, actor: str, wake_ms: dict[str, int | None]) -> None:
    """Gives up games. Each keeps its wake-up time unless `wake_ms` has a new one.

    If a primary is away, this raises after it has given up the other primaries' games.
    """
    groups = store.by_partition(wake_ms)
    calls = [
        script_call(partition, _RELEASE, actor, [(code, wake_ms[code] or False) for code in codes])
        for partition, codes in groups.items()
    ]
    released, failures = [], []
    for codes, reply in zip(groups.values(), await store.send_all(calls), strict=True):
        if isinstance(reply, RedisError):
            failures.append(reply)
        else:
            released += codes
    if released:
        await ownership.recount(store, actor, lost=released)
    if failures:
        raise failures[0]


async def expire(
    store: Store, actor: str, epoch: int, record: GameRecord, reservation: str
) -> None:
    """Deletes a game, unless it has changed or has another owner."""
    code, beyond = record.table.code, effects.of_expiry(record, reservation)
    partition = store.partition_of(code)
    mail = sort_mail(store, partition, beyond.messages)
    if await store.run(
        code, _EXPIRE, code, actor, epoch, record.seq, beyond.item, beyond.removed, mail
    ):
        await ownership.recount(store, actor, lost=[code])
        posted = [Posted(partition, packed) for packed in mail.elsewhere]
        await _announce(store, posted, [partition.publish(keys.CHANNEL + code, pack(["gone"]))])
