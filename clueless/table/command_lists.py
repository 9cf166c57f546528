"""Caches the table commands that views list, since a move seldom changes them.

A list is computed from its cache key alone, so it cannot be out of date.
"""

from functools import lru_cache
from typing import Any

from clueless.table.allowed import allowed_commands
from clueless.table.permissions import TableFacts, facts_of
from clueless.v1.stored_pb2 import GameRecord
from clueless.v1.table_pb2 import Table

# A watched game keeps its own lists, so this serves those who poll. A table takes about 1 KB.
CACHED_TABLES = 2000

_STRANGER = ""

# This is a serialised table, and the rest of its facts.
ListKey = tuple[bytes, tuple[Any, ...]]


def list_key(record: GameRecord) -> ListKey:
    facts = facts_of(record)
    table = facts.table
    if table.deadline_ms:
        # The deadline changes with most moves, and means nothing to a condition without the time.
        table = Table()
        table.CopyFrom(facts.table)
        table.deadline_ms = 0
    return table.SerializeToString(), facts[1:]


class CommandLists:
    """Gives each viewer of one table their list of commands."""

    __slots__ = ("_lists", "_other_facts", "_table")

    def __init__(self, key: ListKey) -> None:
        self._table, self._other_facts = key
        self._lists = _lists_by_player(key)

    def viewer(self, player_id: str) -> str:
        """All players whom the facts do not mention count as one, so spectators take no memory."""
        return player_id if player_id in self._lists or self._mentions(player_id) else _STRANGER

    def serialised_for(self, player_id: str) -> bytes:
        """Returns a player's `TableCommands`, serialised."""
        viewer = self.viewer(player_id)
        if viewer not in self._lists:
            facts = TableFacts(Table.FromString(self._table), *self._other_facts)
            self._lists[viewer] = allowed_commands(facts, viewer).SerializeToString()
        return self._lists[viewer]

    def _mentions(self, player_id: str) -> bool:
        return player_id.encode() in self._table or any(
            player_id in fact for fact in self._other_facts if isinstance(fact, (tuple, str))
        )


@lru_cache(maxsize=CACHED_TABLES)
def _lists_by_player(key: ListKey) -> dict[str, bytes]:
    """Returns the same dictionary for the same facts. Callers fill it as viewers ask."""
    return {}
