"""Decides what each viewer may see of a league. The caller gives its people their names."""

from clueless.club import league_permissions as permissions
from clueless.club.league_permissions import Viewer
from clueless.club.seating import players_at
from clueless.club.standings import SCORING, standings_of
from clueless.v1.league_pb2 import League, ListedLeague, Season
from clueless.v1.record_pb2 import Person
from clueless.v1.stored_club_pb2 import LeagueRecord


def contents_of(league: LeagueRecord, season: Season) -> League:
    """Returns what is the same for all who may read the league."""
    is_current = season.number == league.season.number
    # An organiser need not play, so has no line until they check in.
    playing = [m.person.id for m in league.members if m.present or m.person.id != league.organiser]
    return League(
        organiser=Person(id=league.organiser),
        members=league.members,
        seasons=[*league.past_seasons, league.season.name],
        season=season,
        standings=standings_of(season, playing if is_current else ()),
        scoring=SCORING,
    )


def view_of(league: LeagueRecord, contents: League, viewer: Viewer) -> League:
    permissions.require_known(league, viewer)
    view = League(
        id=league.id,
        name=league.name,
        organiser=contents.organiser,
        settings=league.settings,
        revision=league.revision,
        allowed=permissions.allowed_actions(league, viewer),
    )
    if not permissions.may_read(league, viewer.id):
        return view
    view.MergeFrom(contents)
    is_current = contents.season.number == league.season.number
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
