"""Lists the table commands that a viewer may use, by the conditions that validate them."""

from collections.abc import Callable

from clueless.refusal import Refused
from clueless.table import permissions, seating
from clueless.table.members import member_of, people
from clueless.table.permissions import TableFacts
from clueless.v1 import view_pb2 as views
from clueless.v1.view_pb2 import TableCommand, TableCommands, View


def allowed_commands(facts: TableFacts, player_id: str) -> TableCommands:
    """Lists the commands that a player may use, except those whose work is already done."""
    table, member = facts.table, member_of(facts.table, player_id)

    def accepts(kind: str, require: Callable[..., object], *arguments: object) -> bool:
        """`kind` is that of the command's log entry, or empty if it makes none."""
        try:
            if kind:
                permissions.require_room_in_log(facts, kind)
            require(facts, player_id, *arguments)
        except Refused:
            return False
        return True

    everyone = table.members[:]
    removable = [
        m.player_id
        for m in everyone
        if accepts("remove_player", permissions.require_remove_player, m.player_id)
    ]
    lendable = [
        m.player_id
        for m in everyone
        if not m.away and accepts("lend_seat", permissions.require_lend_seat, m.player_id)
    ]
    teams = [
        team
        for team in seating.TEAMS
        if member
        and team != member.team
        and accepts("pick_team", permissions.require_pick_team, team)
    ]
    successors = [
        m.player_id
        for m in everyone
        if accepts("transfer_host", permissions.require_transfer_host, m.player_id)
    ]
    may_bar = accepts("bar_spectators", permissions.require_bar_spectators)
    declined = member is not None and member.declined_rematch
    away = member is not None and member.away
    skipped = facts.hurried and not table.paused and all(m.auto_answer for m in people(table))
    # Accepting a rematch adds nothing to the finished game's log, except after declining it.
    on_offer = bool(table.rematch) and not declined
    listed: dict[TableCommand.ValueType, bool] = {
        views.TABLE_COMMAND_JOIN_GAME: not member
        and accepts("join_game", permissions.require_join_game),
        views.TABLE_COMMAND_PICK_CHARACTER: accepts(
            "pick_character", permissions.require_pick_character
        ),
        views.TABLE_COMMAND_PICK_TEAM: bool(teams),
        views.TABLE_COMMAND_ADD_BOT: accepts("add_bot", permissions.require_add_bot),
        views.TABLE_COMMAND_REMOVE_PLAYER: bool(removable),
        views.TABLE_COMMAND_CHANGE_SETTINGS: accepts(
            "change_settings", permissions.require_change_settings
        ),
        views.TABLE_COMMAND_START_GAME: accepts("start_game", permissions.require_start_game),
        views.TABLE_COMMAND_RESIGN: accepts("resign", permissions.require_resign),
        views.TABLE_COMMAND_LEAVE_GAME: accepts("leave_game", permissions.require_leave_game),
        views.TABLE_COMMAND_SET_AUTO_ANSWER: accepts(
            "set_auto_answer", permissions.require_set_auto_answer
        ),
        views.TABLE_COMMAND_SKIP_TO_END: not skipped
        and accepts("skip_to_end", permissions.require_skip_to_end),
        views.TABLE_COMMAND_PAUSE_GAME: (
            not table.paused and accepts("pause_game", permissions.require_pause_game)
        ),
        views.TABLE_COMMAND_UNPAUSE_GAME: (
            table.paused and accepts("unpause_game", permissions.require_unpause_game)
        ),
        views.TABLE_COMMAND_END_GAME: accepts("end_game", permissions.require_end_game),
        views.TABLE_COMMAND_LEND_SEAT: bool(lendable),
        views.TABLE_COMMAND_RECLAIM_SEAT: away
        and accepts("reclaim_seat", permissions.require_reclaim_seat),
        views.TABLE_COMMAND_SEND_CHAT: accepts("send_chat", permissions.require_send_chat),
        views.TABLE_COMMAND_SEND_TEAM_CHAT: accepts("", permissions.require_send_team_chat),
        views.TABLE_COMMAND_WRITE_NOTES: accepts("", permissions.require_desk),
        views.TABLE_COMMAND_REMATCH: accepts(
            "" if on_offer else "offer_rematch", permissions.require_rematch
        ),
        views.TABLE_COMMAND_TRANSFER_HOST: bool(successors),
        views.TABLE_COMMAND_SET_CLOCK: accepts("set_clock", permissions.require_set_clock),
        views.TABLE_COMMAND_BAR_SPECTATORS: may_bar and not table.settings.no_spectators,
        views.TABLE_COMMAND_ADMIT_SPECTATORS: may_bar and table.settings.no_spectators,
        views.TABLE_COMMAND_DECLINE_REMATCH: on_offer
        and accepts("decline_rematch", permissions.require_rematch),
    }
    allowed = [command for command, is_listed in listed.items() if is_listed]
    return TableCommands(
        allowed=allowed, removable=removable, lendable=lendable, teams=teams, successors=successors
    )


def in_every_server(command: TableCommand.ValueType) -> bool:
    """Says whether even a server that is too old to send a list has this command."""
    return command <= views.TABLE_COMMAND_REMATCH


def commands_from_view(view: View, player_id: str) -> TableCommands:
    """Makes the list for a view from a server that is too old to send one.

    It omits nothing that such a server accepts. A view does not show who was removed or invited,
    that the chat is full or that the game was already skipped, so in those cases it also lists
    JoinGame, SendChat or SkipToEnd.
    """
    dealt = view.HasField("position")
    facts = TableFacts(
        view.table, dealt, permissions.seats_out(view.position), permissions.log_is_full(view.seq)
    )
    commands = allowed_commands(facts, player_id)
    commands.allowed[:] = [each for each in commands.allowed if in_every_server(each)]
    commands.ClearField("successors")
    return commands
