"""Finds players, changes their records, and gives stored ids their names."""

import asyncio
from collections.abc import Callable, Iterable

from clueless.refusal import Refused
from clueless.table.names import marked_as_guest, require_unmarked, shapes
from clueless.table.text import read_name
from clueless.v1.record_pb2 import Person
from clueless.v1.refusal_pb2 import REASON_BAD_REQUEST, REASON_UNAVAILABLE
from clueless.v1.stored_club_pb2 import PlayerRecord
from clueless_server.store.connection import Store
from clueless_server.store.players import names, records
from clueless_server.store.players.cache import PlayerCache

FORMER_PLAYER = "A former player"


class People:
    def __init__(self, store: Store, cache: PlayerCache) -> None:
        self._store = store
        self._cache = cache

    async def read(self, player_id: str) -> PlayerRecord:
        record = await records.read_player(self._store, player_id)
        if record is None:
            raise records.no_such_player()
        return record

    async def find(self, id_or_name: str) -> PlayerRecord:
        text = read_name(id_or_name)
        record = (
            await records.read_player(self._store, text) if records.ID.fullmatch(text) else None
        )
        record = record or await names.find_account(self._store, text)
        if record is None:
            raise records.no_such_player()
        return record

    async def change(
        self, player_id: str, change: Callable[[PlayerRecord], None], *, when_full: bool = False
    ) -> PlayerRecord:
        try:
            return await records.change_player(self._store, player_id, change, when_full=when_full)
        finally:
            self._cache.evict([player_id])

    async def change_and_claim(
        self, player_id: str, name: str, change: Callable[[PlayerRecord], None]
    ) -> PlayerRecord:
        """Makes a change after which the player is an account with this name."""
        require_unmarked(name)
        # An operator who banned that name would ban the player whose id it is.
        if records.ID.fullmatch(name) or shapes(name) & shapes(FORMER_PLAYER):
            raise Refused(REASON_BAD_REQUEST, "That name is reserved. Choose another.")
        former = ""

        def rename(record: PlayerRecord) -> None:
            nonlocal former
            change(record)
            former, record.name = record.name, name

        try:
            # The record must take the name while the claim still holds by itself.
            async with asyncio.timeout(names.CLAIM_MS / 3000):
                await names.claim(self._store, name, player_id)
                record = await self.change(player_id, rename)
        except TimeoutError:
            raise Refused(REASON_UNAVAILABLE, "That took too long. Try again.") from None
        except Refused:
            current = await self.read(player_id)
            kept = current.name if records.is_account(current) else ""
            await names.release(self._store, name, player_id, keeping=kept)
            raise
        await names.release(self._store, former, player_id, keeping=name)
        return record

    async def delete(self, record: PlayerRecord) -> None:
        await records.delete_player(self._store, record.id)
        self._cache.evict([record.id])
        await names.release(self._store, record.name, record.id)

    async def person(self, player_id: str) -> Person:
        await self.name_all([person := Person(id=player_id)])
        return person

    async def name_all(self, people: Iterable[Person]) -> None:
        """Fills in people who have only their ids."""
        people = list(people)
        found = await records.read_players(self._store, (person.id for person in people))
        guests = {each.name for each in found.values() if not records.is_account(each)}
        claimed = await names.claimed(self._store, guests)
        for person in people:
            record = found.get(person.id)
            person.account = record is not None and records.is_account(record)
            person.name = record.name if record else FORMER_PLAYER
            if person.name in claimed and not person.account:
                person.name = marked_as_guest(person.name)
