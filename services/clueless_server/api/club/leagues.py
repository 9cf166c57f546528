"""The calls of LeagueService."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256

from clueless.club import league as rules
from clueless.club import league_permissions as permissions
from clueless.club import league_view, replays
from clueless.club.league_permissions import Viewer
from clueless.club.standings import as_csv
from clueless.refusal import Refused
from clueless.table.codes import as_stored, read_code
from clueless.v1 import league_pb2 as pb
from clueless.v1 import refusal_pb2 as why
from clueless.v1.record_pb2 import Person
from clueless.v1.stored_club_pb2 import LeagueRecord, PlayerRecord
from clueless.v1.stored_pb2 import Command
from clueless_server.api.auth import Caller
from clueless_server.api.club.league_changes import LeagueChanges
from clueless_server.api.club.league_games import LeagueGames
from clueless_server.api.club.league_views import LeagueViews
from clueless_server.api.club.people import People
from clueless_server.api.limits import Limits
from clueless_server.api.lobbies import Lobbies
from clueless_server.api.requests import read_request_id
from clueless_server.api.storage_quota import StorageQuota
from clueless_server.store.club.leagues import ID_LENGTH, LeagueStore
from clueless_server.store.connection import Store
from clueless_server.store.players.records import is_account, read_players

MAX_LEAGUES_A_PLAYER = 50

_SEATING = (pb.LEAGUE_ACTION_SEAT_ROUND, pb.LEAGUE_ACTION_SEAT_LATECOMERS)


@dataclass
class Leagues:
    store: Store
    leagues: LeagueStore
    games: LeagueGames
    changes: LeagueChanges
    views: LeagueViews
    lobbies: Lobbies
    people: People
    limits: Limits
    quota: StorageQuota

    async def create_league(
        self, caller: Caller, request: pb.CreateLeagueRequest
    ) -> pb.CreateLeagueResponse:
        self.limits.new_games.spend(caller.id)
        # A retry makes the same id, and so finds the league that it made.
        source = f"{caller.id} {read_request_id(request.request_id)}"
        league_id = sha256(source.encode()).hexdigest()[:ID_LENGTH]
        viewer, book = await self._viewer(caller), await self.lobbies.book_of(request.settings.game)
        league = rules.found(league_id, viewer, request, book)
        await self._add_to_list(caller.id, league_id)
        await self.leagues.create(league)
        return pb.CreateLeagueResponse(
            league=await self.views.read(await self._read(league_id), viewer)
        )

    async def list_leagues(
        self, caller: Caller, _: pb.ListLeaguesRequest
    ) -> pb.ListLeaguesResponse:
        return pb.ListLeaguesResponse(leagues=await self.listed_for(caller.id))

    async def listed_for(self, player_id: str) -> list[pb.ListedLeague]:
        joined = await self._joined_by(await self.people.read(player_id))
        return [league_view.listed(league, player_id) for league in joined]

    async def get_league(
        self, caller: Caller, request: pb.GetLeagueRequest
    ) -> pb.GetLeagueResponse:
        viewer = await self._viewer(caller, request.invitation)
        league = await self._read(request.league)
        permissions.require_known(league, viewer)
        league = await self._with_games(league)
        if league.revision == request.after_revision:
            await self.changes.wait(league.id, league.revision)
            league = await self._read(league.id)
        read = self.views.follow if request.after_revision else self.views.read
        return pb.GetLeagueResponse(league=await read(league, viewer, request.season))

    async def change_league(
        self, caller: Caller, request: pb.ChangeLeagueRequest
    ) -> pb.ChangeLeagueResponse:
        self.limits.league_changes.spend(caller.id)
        request.request_id = read_request_id(request.request_id)
        viewer = await self._viewer(caller, request.invitation)
        seated = 0

        async def change(league: LeagueRecord) -> None:
            nonlocal seated
            tables = len(permissions.open_tables(league))
            await self._apply(league, viewer, request)
            seated = len(permissions.open_tables(league)) - tables

        league = await self.leagues.change((await self._read(request.league)).id, change)
        self.quota.charge_games(caller.address, max(seated, 0))
        if not league.organiser or not permissions.may_read(league, viewer.id):
            return pb.ChangeLeagueResponse()
        league = await self._with_games(league)
        if viewer.id == league.organiser:
            await self._tell_games(league, request)
        return pb.ChangeLeagueResponse(league=await self.views.read(league, viewer))

    async def _apply(
        self, league: LeagueRecord, viewer: Viewer, request: pb.ChangeLeagueRequest
    ) -> None:
        if rules.is_repeat(league, viewer, request):
            return
        action, book = request.action, None
        # Nobody may cause the work below without the right to the action.
        permissions.require(league, viewer, action)
        if action == pb.LEAGUE_ACTION_JOIN:
            await self._add_to_list(viewer.id, league.id)
        elif action == pb.LEAGUE_ACTION_CHANGE_SETTINGS:
            book = await self.lobbies.book_of(request.settings.game)
        elif action in _SEATING:
            self.lobbies.require_capacity(viewer.id)
            book = await self.lobbies.book_of(league.settings.game)
        is_organising = action >= pb.LEAGUE_ACTION_SEAT_ROUND
        players = await self._members_of(league) if is_organising else {}
        # Seating a large league late in its season takes half a second.
        around = rules.Surroundings(players, book)
        await asyncio.to_thread(rules.apply, league, viewer, request, around)

    async def _tell_games(self, league: LeagueRecord, request: pb.ChangeLeagueRequest) -> None:
        """A retry does this again, in case the first try ended after the league was saved."""
        if request.action == pb.LEAGUE_ACTION_START_TABLES:
            codes = [table.code for table in permissions.open_tables(league)]
            await self.games.tell(codes, Command(fill_and_start=Command.Plain()))
        elif request.action == pb.LEAGUE_ACTION_VOID_GAME:
            # The code is checked again, since a repeated request id may come with any other.
            void = (t.code for t in permissions.tables_of(league) if t.state == pb.TABLE_STATE_VOID)
            await self.games.tell(
                {*void} & {as_stored(request.code)}, Command(void=Command.Plain())
            )

    async def get_league_replay(
        self, caller: Caller, request: pb.GetLeagueReplayRequest
    ) -> pb.GetLeagueReplayResponse:
        self.limits.histories.spend(caller.id)
        league = await self._readable(request.league, caller)
        replay = await self.leagues.read_replay(league.id, read_code(request.code))
        if replay is None:
            raise Refused(why.REASON_NO_SUCH_GAME, "This league has no replay with that code.")
        people = [Person(id=each) for each in {m.player_id for m in replays.people_in(replay)}]
        await self.people.name_all(people)
        replays.name_people(replay, people)
        return pb.GetLeagueReplayResponse(replay=replay)

    async def export_standings(
        self, caller: Caller, request: pb.ExportStandingsRequest
    ) -> pb.ExportStandingsResponse:
        league = await self._readable(request.league, caller)
        view = await self.views.read(league, await self._viewer(caller), request.season)
        return pb.ExportStandingsResponse(csv=as_csv(view.standings))

    async def forget(self, player: PlayerRecord) -> None:
        async def change(league: LeagueRecord) -> None:
            rules.forget(league, player.id, await self._members_of(league))

        for league in await self._joined_by(player):
            await self.leagues.change(league.id, change)

    async def _read(self, league_id: str) -> LeagueRecord:
        return await self.leagues.read(league_id.strip().lower())

    async def _readable(self, league_id: str, caller: Caller) -> LeagueRecord:
        league = await self._read(league_id)
        if not permissions.may_read(league, caller.id):
            raise permissions.no_such_league()
        return league

    async def _with_games(self, league: LeagueRecord) -> LeagueRecord:
        """A league can still be read while a game cannot be opened. The next call tries again."""
        with suppress(Refused):
            return await self.games.open_missing(league)
        return league

    async def _viewer(self, caller: Caller, invitation: str = "") -> Viewer:
        # This gateway may not have heard yet that the caller has registered through another.
        account = caller.account or is_account(await self.people.read(caller.id))
        return Viewer(caller.id, account, as_stored(invitation))

    async def _members_of(self, league: LeagueRecord) -> dict[str, PlayerRecord]:
        return await read_players(self.store, (each.person.id for each in league.members))

    async def _joined_by(self, player: PlayerRecord) -> list[LeagueRecord]:
        listed = await self.leagues.read_all(player.leagues)
        return [league for league in listed if permissions.member_of(league, player.id)]

    async def _add_to_list(self, player_id: str, league_id: str) -> None:
        """This comes before joining, so that no crash can hide a league from its member."""
        player, left = await self.people.read(player_id), set[str]()
        if league_id in player.leagues:
            return
        if len(player.leagues) >= MAX_LEAGUES_A_PLAYER:
            left = set(player.leagues) - {league.id for league in await self._joined_by(player)}

        def add(record: PlayerRecord) -> None:
            kept = [each for each in record.leagues if each not in left and each != league_id]
            if len(kept) >= MAX_LEAGUES_A_PLAYER:
                message = f"You can be in at most {MAX_LEAGUES_A_PLAYER} leagues. Leave one first."
                raise Refused(why.REASON_LIMIT_REACHED, message)
            record.leagues[:] = [*kept, league_id]

        await self.people.change(player_id, add)
