"""Changes a league: what its members and its organiser ask for, and its games' results."""

from collections.abc import Mapping
from typing import NamedTuple

from clueless.club import league_permissions as permissions
from clueless.club import seating
from clueless.club.league_permissions import Viewer, member_of
from clueless.club.league_settings import largest_table, read_league_settings, read_title
from clueless.club.standings import standings_of
from clueless.refusal import Refused
from clueless.rules import Rulebook
from clueless.rules.chance import Chance
from clueless.table.codes import new_code, read_code
from clueless.v1 import league_pb2 as pb
from clueless.v1 import refusal_pb2 as reasons
from clueless.v1.league_pb2 import ChangeLeagueRequest, LeagueMember, LeagueTable, Season
from clueless.v1.record_pb2 import FINISH_ABSENT, Person, Placing
from clueless.v1.stored_club_pb2 import LeagueRecord, PendingResult, PlayerRecord
from clueless.v1.stored_pb2 import TablePlace

INVITATION_LENGTH = 16
REQUESTS_KEPT = 256


class Surroundings(NamedTuple):
    """Holds what an action may need to know beyond the league."""

    # These are the members' records, by id. One who has expired has none.
    players: Mapping[str, PlayerRecord]
    # This is the league's edition, or the one that a change of settings chooses.
    book: Rulebook | None


def found(
    league_id: str, organiser: Viewer, request: pb.CreateLeagueRequest, book: Rulebook
) -> LeagueRecord:
    if not organiser.account:
        message = "An organiser needs an account. Claim your name with a password first."
        raise Refused(reasons.REASON_NEEDS_ACCOUNT, message)
    return LeagueRecord(
        id=league_id,
        name=read_title(request.name),
        organiser=organiser.id,
        invitation=new_code(INVITATION_LENGTH),
        settings=read_league_settings(book, request.settings),
        members=[LeagueMember(person=Person(id=organiser.id))],
        season=Season(number=1, name="Season 1"),
    )


def apply(
    league: LeagueRecord, viewer: Viewer, request: ChangeLeagueRequest, around: Surroundings
) -> None:
    """Changes the league in place, or raises Refused. A repeated request changes nothing.

    A league that is left without an organiser is to be deleted.
    """
    if is_repeat(league, viewer, request):
        return
    permissions.require(league, viewer, request.action)
    match request.action:
        case pb.LEAGUE_ACTION_JOIN if not member_of(league, viewer.id):
            league.members.add(person=Person(id=viewer.id))
        case pb.LEAGUE_ACTION_CHECK_IN | pb.LEAGUE_ACTION_CHECK_OUT:
            _target(league, viewer.id).present = request.action == pb.LEAGUE_ACTION_CHECK_IN
        case pb.LEAGUE_ACTION_MARK_PRESENT | pb.LEAGUE_ACTION_MARK_ABSENT:
            present = request.action == pb.LEAGUE_ACTION_MARK_PRESENT
            _target(league, request.player_id).present = present
        case pb.LEAGUE_ACTION_LEAVE:
            league.members.remove(_target(league, viewer.id))
        case pb.LEAGUE_ACTION_REMOVE_MEMBER:
            _remove(league, request.player_id)
        case pb.LEAGUE_ACTION_SEAT_ROUND:
            tables = _seat(league, permissions.present(league), around)
            league.season.rounds.add(tables=tables)
        case pb.LEAGUE_ACTION_SEAT_LATECOMERS:
            tables = _seat(league, permissions.latecomers(league), around)
            league.season.rounds[-1].tables.extend(tables)
        case pb.LEAGUE_ACTION_VOID_GAME:
            _void(league, read_code(request.code))
        case pb.LEAGUE_ACTION_NEW_SEASON:
            _begin_season(league, request.name)
        case pb.LEAGUE_ACTION_NEW_INVITATION:
            league.invitation = new_code(INVITATION_LENGTH)
            del league.removed[:]
        case pb.LEAGUE_ACTION_CHANGE_SETTINGS:
            _change_settings(league, request, around)
        case pb.LEAGUE_ACTION_HAND_OVER:
            if not _may_organise(_target(league, request.player_id), around.players):
                message = "An organiser needs an account that is in use."
                raise Refused(reasons.REASON_NEEDS_ACCOUNT, message)
            league.organiser = request.player_id
        case pb.LEAGUE_ACTION_DELETE:
            league.organiser = ""
    league.requests.append(_receipt(viewer, request))
    del league.requests[:-REQUESTS_KEPT]


def is_repeat(league: LeagueRecord, viewer: Viewer, request: ChangeLeagueRequest) -> bool:
    return bool(request.request_id) and _receipt(viewer, request) in league.requests


def _receipt(viewer: Viewer, request: ChangeLeagueRequest) -> str:
    return f"{viewer.id}:{request.request_id}"


def _target(league: LeagueRecord, player_id: str) -> LeagueMember:
    member = member_of(league, player_id)
    if member is None:
        raise Refused(reasons.REASON_NO_SUCH_PLAYER, "That player is not in this league.")
    return member


def _has_account(member: LeagueMember, players: Mapping[str, PlayerRecord]) -> bool:
    return member.person.id in players and bool(players[member.person.id].password)


def _may_organise(member: LeagueMember, players: Mapping[str, PlayerRecord]) -> bool:
    return _has_account(member, players) and not players[member.person.id].HasField("ban")


def _remove(league: LeagueRecord, player_id: str) -> None:
    if player_id == league.organiser:
        raise Refused(reasons.REASON_NOT_ALLOWED, "The organiser cannot be removed.")
    league.members.remove(_target(league, player_id))
    league.removed.append(player_id)
    del league.removed[: -permissions.MAX_MEMBERS]


def _seat(league: LeagueRecord, wanted: list[str], around: Surroundings) -> list[LeagueTable]:
    assert around.book
    players, season = around.players, league.season
    able = [each for each in wanted if each in players and not players[each].HasField("ban")]
    permissions.require_a_table(len(able), "can play")
    # Chance orders those who are level, as everyone is in the first round.
    chance = Chance(league.invitation.encode(), f"seating {league.revision}")
    standings = standings_of(season, chance.shuffled(able))
    ranked = [line.person.id for line in standings if line.person.id in able]
    blocked = {each: set(players[each].blocked) for each in able}
    preferred, most = league.settings.table_size, largest_table(around.book)
    return [
        LeagueTable(state=pb.TABLE_STATE_OPEN, seats=[Placing(person=Person(id=p)) for p in table])
        for table in seating.seat_round(ranked, preferred, most, season, blocked)
    ]


def _void(league: LeagueRecord, code: str) -> None:
    tables = [table for table in permissions.voidable(league) if table.code == code]
    if not tables:
        raise Refused(reasons.REASON_NO_SUCH_GAME, "This season has no such game that counts.")
    tables[-1].state = pb.TABLE_STATE_VOID


def _begin_season(league: LeagueRecord, name: str) -> None:
    number = league.season.number + 1
    title = read_title(name) if name else f"Season {number}"
    league.past_seasons.append(league.season.name)
    league.season.CopyFrom(Season(number=number, name=title))
    for member in league.members:
        member.present = False


def _change_settings(
    league: LeagueRecord, request: ChangeLeagueRequest, around: Surroundings
) -> None:
    assert around.book
    settings = read_league_settings(around.book, request.settings)
    if settings.game.rated and not all(_has_account(m, around.players) for m in league.members):
        message = "A league can be rated only if every member has an account."
        raise Refused(reasons.REASON_NEEDS_ACCOUNT, message)
    if settings.public and not league.settings.public and _has_played(league):
        message = "This league's games were played in private, so it cannot be made public."
        raise Refused(reasons.REASON_NOT_ALLOWED, message)
    league.name = read_title(request.name) if request.name else league.name
    league.settings.CopyFrom(settings)


def _has_played(league: LeagueRecord) -> bool:
    return bool(league.past_seasons or league.season.rounds)


def forget(league: LeagueRecord, player_id: str, players: Mapping[str, PlayerRecord]) -> None:
    """Takes out someone who has deleted their data. The organiser is empty if none can follow."""
    if member := member_of(league, player_id):
        league.members.remove(member)
    if league.organiser == player_id:
        heirs = (each.person.id for each in league.members if _may_organise(each, players))
        league.organiser = next(heirs, "")


def table_at(league: LeagueRecord, place: TablePlace) -> LeagueTable | None:
    """A league that was restored from a backup may lack a table whose game exists."""
    rounds = league.season.rounds
    if place.season != league.season.number or place.round >= len(rounds):
        return None
    tables = rounds[place.round].tables
    return tables[place.table] if place.table < len(tables) else None


def take_result(league: LeagueRecord, pending: PendingResult, *, has_replay: bool) -> None:
    """Only the first result of a table counts. One that has not ended only says who came."""
    table, result = table_at(league, pending.place), pending.result
    if table is None or table.state != pb.TABLE_STATE_OPEN:
        return
    finishes = {each.person.id: each.finish for each in result.placings}
    # A league that was restored from a backup may have seated others in the same place.
    if not finishes.keys() <= {seat.person.id for seat in table.seats}:
        return
    table.code, table.has_replay = result.code, has_replay
    if result.called_off:
        table.state = pb.TABLE_STATE_VOID
        return
    if result.ended_ms:
        table.state = pb.TABLE_STATE_FINISHED
    for seat in table.seats:
        if seat.person.id in finishes:
            seat.finish = finishes[seat.person.id]
        elif seat.finish != FINISH_ABSENT:
            # They are checked out only once, since they may arrive while the game goes on.
            seat.finish = FINISH_ABSENT
            if member := member_of(league, seat.person.id):
                member.present = False
