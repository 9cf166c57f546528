"""Puts the club's services together."""

from typing import NamedTuple

from clueless.v1 import account_pb2, league_pb2, record_pb2
from clueless_server.api.club.accounts import Accounts
from clueless_server.api.club.departures import Departures
from clueless_server.api.club.league_changes import LeagueChanges
from clueless_server.api.club.league_games import LeagueGames
from clueless_server.api.club.league_views import LeagueViews
from clueless_server.api.club.leagues import Leagues
from clueless_server.api.club.logins import Logins
from clueless_server.api.club.moderation import Moderation
from clueless_server.api.club.people import People
from clueless_server.api.club.records import Records
from clueless_server.api.club.reports import Reports
from clueless_server.api.club.result_worker import ResultWorker
from clueless_server.api.club.service import ClubService, Handlers
from clueless_server.api.game_service import GameService
from clueless_server.store.club.leagues import LeagueStore


class Club(NamedTuple):
    services: list[ClubService]
    moderation: Moderation
    results: ResultWorker


def make_club(game: GameService) -> Club:
    store, limits, lobbies = game.store, game.limits, game.lobbies
    people, stored = People(store, game.players), LeagueStore(store)
    games = LeagueGames(stored, game.router, lobbies, people)
    changes, views = LeagueChanges(stored), LeagueViews(stored, people)
    leagues = Leagues(store, stored, games, changes, views, lobbies, people, limits, game.quota)
    records = Records(store, limits, people, lobbies.offered_edition)
    logins = Logins(store, people, limits)
    departures = Departures(store, game.router, lobbies.rematches)
    accounts = Accounts(store, limits, people, logins, records, leagues, departures)
    account_calls: Handlers = {
        "GetAccount": accounts.get_account,
        "Register": logins.register,
        "LogIn": logins.log_in,
        "Recover": logins.recover,
        "ChangePassword": logins.change_password,
        "MakeDeviceCode": logins.make_device_code,
        "UseDeviceCode": logins.use_device_code,
        "SignOut": logins.sign_out,
        "ExportData": accounts.export_data,
        "DeleteAccount": accounts.delete_account,
        "SetRelation": accounts.set_relation,
        "Report": Reports(store, game.auth, limits, people).report,
    }
    record_calls: Handlers = {
        "GetLeaderboard": records.get_leaderboard,
        "GetProfile": records.get_profile,
        "GetHistory": records.get_history,
    }
    league_calls: Handlers = {
        "CreateLeague": leagues.create_league,
        "ListLeagues": leagues.list_leagues,
        "GetLeague": leagues.get_league,
        "ChangeLeague": leagues.change_league,
        "GetLeagueReplay": leagues.get_league_replay,
        "ExportStandings": leagues.export_standings,
    }
    services = [
        ClubService(descriptor, game.auth, game.quota, calls)
        for descriptor, calls in (
            (account_pb2.DESCRIPTOR.services_by_name["AccountService"], account_calls),
            (record_pb2.DESCRIPTOR.services_by_name["RecordService"], record_calls),
            (league_pb2.DESCRIPTOR.services_by_name["LeagueService"], league_calls),
        )
    ]
    results = ResultWorker(store, stored, game.queries)
    return Club(services, Moderation(store, people, departures), results)
