"""Everything that can be typed at a table besides a move, and when it can."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from clueless.v1.table_pb2 import Stage
from clueless_client.plain import board, ending, lobby, notepad, table
from clueless_client.plain.dialogue import Dialogue
from clueless_client.plain.replay import show_replay
from clueless_client.presenter.followed import FollowedGame

# Something that must hold, and what to say when it does not.
Need = tuple[Callable[[FollowedGame], object], str]

SEATED: Need = (lambda game: game.me, "That is for players, and you are watching.")
HOST: Need = (lambda game: game.is_host, "Only the host can do that.")
LOBBY: Need = (lambda game: game.table.stage == Stage.STAGE_LOBBY, "That is for before the deal.")
DEALT: Need = (lambda game: game.view.HasField("position"), "The cards are not yet dealt.")
GOING: Need = (lambda game: not game.is_over, "The game is over.")
FINISHED: Need = (lambda game: game.table.stage == Stage.STAGE_FINISHED, "The game is not over.")
TEAMS: Need = (lambda game: game.table.settings.teams, "This game has no teams.")
POWERS: Need = (lambda game: game.edition.powers, "This edition has no powers.")
PAUSED: Need = (lambda game: game.table.paused, "The game is not paused.")
RUNNING: Need = (lambda game: not game.table.paused, "The game is paused.")
OUT: Need = (lambda game: game.is_out, "That is for when you are out.")
AWAY: Need = (lambda game: game.me and game.me.away, "No bot is playing for you.")
MY_MOVE: Need = (lambda game: game.must_act, "That is for when the game waits for you.")
FULL: Need = (notepad.has_full_help, "That is for tables that play with --assist full.")


@dataclass(frozen=True)
class Command:
    # The first is the one that help shows.
    names: tuple[str, ...]
    arguments: str
    about: str
    run: Callable[[Dialogue, str], Awaitable[None]]
    needs: tuple[Need, ...] = ()

    def why_not(self, game: FollowedGame) -> str:
        """Why it cannot be used now, or nothing."""
        return next((excuse for holds, excuse in self.needs if not holds(game)), "")


async def _help(dialogue: Dialogue, _: str) -> None:
    game = dialogue.game
    if game.me and game.table.stage == Stage.STAGE_PLAYING:
        book, words = game.book, game.words
        example = f"{words.suggest} {words.short(book.suspects[-1])} {words.short(book.weapons[0])}"
        dialogue.say(
            f'To play, type a choice\'s number, or words such as "{example.lower()}" or "end".'
        )
    dialogue.say("Enter by itself repeats the question. The beginning of a word is enough.")
    for command in COMMANDS:
        if not command.why_not(game):
            dialogue.say(f"  {f'{command.names[0]} {command.arguments}'.strip()}: {command.about}")


async def _replay(dialogue: Dialogue, _: str) -> None:
    await show_replay(await dialogue.game.client.get_replay(dialogue.game.code), dialogue.terminal)
    dialogue.say("That is the end of the replay.")


_AT_PLAY = (SEATED, DEALT, GOING)

# fmt: off
COMMANDS = (
    Command(("start", "begin", "deal"), "", "deal the cards", lobby.start, (LOBBY, HOST)),
    Command(("character", "play as"), "NAME", "choose whom you play", lobby.character,
            (LOBBY, SEATED)),
    Command(("team",), "1|2", "change team", lobby.team, (TEAMS, LOBBY, SEATED)),
    Command(("bot", "add bot", "add"), "[easy|medium|expert] [CHARACTER]", "add a bot",
            lobby.add_bot, (LOBBY, HOST)),
    Command(("remove", "kick"), "PLAYER", "remove a person or a bot", lobby.remove, (LOBBY, HOST)),
    Command(("settings", "set"), "", "the table's settings", lobby.settings),
    Command(("invite",), "", "the command for friends to run", lobby.invite, (GOING,)),
    Command(("board", "map"), "", "the board and its tokens", board.board),
    Command(("where",), "", "where everyone is, in words", board.where, (DEALT,)),
    Command(("hand", "cards"), "", "your cards", notepad.show_hand, (SEATED, DEALT)),
    Command(("notepad", "pad"), "", "who has which card", notepad.show_notepad, (DEALT,)),
    Command(("mark",), "CARD [PLAYER] SIGN", "make your own mark", notepad.mark, _AT_PLAY),
    Command(("unmark",), "CARD [PLAYER]", "rub a mark out", notepad.unmark, _AT_PLAY),
    Command(("note", "notes"), "[TEXT|clear]", "add to your notes, or read them", notepad.note,
            (SEATED, DEALT)),
    Command(("hint",), "", "what an expert would do", notepad.hint, (FULL, MY_MOVE)),
    Command(("why",), "CARD [PLAYER]", "explain a box of the notepad", notepad.why, (FULL, DEALT)),
    Command(("players", "who"), "", "who is here", lobby.show_players),
    Command(("powers",), "", "each character's power", board.powers, (POWERS,)),
    Command(("history", "story"), "[LINES]", "what has happened", table.history),
    Command(("say", "chat"), "TEXT", "talk to the table", table.say, (SEATED,)),
    Command(("team",), "TEXT", "talk to your team alone", table.tell_team, (TEAMS, DEALT, SEATED)),
    Command(("auto-answer", "auto"), "[on|off]", "let the server show your cards once you are out",
            table.auto_answer, _AT_PLAY),
    Command(("skip",), "", "let the bots finish at once", table.skip, (*_AT_PLAY, OUT, RUNNING)),
    Command(("reclaim",), "", "take your seat back from the bot", table.reclaim, (*_AT_PLAY, AWAY)),
    Command(("pause",), "", "stop play and the clocks", table.pause, (*_AT_PLAY, HOST, RUNNING)),
    Command(("unpause", "continue", "resume"), "", "go on", table.unpause, (SEATED, PAUSED)),
    Command(("lend",), "PLAYER", "let a bot play for someone who is disconnected", table.lend,
            (*_AT_PLAY, HOST)),
    Command(("end game",), "", "call the game off", table.end_game, (GOING, HOST)),
    Command(("resign",), "", "give up, but stay to watch", table.resign, _AT_PLAY),
    Command(("leave",), "", "give up your seat for good", table.leave, (SEATED, GOING)),
    Command(("rematch", "again"), "", "play again with the same people", ending.rematch,
            (FINISHED, SEATED)),
    Command(("review",), "", "who could have known, and when", ending.review, (FINISHED,)),
    Command(("replay",), "", "step through the game with all cards visible", _replay, (FINISHED,)),
    Command(("rules",), "", "how to play", board.rules),
    Command(("pictures",), "on|off", "off suits a screen reader", table.pictures),
    Command(("help",), "", "this list", _help),
    Command(("quit", "exit", "q"), "", "stop for now; any seat is kept", table.quit_),
)
# fmt: on


def named(name: str, game: FollowedGame) -> Command | None:
    """The command with exactly this name. Of two that share it, the one that can be used now."""
    same = [each for each in COMMANDS if name in each.names]
    return min(same, key=lambda each: bool(each.why_not(game)), default=None)
