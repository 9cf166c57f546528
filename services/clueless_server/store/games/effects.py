"""What a change to a game means beyond its own keys: lists, results and its reservation."""

from collections.abc import Iterator
from typing import NamedTuple

from clueless.table.results import is_for_the_club, results_of, summary_of
from clueless.v1.stored_club_pb2 import PendingResult
from clueless.v1.stored_pb2 import GameRecord
from clueless.v1.table_pb2 import STAGE_FINISHED
from clueless_server.store.games.listings import (
    finished_of,
    item_of,
    lists_of,
    player_of,
    unfinished_of,
)
from clueless_server.store.outbox import messages
from clueless_server.store.outbox.messages import Message


class Effects(NamedTuple):
    item: str
    # These lists are in the game's own partition.
    added: list[str]
    removed: list[str]
    # Someone's own lists have changed, as they do when they come or go.
    roster_changed: bool
    messages: list[Message]


def of_change(before: GameRecord, after: GameRecord, reservation: str) -> Effects:
    effects = _relisting(item_of(after), after.seq, lists_of(before), lists_of(after))
    if reservation and not before.seq:
        effects.messages.append(messages.keep_reservation(reservation, after.table.code))
    if before.table.stage != after.table.stage:
        effects.messages.extend(_results(after, effects.item))
    return effects


def _results(record: GameRecord, item: str) -> Iterator[Message]:
    if record.table.stage == STAGE_FINISHED:
        row = summary_of(record)
        for player_id, won in results_of(record).items():
            yield messages.result(player_id, item, row, won=won)
    if is_for_the_club(record):
        pending = PendingResult(result=summary_of(record), place=record.arrangement.place)
        yield messages.pending_result(pending.SerializeToString())


def of_expiry(record: GameRecord, reservation: str) -> Effects:
    effects = _relisting(item_of(record), record.seq + 1, lists_of(record), set())
    if reservation:
        effects.messages.append(messages.drop_reservation(reservation, record.table.code))
    return effects


def _relisting(item: str, version: int, was: set[str], now: set[str]) -> Effects:
    players = sorted({player_of(name) for name in was ^ now} - {""})
    own_lists = [{unfinished_of(player_id), finished_of(player_id)} for player_id in players]
    return Effects(
        item,
        [name for name in now - was if not player_of(name)],
        [name for name in was - now if not player_of(name)],
        bool(players),
        [
            messages.relist(player_id, item, version, own & now, own - now)
            for player_id, own in zip(players, own_lists, strict=True)
        ],
    )
