"""Holds the conditions under which a player may use each table command.

A command's handler calls its `require_` function, which raises `Refused` if a condition fails.
`allowed.py` calls the same functions, so a view lists exactly what would be accepted.
Checks of what a request says, such as the length of a message, stay with its handler.
"""

from typing import NamedTuple

from clueless.refusal import Refused
from clueless.table import absences, rated, seating
from clueless.table.members import (
    is_playing,
    member_of,
    people,
    possible_hosts,
    require_member,
    require_target,
)
from clueless.v1 import refusal_pb2 as reasons
from clueless.v1.position_pb2 import Position
from clueless.v1.stored_pb2 import GameRecord
from clueless.v1.table_pb2 import (
    STAGE_CLOSED,
    STAGE_FINISHED,
    STAGE_LOBBY,
    STAGE_PLAYING,
    Member,
    Table,
)

MAX_CHATS = 2000
MAX_ENTRIES = 50_000

# A game whose log is full still takes these kinds of command, so that it can be finished.
_LEAD_TO_THE_END = frozenset(
    {
        *("open", "start_game", "fill_and_start", "act", "bot_act", "time_out", "restart_clock"),
        *("resign", "leave_game", "end_game", "call_off", "leave_lobby", "stop_expecting", "hold"),
        *("mark_host_absent", "drop_absent", "open_to_all", "excuse_absences", "withdraw_rematch"),
        *("end_pause", "void"),
    }
)


class TableFacts(NamedTuple):
    """Holds all that a condition may read. It has no card, so no list can reveal one.

    Lists are cached by these facts. A field after `table` must therefore be hashable, and should
    not change with every move.
    """

    table: Table
    dealt: bool
    seats_out: tuple[str, ...]
    log_full: bool
    # A view does not show the rest.
    chat_full: bool = False
    hurried: bool = False
    removed: tuple[str, ...] = ()
    invited: tuple[str, ...] = ()
    left_out_of_deal: tuple[str, ...] = ()
    pauses_used_up: bool = False


def facts_of(record: GameRecord) -> TableFacts:
    return TableFacts(
        record.table,
        record.HasField("state"),
        seats_out(record.state.position),
        log_is_full(record.seq),
        record.chats >= MAX_CHATS,
        record.hurried,
        tuple(record.removed[:]),
        absences.seats_kept_for(record),
        absences.left_out_of_deal(record),
        record.paused_total_ms >= rated.MAX_PAUSE_MS,
    )


def seats_out(position: Position) -> tuple[str, ...]:
    return tuple([seat.character for seat in position.seats[:] if seat.out])


def log_is_full(seq: int) -> bool:
    return seq >= MAX_ENTRIES


# Several commands share the conditions below.


def require_room_in_log(facts: TableFacts, kind: str) -> None:
    """`kind` is a field of the stored `Command`, or "unpause_game" for a request to unpause."""
    leads_to_the_end = facts.table.paused if kind == "unpause_game" else kind in _LEAD_TO_THE_END
    if facts.log_full and not leads_to_the_end:
        raise Refused(reasons.REASON_LIMIT_REACHED, "This game is too long for anything but moves.")


def require_not_over(table: Table) -> None:
    if table.stage == STAGE_CLOSED:
        raise Refused(reasons.REASON_GAME_OVER, "This game was closed before it started.")
    if table.stage not in (STAGE_LOBBY, STAGE_PLAYING):
        raise Refused(reasons.REASON_GAME_OVER, "This game is over.")


def require_lobby(table: Table) -> None:
    if table.stage == STAGE_PLAYING:
        raise Refused(reasons.REASON_ALREADY_STARTED, "This game has already started.")
    require_not_over(table)


def require_playing(table: Table) -> None:
    if table.stage == STAGE_LOBBY:
        raise Refused(reasons.REASON_NOT_STARTED, "This game has not started yet.")
    require_not_over(table)


def require_due(at_ms: int | None, now_ms: int) -> None:
    """Checks a timer's command, which another command may have overtaken."""
    if at_ms is None or at_ms > now_ms:
        raise Refused(reasons.REASON_NOT_ALLOWED, "That is not due.")


def require_host(table: Table, player_id: str) -> Member:
    """Checks that the player has the host's powers, as a deputy does too."""
    member = require_member(table, player_id)
    if player_id not in (table.host, table.deputy):
        raise Refused(reasons.REASON_NOT_HOST, "Only the host can do that.")
    return member


def require_own_role(table: Table, player_id: str) -> None:
    """Checks that the player is the host, and not a deputy, of a game that is not over."""
    require_host(table, player_id)
    require_not_over(table)
    if player_id != table.host:
        raise Refused(reasons.REASON_NOT_HOST, "Only the host can hand the role on.")


def require_host_in_lobby(table: Table, player_id: str) -> None:
    require_host(table, player_id)
    require_lobby(table)


def require_member_in_play(table: Table, player_id: str) -> Member:
    member = require_member(table, player_id)
    require_playing(table)
    return member


def require_free_seat(table: Table) -> None:
    if not seating.has_room(table):
        raise Refused(reasons.REASON_GAME_FULL, "This game is full.")


def require_place_in_team(table: Table, team: int, *, bot: bool) -> None:
    if bot and seating.team_members(table, team):
        message = "A bot is a team by itself, and no team is empty."
        raise Refused(reasons.REASON_GAME_FULL, message)
    if not seating.places_in(table, team):
        raise Refused(reasons.REASON_GAME_FULL, f"Team {team} is full.")


# Each function below holds the conditions of one command. Any Member that it returns is the one on
# whom the command acts.


def require_join_game(facts: TableFacts, player_id: str) -> None:
    require_lobby(facts.table)
    if player_id in facts.removed:
        raise Refused(reasons.REASON_NOT_ALLOWED, "The host removed you from this game.")
    if facts.invited and player_id not in facts.invited:
        message = "This rematch is for the last game's players."
        if facts.table.awaited:
            message = "The seats at this table are kept for others."
        raise Refused(reasons.REASON_NOT_ALLOWED, message)
    require_free_seat(facts.table)


def require_pick_character(facts: TableFacts, player_id: str) -> Member:
    member = require_member(facts.table, player_id)
    require_lobby(facts.table)
    return member


def require_pick_team(facts: TableFacts, player_id: str, team: int) -> Member:
    member = require_member(facts.table, player_id)
    require_lobby(facts.table)
    if not facts.table.settings.teams:
        raise Refused(reasons.REASON_NOT_ALLOWED, "This game has no teams.")
    if team in seating.TEAMS and team != member.team:
        require_place_in_team(facts.table, team, bot=bool(member.bot))
    return member


def require_add_bot(facts: TableFacts, player_id: str) -> None:
    table = facts.table
    require_host_in_lobby(table, player_id)
    rated.require_unrated(table, "add a bot")
    require_free_seat(table)
    if table.settings.teams:
        require_place_in_team(table, seating.smaller_team(table), bot=True)


def require_remove_player(facts: TableFacts, player_id: str, target_id: str) -> Member:
    require_host_in_lobby(facts.table, player_id)
    target = require_target(facts.table, target_id)
    if target_id == player_id:
        raise Refused(reasons.REASON_NOT_ALLOWED, "To give up your own seat, leave the game.")
    if target_id == facts.table.host:
        raise Refused(reasons.REASON_NOT_ALLOWED, "The host cannot be removed.")
    return target


def require_change_settings(facts: TableFacts, player_id: str) -> None:
    require_host_in_lobby(facts.table, player_id)


def require_start_game(facts: TableFacts, player_id: str) -> None:
    require_host_in_lobby(facts.table, player_id)
    if len(seating.first_of_each_seat(facts.table, without=left_out_by(facts, player_id))) < 2:
        needs = "someone in each team" if facts.table.settings.teams else "at least two players"
        advice = "" if facts.table.settings.rated else " Wait, or add a bot."
        raise Refused(reasons.REASON_TOO_FEW_SEATS, f"A game needs {needs}.{advice}")


def left_out_by(facts: TableFacts, player_id: str) -> list[str]:
    """Returns who loses their seat if this player, who is evidently there, starts the game."""
    return [each for each in facts.left_out_of_deal if each != player_id]


def require_resign(facts: TableFacts, player_id: str) -> Member:
    member = require_member_in_play(facts.table, player_id)
    if member.resigned:
        raise Refused(reasons.REASON_NOT_ALLOWED, "You have already resigned.")
    return member


def require_leave_game(facts: TableFacts, player_id: str) -> Member:
    return require_member(facts.table, player_id)


def require_set_auto_answer(facts: TableFacts, player_id: str) -> Member:
    return require_member_in_play(facts.table, player_id)


def require_skip_to_end(facts: TableFacts, player_id: str) -> None:
    require_member_in_play(facts.table, player_id)
    if any(is_playing(member, facts.seats_out) for member in people(facts.table)):
        message = "You can skip to the end once every person is out."
        raise Refused(reasons.REASON_NOT_ALLOWED, message)


def require_pause_game(facts: TableFacts, player_id: str) -> None:
    require_host(facts.table, player_id)
    require_playing(facts.table)
    if facts.pauses_used_up:
        minutes = rated.MAX_PAUSE_MS // 60_000
        message = f"A rated game can be paused for {minutes} minutes in all, and those are used up."
        raise Refused(reasons.REASON_NOT_ALLOWED, message)


def require_unpause_game(facts: TableFacts, player_id: str) -> None:
    host = member_of(facts.table, facts.table.host)
    # Anyone may unpause while the host is disconnected, or the game could stay paused for ever.
    if host and host.connected:
        require_host(facts.table, player_id)
    require_member_in_play(facts.table, player_id)


def require_end_game(facts: TableFacts, player_id: str) -> None:
    require_host(facts.table, player_id)
    require_not_over(facts.table)
    if facts.dealt:
        rated.require_unrated(facts.table, "call the game off")


def require_transfer_host(facts: TableFacts, player_id: str, target_id: str) -> Member:
    table = facts.table
    require_own_role(table, player_id)
    target = require_target(table, target_id)
    if target_id == player_id or target not in possible_hosts(table, facts.seats_out):
        message = "The new host must be another person who is still playing."
        raise Refused(reasons.REASON_NOT_ALLOWED, message)
    return target


def require_set_clock(facts: TableFacts, player_id: str) -> Member:
    member = require_host(facts.table, player_id)
    require_playing(facts.table)
    rated.require_unrated(facts.table, "change the clock")
    return member


def require_bar_spectators(facts: TableFacts, player_id: str) -> Member:
    member = require_host(facts.table, player_id)
    require_not_over(facts.table)
    return member


def require_lend_seat(facts: TableFacts, player_id: str, target_id: str) -> Member:
    require_host(facts.table, player_id)
    require_playing(facts.table)
    rated.require_unrated(facts.table, "lend a seat")
    target = require_target(facts.table, target_id)
    if target.bot or target.resigned:
        raise Refused(reasons.REASON_NOT_ALLOWED, "The server already plays that seat.")
    if target.connected:
        raise Refused(reasons.REASON_NOT_ALLOWED, "That player is connected.")
    return target


def require_reclaim_seat(facts: TableFacts, player_id: str) -> Member:
    return require_member_in_play(facts.table, player_id)


def require_send_chat(facts: TableFacts, player_id: str) -> None:
    require_member(facts.table, player_id)
    if facts.chat_full:
        raise Refused(reasons.REASON_LIMIT_REACHED, f"A game holds at most {MAX_CHATS:,} messages.")


def require_desk(facts: TableFacts, player_id: str) -> Member:
    """Checks that the player has a desk, which is all that WriteNotes needs."""
    member = require_member(facts.table, player_id)
    if not facts.dealt:
        raise Refused(reasons.REASON_NOT_STARTED, "Notes and team chat begin with the deal.")
    return member


def require_send_team_chat(facts: TableFacts, player_id: str) -> None:
    if not require_desk(facts, player_id).team:
        raise Refused(reasons.REASON_NOT_ALLOWED, "This game has no teams.")


def require_rematch(facts: TableFacts, player_id: str) -> Member:
    """Checks that the player may ask for a rematch, or decline one."""
    member = member_of(facts.table, player_id)
    if member is None:
        raise Refused(reasons.REASON_NOT_SEATED, "A rematch is for the game's players.")
    if facts.table.stage != STAGE_FINISHED:
        raise Refused(reasons.REASON_NOT_FINISHED, "A rematch follows a finished game.")
    return member
