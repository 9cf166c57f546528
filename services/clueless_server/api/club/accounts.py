"""The calls that show, export or delete what is kept of the caller, or mute and block others."""

from dataclasses import dataclass

from clueless.refusal import Refused
from clueless.table import visibility
from clueless.v1 import account_pb2 as pb
from clueless.v1 import refusal_pb2 as why
from clueless.v1.record_pb2 import RELATION_BLOCKED, RELATION_MUTED, Person, Relation
from clueless.v1.stored_club_pb2 import PlayerRecord
from clueless_server.api.auth import Caller
from clueless_server.api.club.departures import Departures
from clueless_server.api.club.leagues import Leagues
from clueless_server.api.club.logins import Logins
from clueless_server.api.club.people import People
from clueless_server.api.club.records import Records
from clueless_server.api.limits import Limits
from clueless_server.api.players import describe_player, device_id
from clueless_server.store.club import ratings
from clueless_server.store.connection import Store
from clueless_server.store.games import listings
from clueless_server.store.players.cache import Identity
from clueless_server.store.players.records import is_account

MAX_RELATIONS = 200


@dataclass
class Accounts:
    store: Store
    limits: Limits
    people: People
    logins: Logins
    records: Records
    leagues: Leagues
    departures: Departures

    async def get_account(self, caller: Caller, _: pb.GetAccountRequest) -> pb.GetAccountResponse:
        return pb.GetAccountResponse(account=await self._describe(caller))

    async def _describe(self, caller: Caller) -> pb.Account:
        record = await self.people.read(caller.id)
        account = pb.Account(
            player=await describe_player(self.store, Identity.of(record)),
            muted=[Person(id=each) for each in record.muted],
            blocked=[Person(id=each) for each in record.blocked],
        )
        for device in record.devices:
            account.devices.add(
                id=device_id(device.secret),
                label=device.label,
                since_ms=device.since_ms,
                current=device.secret == caller.device,
            )
        await self.people.name_all([*account.muted, *account.blocked])
        return account

    async def export_data(self, caller: Caller, _: pb.ExportDataRequest) -> pb.ExportDataResponse:
        self.limits.exports.spend(caller.id)
        data = pb.ExportDataResponse(
            account=await self._describe(caller),
            profile=await self.records.profile_of(caller.id, caller),
            results=await self.records.all_results(caller.id),
            leagues=await self.leagues.listed_for(caller.id),
        )
        for name in (listings.unfinished_of(caller.id), listings.finished_of(caller.id)):
            async for record in listings.read_all(self.store, name):
                data.games.append(visibility.listed(record))
        return data

    async def delete_account(
        self, caller: Caller, request: pb.DeleteAccountRequest
    ) -> pb.DeleteAccountResponse:
        record = await self.people.read(caller.id)
        if is_account(record):
            await self.logins.require_password(caller, record, request.password)
        # The record goes last, so that the token still works for a retry if a step fails.
        await self.departures.leave_games(caller.id)
        await self.leagues.forget(record)
        if is_account(record):
            await ratings.set_status(self.store, caller.id, ratings.DELETED)
        await self.people.delete(record)
        return pb.DeleteAccountResponse()

    async def set_relation(
        self, caller: Caller, request: pb.SetRelationRequest
    ) -> pb.SetRelationResponse:
        if request.relation not in Relation.values():
            raise Refused(why.REASON_BAD_REQUEST, "A player can be muted, blocked or neither.")
        # Someone who has deleted their data can still be taken off a list.
        is_undoing = not request.relation and request.player in caller.muted
        other_id = request.player if is_undoing else (await self.people.find(request.player)).id
        if other_id == caller.id:
            raise Refused(why.REASON_BAD_REQUEST, "You cannot mute or block yourself.")

        def relate(record: PlayerRecord) -> None:
            lists = {RELATION_MUTED: record.muted, RELATION_BLOCKED: record.blocked}
            for relation, ids in lists.items():
                if other_id in ids:
                    ids.remove(other_id)
                if relation == request.relation:
                    ids.append(other_id)
            if len(record.muted) + len(record.blocked) > MAX_RELATIONS:
                message = f"You can mute or block at most {MAX_RELATIONS} players. Undo one first."
                raise Refused(why.REASON_LIMIT_REACHED, message)

        await self.people.change(caller.id, relate)
        return pb.SetRelationResponse(person=await self.people.person(other_id))
