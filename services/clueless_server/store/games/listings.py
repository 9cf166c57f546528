"""The lists that a game appears in. A page costs the same however many games are stored."""

import re
from collections.abc import AsyncIterator
from contextlib import suppress
from itertools import chain
from typing import Any

from redis.exceptions import RedisError

from clueless.refusal import Refused
from clueless.table.absences import is_deserted, seats_kept_for
from clueless.table.members import people
from clueless.table.seating import has_room
from clueless.v1.refusal_pb2 import REASON_BAD_REQUEST
from clueless.v1.stored_pb2 import GameRecord
from clueless.v1.table_pb2 import STAGE_FINISHED, STAGE_LOBBY, STAGE_PLAYING
from clueless_server.store import keys
from clueless_server.store.connection import Store
from clueless_server.store.errors import is_wrong_type
from clueless_server.store.games.records import parse_record

OPEN = "open"
RUNNING = "running"

_ITEM = re.compile(r"[0-9]{13}:[A-Z0-9]+")


def unfinished_of(player_id: str) -> str:
    return f"unfinished:{player_id}"


def finished_of(player_id: str) -> str:
    return f"finished:{player_id}"


def player_of(name: str) -> str:
    """Whose list it is, or "" if it is not a player's."""
    kind, _, player_id = name.partition(":")
    return player_id if kind in ("unfinished", "finished") else ""


def attended_through(gateway: str) -> str:
    return f"gateway:{gateway}"


def item_of(record: GameRecord) -> str:
    return item_at(record.table.created_ms, record.table.code)


def item_at(created_ms: int, code: str) -> str:
    """How a game appears in a list. Items sort by when their games were created."""
    return f"{created_ms:013d}:{code}"


def code_in(item: str) -> str:
    return item.partition(":")[2]


def lists_of(record: GameRecord) -> set[str]:
    table = record.table
    lists = {attended_through(attendance.gateway) for attendance in record.attendance}
    if table.stage in (STAGE_LOBBY, STAGE_PLAYING):
        lists.update(unfinished_of(member.player_id) for member in people(table))
    elif table.stage == STAGE_FINISHED:
        lists.update(finished_of(member.player_id) for member in people(table))
    if not table.settings.private:
        if table.stage == STAGE_PLAYING and not table.settings.no_spectators:
            lists.add(RUNNING)
        elif table.stage == STAGE_LOBBY and _wants_players(record):
            lists.add(OPEN)
    return lists


def _wants_players(record: GameRecord) -> bool:
    table = record.table
    return (
        bool(table.host) and has_room(table) and not (seats_kept_for(record) or is_deserted(record))
    )


async def read_items(store: Store, name: str, most: int, after: str = "") -> list[str]:
    """A list's items, newest first, from the one after `after`."""
    if after and not _ITEM.fullmatch(after):
        raise Refused(REASON_BAD_REQUEST, "That page token did not come from this server.")
    start = f"({after}" if after else "+"
    player_id = player_of(name)
    calls = [
        partition.command("ZREVRANGEBYLEX", keys.LIST + name, start, "-", "LIMIT", 0, most)
        for partition in ([store.partition_of(player_id)] if player_id else store.partitions)
    ]
    parts = _answered(name, await store.send_all(calls))
    items = sorted(chain.from_iterable(part for part in parts if part), reverse=True)
    return [item.decode() for item in items[:most]]


def _answered(name: str, replies: list[Any]) -> list[Any]:
    """None stands for a failure. Only a public list may do without a primary that is away."""
    failures = [r for r in replies if isinstance(r, RedisError) and not is_wrong_type(r)]
    if failures and (name not in (OPEN, RUNNING) or len(failures) == len(replies)):
        raise failures[0]
    return [None if isinstance(reply, RedisError) else reply for reply in replies]


async def own_codes(store: Store, player_id: str) -> set[str]:
    """The player's newest games, finished or not."""
    names = unfinished_of(player_id), finished_of(player_id)
    return {code_in(item) for name in names for item in await read_items(store, name, 100)}


async def read_page(store: Store, name: str, size: int, after: str) -> tuple[list[GameRecord], str]:
    """A page of games, and the token of the next. Games that cannot be read are left out."""
    items = await read_items(store, name, size + 1, after)
    codes = [code_in(item) for item in items[:size]]
    calls = [
        store.partition_of(code).command("HMGET", keys.GAME + code, "version", "record")
        for code in codes
    ]
    records = []
    for code, fields in zip(codes, _answered(name, await store.send_all(calls)), strict=True):
        if fields:
            with suppress(Refused):
                records.append(parse_record(code, *fields))
    # A game may have left the list since its item was read, as by turning private.
    records = [record for record in records if name in lists_of(record)]
    return records, items[size - 1] if len(items) > size else ""


async def read_all(store: Store, name: str) -> AsyncIterator[GameRecord]:
    after = ""
    while True:
        records, after = await read_page(store, name, 100, after)
        for record in records:
            yield record
        if not after:
            return


async def remove_item(store: Store, name: str, item: str) -> None:
    await store.command(player_of(name) or code_in(item), "ZREM", keys.LIST + name, item)
