"""What a game's owner does to it: load, commit, release and expire."""

from enum import IntEnum
from typing import NamedTuple

from redis.exceptions import OutOfMemoryError, ResponseError

from clueless.refusal import Refused
from clueless.table.results import results_of
from clueless.v1.stored_pb2 import GameRecord, LogEntry
from clueless.v1.table_pb2 import STAGE_FINISHED
from clueless_server.logs import log_rarely
from clueless_server.store import keys
from clueless_server.store.connection import Store
from clueless_server.store.errors import damaged
from clueless_server.store.games.listings import item_of, lists_of
from clueless_server.store.games.records import parse_record
from clueless_server.store.scripts import load_script

COMMIT_SCRIPT = load_script("games", "commit")
_COMMIT_WHEN_FULL = load_script("games", "commit_when_full")
_EXPIRE = load_script("games", "expire")
_RELEASE = load_script("games", "release")

# The arguments of `commit` in lua/commit.lua.
Commit = tuple[object, ...]


class CommitResult(IntEnum):
    SAVED = 1
    # The actor has lost the game, or its copy is out of date.
    FENCED = 2
    DAMAGED = 3
    # Redis is out of memory.
    FULL = 4


class StoredGame(NamedTuple):
    record: GameRecord
    epoch: int
    # When the game was last taken over from an actor that had failed.
    recovered_ms: int


async def load(store: Store, actor: str, codes: list[str]) -> list[StoredGame | Refused | None]:
    """Each game as stored; why it cannot be read; or None if it is not this actor's."""
    pipeline = store.redis.pipeline(transaction=False)
    for code in codes:
        pipeline.hmget(keys.GAME + code, "owner", "epoch", "recovered", "version", "record")
    replies = await pipeline.execute(raise_on_error=False)
    return [_parse_game(actor, code, reply) for code, reply in zip(codes, replies, strict=True)]


def _parse_game(
    actor: str, code: str, reply: list[bytes] | Exception
) -> StoredGame | Refused | None:
    if isinstance(reply, Exception):
        if "WRONGTYPE" not in str(reply):
            raise reply
        return damaged()
    owner, epoch, recovered, version, data = reply
    if owner != actor.encode():
        return None
    try:
        return StoredGame(parse_record(code, version, data), int(epoch), int(recovered or 0))
    except Refused as refusal:
        return refusal


def change(
    code: str, epoch: int, before: GameRecord, after: GameRecord, entry: LogEntry, wake_ms: int
) -> Commit:
    """A commit that saves one command."""
    stored = entry.SerializeToString(), after.SerializeToString()
    commit = (code, epoch, before.seq, wake_ms, *stored)
    is_move = entry.command.WhichOneof("kind") in ("act", "bot_act")
    # Only the move that ends a game can change the lists that it is in.
    if is_move and after.table.stage != STAGE_FINISHED:
        return commit
    was, now = lists_of(before), lists_of(after)
    return (*commit, (item_of(after), list(now - was), list(was - now), _results(before, after)))


def check(code: str, epoch: int, record: GameRecord, wake_ms: int | None) -> Commit:
    """A commit that only confirms the actor's copy, and sets the wake-up time if one is given."""
    return (code, epoch, record.seq, wake_ms or False)


def _results(before: GameRecord, after: GameRecord) -> dict[str, int]:
    """Who played and who won, in the one commit that ends the game, so that it counts once."""
    if before.table.stage == STAGE_FINISHED or after.table.stage != STAGE_FINISHED:
        return {}
    return {player_id: int(won) for player_id, won in results_of(after).items()}


async def save(store: Store, actor: str, commits: list[Commit]) -> list[int]:
    """How each commit went, as a CommitResult."""
    try:
        results, errors = await store.run(COMMIT_SCRIPT, actor, commits)
    except OutOfMemoryError:
        results, errors = await store.run(_COMMIT_WHEN_FULL, actor, commits)
    for code, result, cause in errors:
        event = "a commit was saved in part" if result == CommitResult.SAVED else "a commit failed"
        log_rarely(event, game=code.decode(), cause=cause.decode(errors="replace"))
    # Only a key of the wrong type is damage. Any other error may pass, so the caller can retry.
    if any(r != CommitResult.SAVED and b"WRONGTYPE" not in cause for _, r, cause in errors):
        raise ResponseError("a commit failed")
    return list(results)


async def release(store: Store, actor: str, wake_ms: dict[str, int | None]) -> None:
    """Gives up games. Each keeps its wake-up time unless `wake_ms` has a new one."""
    await store.run(_RELEASE, actor, [(code, at or False) for code, at in wake_ms.items()])


async def expire(store: Store, actor: str, epoch: int, record: GameRecord) -> bool:
    listed = item_of(record), list(lists_of(record))
    return bool(await store.run(_EXPIRE, record.table.code, actor, epoch, record.seq, *listed))
