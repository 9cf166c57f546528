"""Caches the table commands that views list, since a move seldom changes them.

A list is computed from its cache key alone, so it cannot be out of date.
"""

from functools import lru_cache
from typing import Any

from clueless.table.permissions import TableFacts, allowed_commands, facts_of
from clueless.v1.stored_pb2 import GameRecord
from clueless.v1.table_pb2 import Table

# This leaves room for 15,000 live games. A table of four takes about 1 KB.
CACHED_TABLES = 20_000

_STRANGER = ""


class CommandLists:
    """Gives each viewer of one record their list of commands."""

    __slots__ = ("_lists", "_other_facts", "_table")

    def __init__(self, record: GameRecord) -> None:
        facts = facts_of(record)
        table = Table()
        table.CopyFrom(facts.table)
        # The deadline changes with most moves, and means nothing to a condition without the time.
        table.deadline_ms = 0
        self._table = table.SerializeToString()
        self._other_facts = facts[1:]
        self._lists = _lists_by_player(self._table, self._other_facts)

    def serialised_for(self, player_id: str) -> bytes:
        """Returns a player's `TableCommands`, serialised."""
        # All players whom the facts do not mention share one list, so spectators take no memory.
        if player_id not in self._lists and not self._mentions(player_id):
            player_id = _STRANGER
        if player_id not in self._lists:
            facts = TableFacts(Table.FromString(self._table), *self._other_facts)
            self._lists[player_id] = allowed_commands(facts, player_id).SerializeToString()
        return self._lists[player_id]

    def _mentions(self, player_id: str) -> bool:
        return player_id.encode() in self._table or any(
            player_id in fact for fact in self._other_facts if isinstance(fact, (tuple, str))
        )


@lru_cache(maxsize=CACHED_TABLES)
def _lists_by_player(table: bytes, other_facts: tuple[Any, ...]) -> dict[str, bytes]:
    """Returns the same dictionary for the same facts. Callers fill it as viewers ask."""
    return {}
