"""Ratings and leaderboards. All are in one partition, so a game changes its players' together."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from clueless.club import ratings
from clueless.v1.record_pb2 import GameResult
from clueless.v1.stored_club_pb2 import RatingStep, Skill
from clueless_server.store import keys
from clueless_server.store.connection import Store
from clueless_server.store.games.listings import item_at
from clueless_server.store.topology.node import checked
from clueless_server.store.transactions.transaction import Transaction, attempts

BANNED, DELETED = b"banned", b"deleted"
# A deleted player's strength is kept for their opponents, until their last games must have ended.
_DELETED_MS = 30 * 86_400_000


class Ranked(NamedTuple):
    skill: Skill
    # This is 0 for someone who is not on the leaderboard.
    rank: int


def board_scores(fields: dict[bytes, bytes]) -> dict[str, float]:
    """Returns a player's score on each edition's leaderboard, given the fields of their ratings."""
    return {
        name.removeprefix(b"skill:").decode(): ratings.exact_value(Skill.FromString(data))
        for name, data in fields.items()
        if name.startswith(b"skill:") and not fields.get(b"status")
    }


async def count_result(store: Store, result: GameResult) -> None:
    """Changes each player's rating, unless this game already has."""
    ids = [placing.person.id for placing in result.placings]
    fields = "status", "editions", f"skill:{result.edition}", _receipt(result)
    async for _ in attempts():
        stored = dict(zip(ids, await _read(store, ids, *fields), strict=True))
        before = {each: Skill.FromString(stored[each][2]) for each in ids if stored[each][2]}
        transaction = Transaction(store, keys.CLUB)
        for player_id, skill in ratings.rate(result, before).items():
            key, (status, editions, _, counted) = keys.RATINGS + player_id, stored[player_id]
            for field, value in zip(fields, stored[player_id], strict=True):
                transaction.expect(key, field, value)
            if counted or status == DELETED:
                continue
            step = RatingStep(
                before=ratings.value_of(before.get(player_id) or ratings.new_skill()),
                after=ratings.value_of(skill),
            )
            played = " ".join(sorted({*_split(editions), result.edition})).encode()
            written = played, skill.SerializeToString(), step.SerializeToString()
            for field, new in zip(fields[1:], written, strict=True):
                transaction.write("HSET", key, field, new)
            if not status:
                board = keys.LEADERBOARD + result.edition
                transaction.write("ZADD", board, ratings.exact_value(skill), player_id)
        if await transaction.commit(when_full=True):
            return


async def set_status(store: Store, player_id: str, status: bytes) -> None:
    """BANNED and DELETED take a player off the leaderboards, and an empty status puts them back."""
    key = keys.RATINGS + player_id
    async for _ in attempts():
        [[editions]] = await _read(store, [player_id], "editions")
        transaction = Transaction(store, keys.CLUB)
        transaction.expect(key, "editions", editions)
        for edition in _split(editions):
            [[data]] = await _read(store, [player_id], f"skill:{edition}")
            transaction.expect(key, f"skill:{edition}", data)
            if status:
                transaction.write("ZREM", keys.LEADERBOARD + edition, player_id)
            else:
                score = ratings.exact_value(Skill.FromString(data))
                transaction.write("ZADD", keys.LEADERBOARD + edition, score, player_id)
        transaction.write("HSET", key, "status", status)
        if status == DELETED:
            transaction.write("PEXPIRE", key, _DELETED_MS)
        if await transaction.commit(when_full=True):
            return


async def read_editions(store: Store, player_id: str) -> list[str]:
    [[editions]] = await _read(store, [player_id], "editions")
    return _split(editions)


async def read_rating(store: Store, player_id: str, edition: str) -> Ranked | None:
    [[data]] = await _read(store, [player_id], f"skill:{edition}")
    if not data:
        return None
    above = await store.command(keys.CLUB, "ZREVRANK", keys.LEADERBOARD + edition, player_id)
    return Ranked(Skill.FromString(data), 0 if above is None else above + 1)


async def read_steps(
    store: Store, player_id: str, results: Sequence[GameResult]
) -> list[RatingStep | None]:
    """Returns what each game did to the player's rating, if it has been counted."""
    if not any(result.rated for result in results):
        return [None] * len(results)
    [steps] = await _read(store, [player_id], *map(_receipt, results))
    return [RatingStep.FromString(data) if data else None for data in steps]


async def read_leaders(
    store: Store, edition: str, start: int, most: int
) -> tuple[dict[str, Ranked], int]:
    """Returns a page of the leaderboard by player id, and how many players it has in all."""
    club, board = store.partition_of(keys.CLUB), keys.LEADERBOARD + edition
    page = club.command("ZRANGE", board, start, start + most - 1, "REV")
    members, count = map(checked, await store.send_all([page, club.command("ZCARD", board)]))
    ids = [member.decode() for member in members]
    skills = zip(ids, await _read(store, ids, f"skill:{edition}"), strict=True)
    return {
        player_id: Ranked(Skill.FromString(data), rank)
        for rank, (player_id, [data]) in enumerate(skills, start + 1)
        if data
    }, count


async def _read(store: Store, player_ids: Iterable[str], *fields: str) -> list[list[bytes]]:
    club = store.partition_of(keys.CLUB)
    calls = [club.command("HMGET", keys.RATINGS + each, *fields) for each in player_ids]
    return [[value or b"" for value in checked(reply)] for reply in await store.send_all(calls)]


def _receipt(result: GameResult) -> str:
    return f"game:{item_at(result.created_ms, result.code)}"


def _split(editions: bytes) -> list[str]:
    return editions.decode().split()
