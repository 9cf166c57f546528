"""Holds the conditions under which a player may see a league, and do each thing to it.

`allowed_actions` calls the function that validates an action, so a view lists what is accepted.
"""

import hmac
from collections.abc import Iterator
from typing import NamedTuple

from clueless.club.seating import MIN_SEATS, players_at
from clueless.refusal import Refused
from clueless.table.codes import as_stored
from clueless.table.rated import require_account
from clueless.v1 import league_pb2 as pb
from clueless.v1 import refusal_pb2 as reasons
from clueless.v1.league_pb2 import LeagueAction, LeagueMember, LeagueTable
from clueless.v1.stored_club_pb2 import LeagueRecord

MAX_MEMBERS = 200
MAX_ROUNDS = 100
MAX_SEASONS = 200


class Viewer(NamedTuple):
    id: str
    account: bool
    # This is the invitation that they have shown, if any.
    invitation: str = ""


def no_such_league() -> Refused:
    message = "There is no such league, or it is private and you are not a member."
    return Refused(reasons.REASON_NO_SUCH_LEAGUE, message)


def member_of(league: LeagueRecord, player_id: str) -> LeagueMember | None:
    return next((each for each in league.members if each.person.id == player_id), None)


def may_read(league: LeagueRecord, player_id: str) -> bool:
    return league.settings.public or member_of(league, player_id) is not None


def is_invited(league: LeagueRecord, viewer: Viewer) -> bool:
    shown = hmac.compare_digest(as_stored(viewer.invitation).encode(), league.invitation.encode())
    return shown and viewer.id not in league.removed


def require_known(league: LeagueRecord, viewer: Viewer) -> None:
    if not (may_read(league, viewer.id) or is_invited(league, viewer)):
        raise no_such_league()


def tables_of(league: LeagueRecord) -> Iterator[LeagueTable]:
    return (table for each in league.season.rounds for table in each.tables)


def open_tables(league: LeagueRecord) -> list[LeagueTable]:
    return [table for table in tables_of(league) if table.state == pb.TABLE_STATE_OPEN]


def voidable(league: LeagueRecord) -> list[LeagueTable]:
    return [t for t in tables_of(league) if t.code and t.state != pb.TABLE_STATE_VOID]


def present(league: LeagueRecord) -> list[str]:
    return [each.person.id for each in league.members if each.present]


def latecomers(league: LeagueRecord) -> list[str]:
    """Returns those who are present, and have no game in the latest round that counts."""
    seated = {
        player_id
        for latest in league.season.rounds[-1:]
        for table in latest.tables
        if table.state != pb.TABLE_STATE_VOID
        for player_id in players_at(table)
    }
    return [player_id for player_id in present(league) if player_id not in seated]


def allowed_actions(league: LeagueRecord, viewer: Viewer) -> list[LeagueAction.ValueType]:
    member, allowed = member_of(league, viewer.id), []
    # Checking in or out twice is harmless, but there is no point in offering it.
    done = pb.LEAGUE_ACTION_CHECK_IN if member and member.present else pb.LEAGUE_ACTION_CHECK_OUT
    for action in LeagueAction.values():
        try:
            require(league, viewer, action)
        except Refused:
            continue
        if action != done and not (member and action == pb.LEAGUE_ACTION_JOIN):
            allowed.append(action)
    return allowed


def require(league: LeagueRecord, viewer: Viewer, action: LeagueAction.ValueType) -> None:
    require_known(league, viewer)
    member = member_of(league, viewer.id)
    if not action or action not in LeagueAction.values():
        raise Refused(reasons.REASON_BAD_REQUEST, "A league has no such action.")
    if action == pb.LEAGUE_ACTION_JOIN:
        if not member:
            _require_join(league, viewer)
    elif not member:
        raise _not_allowed("You are not a member of this league.")
    elif action >= pb.LEAGUE_ACTION_SEAT_ROUND:
        if viewer.id != league.organiser:
            raise Refused(reasons.REASON_NOT_HOST, "Only the league's organiser can do that.")
        _require_organising(league, action)
    elif action == pb.LEAGUE_ACTION_LEAVE and viewer.id == league.organiser:
        raise _not_allowed("Hand the league over to another member first, or delete it.")


def _require_join(league: LeagueRecord, viewer: Viewer) -> None:
    if not is_invited(league, viewer):
        raise _not_allowed("Ask the organiser for the league's invitation.")
    if league.settings.game.rated:
        require_account(viewer.account)
    if len(league.members) >= MAX_MEMBERS:
        raise Refused(reasons.REASON_LIMIT_REACHED, f"A league has at most {MAX_MEMBERS} members.")


def _require_organising(league: LeagueRecord, action: LeagueAction.ValueType) -> None:
    rounds = league.season.rounds
    match action:
        case pb.LEAGUE_ACTION_SEAT_ROUND:
            _require_round_over(league)
            require_a_table(len(present(league)), "are checked in")
            if len(rounds) >= MAX_ROUNDS:
                message = f"A season has at most {MAX_ROUNDS} rounds. Begin a new one."
                raise Refused(reasons.REASON_LIMIT_REACHED, message)
        case pb.LEAGUE_ACTION_SEAT_LATECOMERS:
            if not open_tables(league):
                raise _not_allowed("No round is being played. Seat a new one.")
            if len(rounds[-1].tables) >= MAX_MEMBERS // 2:
                raise Refused(reasons.REASON_LIMIT_REACHED, "This round has too many tables.")
            require_a_table(len(latecomers(league)), "are waiting")
        case pb.LEAGUE_ACTION_START_TABLES if not open_tables(league):
            raise _not_allowed("No table is waiting.")
        case pb.LEAGUE_ACTION_VOID_GAME if not voidable(league):
            raise _not_allowed("This season has no game to void.")
        case pb.LEAGUE_ACTION_CHANGE_SETTINGS if not all(t.code for t in open_tables(league)):
            # The new settings might not suit those who were seated under the old ones.
            raise _not_allowed("The round's games are being opened. Try again in a moment.")
        case pb.LEAGUE_ACTION_DELETE:
            _require_round_over(league)
        case pb.LEAGUE_ACTION_NEW_SEASON:
            _require_round_over(league)
            if not rounds:
                raise _not_allowed("This season has not had a round yet.")
            if league.season.number >= MAX_SEASONS:
                message = f"A league has at most {MAX_SEASONS} seasons."
                raise Refused(reasons.REASON_LIMIT_REACHED, message)


def require_a_table(players: int, doing: str) -> None:
    if players < MIN_SEATS:
        message = f"A table needs {MIN_SEATS} players, and fewer than that {doing}."
        raise Refused(reasons.REASON_TOO_FEW_SEATS, message)


def _require_round_over(league: LeagueRecord) -> None:
    if codes := [table.code or "a new one" for table in open_tables(league)]:
        raise _not_allowed(f"Some games have not ended: {', '.join(codes)}. Wait, or void them.")


def _not_allowed(message: str) -> Refused:
    return Refused(reasons.REASON_NOT_ALLOWED, message)
