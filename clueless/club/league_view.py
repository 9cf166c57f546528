"""Decides what each viewer may see of a league. Its people have only their ids as yet."""

from clueless.club import league_permissions as permissions
from clueless.club.league_permissions import Viewer
from clueless.club.seating import players_at
from clueless.club.standings import SCORING, standings_of
from clueless.v1.league_pb2 import League, ListedLeague, Season
from clueless.v1.record_pb2 import Person
from clueless.v1.stored_club_pb2 import LeagueRecord


def view_of(league: LeagueRecord, season: Season, viewer: Viewer) -> League:
    permissions.require_known(league, viewer)
    view = League(
        id=league.id,
        name=league.name,
        organiser=Person(id=league.organiser),
        settings=league.settings,
        revision=league.revision,
        allowed=permissions.allowed_actions(league, viewer),
    )
    if not permissions.may_read(league, viewer.id):
        return view
    is_current = season.number == league.season.number
    view.members.extend(league.members)
    view.seasons.extend([*league.past_seasons, league.season.name])
    view.season.CopyFrom(season)
    # An organiser need not play, so has no line until they check in.
    playing = [m.person.id for m in league.members if m.present or m.person.id != league.organiser]
    view.standings.extend(standings_of(season, playing if is_current else ()))
    view.scoring = SCORING
    for table in permissions.open_tables(league):
        if viewer.id in players_at(table):
            view.my_game = table.code
    if viewer.id == league.organiser:
        view.invitation = league.invitation
        view.voidable.extend(table.code for table in permissions.voidable(league) if is_current)
    return view


def people_in(view: League) -> list[Person]:
    seats = (seat for each in view.season.rounds for table in each.tables for seat in table.seats)
    return [
        view.organiser,
        *(member.person for member in view.members),
        *(line.person for line in view.standings),
        *(seat.person for seat in seats),
    ]


def listed(league: LeagueRecord, player_id: str) -> ListedLeague:
    return ListedLeague(
        id=league.id,
        name=league.name,
        members=len(league.members),
        organising=league.organiser == player_id,
    )
