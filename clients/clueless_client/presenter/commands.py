"""The table commands: what each is called, and the call that carries it out.

A table command is any request other than a move, such as starting, pausing or chatting.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from clueless.table import permissions
from clueless.v1 import view_pb2 as views
from clueless.v1.table_pb2 import Settings
from clueless_client.presenter.followed import FollowedGame
from clueless_client.presenter.game_options import require_kept


@dataclass(frozen=True, eq=False)
class Command:
    id: views.TableCommand.ValueType
    # The label stands on a key or in a menu.
    label: str
    # Any of these words can be typed for the command. Help shows the first.
    words: tuple[str, ...]
    hint: str
    # The call takes the game and the command's arguments. It returns an update's number, the
    # next game's code, or None if its result is already in the game.
    call: Callable[..., Awaitable[int | str | None]]
    # The next two only explain why a view does not list the command. `check` is the server's own
    # function, which raises a refusal, and `otherwise` is the explanation when it does not.
    check: Callable[[permissions.TableFacts, str], object] | None = None
    otherwise: str = "That cannot be done now."


def _host_in_lobby(facts: permissions.TableFacts, player_id: str) -> None:
    permissions.require_host_in_lobby(facts.table, player_id)


def _host_in_play(facts: permissions.TableFacts, player_id: str) -> None:
    permissions.require_host(facts.table, player_id)
    permissions.require_playing(facts.table)


JOIN = Command(
    views.TABLE_COMMAND_JOIN_GAME,
    "Take a seat",
    ("join",),
    "take a seat",
    lambda game: game.client.join_game(game.code),
    permissions.require_join_game,
    "You cannot take a new seat in this game.",
)
START = Command(
    views.TABLE_COMMAND_START_GAME,
    "Start",
    ("start", "begin", "deal"),
    "deal the cards",
    lambda game: game.client.start_game(game.code),
    permissions.require_start_game,
)
PICK_CHARACTER = Command(
    views.TABLE_COMMAND_PICK_CHARACTER,
    "Pick character",
    ("character", "play as"),
    "choose whom you play",
    lambda game, character: game.client.pick_character(game.code, character),
    permissions.require_pick_character,
)
PICK_TEAM = Command(
    views.TABLE_COMMAND_PICK_TEAM,
    "Change team",
    ("team",),
    "change team",
    lambda game, team: game.client.pick_team(game.code, int(team)),
    lambda facts, player_id: permissions.require_pick_team(facts, player_id, 0),
    "The other team is full.",
)
ADD_BOT = Command(
    views.TABLE_COMMAND_ADD_BOT,
    "Add bot",
    ("bot", "add bot", "add"),
    "add a bot",
    lambda game, level, character="": game.client.add_bot(game.code, level, character=character),
    permissions.require_add_bot,
)
REMOVE = Command(
    views.TABLE_COMMAND_REMOVE_PLAYER,
    "Remove",
    ("remove", "kick"),
    "remove a person or a bot",
    lambda game, player_id: game.client.remove_player(game.code, player_id),
    _host_in_lobby,
    "There is nobody to remove.",
)


async def _change_settings(game: FollowedGame, settings: Settings) -> int:
    seq = await game.client.change_settings(game.code, settings)
    if settings.HasField("house_rules"):
        require_kept(settings, (await game.client.get_view(game.code)).view.table.settings)
    return seq


CHANGE_SETTINGS = Command(
    views.TABLE_COMMAND_CHANGE_SETTINGS,
    "Settings",
    ("set",),
    "change a setting",
    _change_settings,
    permissions.require_change_settings,
)
CHAT = Command(
    views.TABLE_COMMAND_SEND_CHAT,
    "Chat",
    ("say", "chat"),
    "talk to the table",
    lambda game, text: game.client.send_chat(game.code, text),
    otherwise="This game has no room for more messages.",
)
TEAM_CHAT = Command(
    views.TABLE_COMMAND_SEND_TEAM_CHAT,
    "Team chat",
    ("team",),
    "talk to your team alone",
    FollowedGame.tell_team,
    permissions.require_send_team_chat,
)
RECLAIM = Command(
    views.TABLE_COMMAND_RECLAIM_SEAT,
    "Take your seat back",
    ("reclaim",),
    "stop the bot that is playing for you",
    lambda game: game.client.reclaim_seat(game.code),
    permissions.require_reclaim_seat,
    "No bot is playing for you.",
)
PAUSE = Command(
    views.TABLE_COMMAND_PAUSE_GAME,
    "Pause",
    ("pause",),
    "stop play and the clocks",
    lambda game: game.client.pause_game(game.code, True),
    permissions.require_pause_game,
    "The game is already paused.",
)
UNPAUSE = Command(
    views.TABLE_COMMAND_UNPAUSE_GAME,
    "Go on with the game",
    ("unpause", "continue", "resume"),
    "end the pause",
    lambda game: game.client.pause_game(game.code, False),
    permissions.require_unpause_game,
    "The game is not paused.",
)
SKIP = Command(
    views.TABLE_COMMAND_SKIP_TO_END,
    "Skip to the end",
    ("skip",),
    "let the bots finish at once",
    lambda game: game.client.skip_to_end(game.code),
    permissions.require_skip_to_end,
    "The bots are already finishing the game.",
)
AUTO_ANSWER = Command(
    views.TABLE_COMMAND_SET_AUTO_ANSWER,
    "Turn auto-answer on",
    ("auto-answer", "auto"),
    "once you are out, the server shows your cards",
    lambda game, enabled: game.client.set_auto_answer(game.code, enabled),
    permissions.require_set_auto_answer,
)
LEND = Command(
    views.TABLE_COMMAND_LEND_SEAT,
    "Lend a seat",
    ("lend",),
    "let a bot play for someone who is offline",
    lambda game, player_id: game.client.lend_seat(game.code, player_id),
    _host_in_play,
    "A seat can be lent only while its player is offline and no bot is playing for them.",
)
SET_CLOCK = Command(
    views.TABLE_COMMAND_SET_CLOCK,
    "Set the clock",
    ("clock",),
    "change the time for a turn",
    lambda game, seconds: game.client.set_clock(game.code, seconds),
    permissions.require_set_clock,
)
TRANSFER_HOST = Command(
    views.TABLE_COMMAND_TRANSFER_HOST,
    "Change the host",
    ("host",),
    "hand your role to another player",
    lambda game, player_id: game.client.transfer_host(game.code, player_id),
    lambda facts, player_id: permissions.require_own_role(facts.table, player_id),
    "Nobody else can be the host now.",
)
BAR_SPECTATORS = Command(
    views.TABLE_COMMAND_BAR_SPECTATORS,
    "Bar spectators",
    ("bar spectators",),
    "only players see the game",
    lambda game: game.client.bar_spectators(game.code, True),
    permissions.require_bar_spectators,
    "Spectators are already barred.",
)
ADMIT_SPECTATORS = Command(
    views.TABLE_COMMAND_ADMIT_SPECTATORS,
    "Admit spectators",
    ("admit spectators",),
    "let others watch again",
    lambda game: game.client.bar_spectators(game.code, False),
    permissions.require_bar_spectators,
    "Spectators are not barred.",
)
WRITE_NOTES = Command(
    views.TABLE_COMMAND_WRITE_NOTES,
    "Notes",
    ("note", "notes"),
    "read or write notes, for your seat alone",
    FollowedGame.edit_notes,
    permissions.require_desk,
)
REMATCH = Command(
    views.TABLE_COMMAND_REMATCH,
    "Rematch",
    ("rematch", "again"),
    "play again with the same people",
    lambda game: game.client.rematch(game.code),
    otherwise="A rematch follows a finished game.",
)
DECLINE_REMATCH = Command(
    views.TABLE_COMMAND_DECLINE_REMATCH,
    "Decline",
    ("decline",),
    "tell the others not to wait for you",
    lambda game: game.client.decline_rematch(game.code),
    permissions.require_rematch,
    "No rematch is waiting for you.",
)
RESIGN = Command(
    views.TABLE_COMMAND_RESIGN,
    "Resign",
    ("resign",),
    "give up, but stay to watch",
    lambda game: game.client.resign(game.code),
    permissions.require_resign,
)
LEAVE = Command(
    views.TABLE_COMMAND_LEAVE_GAME,
    "Leave",
    ("leave",),
    "give up your seat for good",
    lambda game: game.client.leave_game(game.code),
    permissions.require_leave_game,
)
END_GAME = Command(
    views.TABLE_COMMAND_END_GAME,
    "End the game",
    ("end game",),
    "call it off for everyone, with no winner",
    lambda game: game.client.end_game(game.code),
    permissions.require_end_game,
)

# Menus and help list the commands in this order.
ALL = (
    *(JOIN, START, PICK_CHARACTER, PICK_TEAM, ADD_BOT, REMOVE, CHANGE_SETTINGS),
    *(CHAT, TEAM_CHAT, RECLAIM, PAUSE, UNPAUSE, SKIP, AUTO_ANSWER, LEND, WRITE_NOTES),
    *(SET_CLOCK, TRANSFER_HOST, BAR_SPECTATORS, ADMIT_SPECTATORS),
    *(REMATCH, DECLINE_REMATCH, RESIGN, LEAVE, END_GAME),
)
