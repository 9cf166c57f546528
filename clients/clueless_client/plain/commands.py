"""Everything that can be typed at a table besides a move."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from clueless.v1.table_pb2 import Stage
from clueless_client.plain import board, ending, lobby, notepad, suggestions, table
from clueless_client.plain.dialogue import Dialogue
from clueless_client.plain.replay import show_replay
from clueless_client.presenter import commands, moderation
from clueless_client.presenter.notepad import has_full_help
from clueless_client.presenter.table import TablePresenter

Handler = Callable[[Dialogue, str], Awaitable[None]]
# A need returns the reason why a command cannot be used now, or an empty string if it can.
Need = Callable[[TablePresenter], str]


@dataclass(frozen=True)
class TypedCommand:
    # Help shows the first name.
    names: tuple[str, ...]
    arguments: str
    about: str
    run: Handler
    needs: tuple[Need, ...] = ()
    # A command that changes something is never run on a guess.
    changes: bool = False

    def why_not(self, presenter: TablePresenter) -> str:
        return next(filter(None, (need(presenter) for need in self.needs)), "")


def _offered(command: commands.Command) -> Need:
    return lambda presenter: presenter.why_not(command)


def _need(holds: Callable[[TablePresenter], object], reason: str) -> Need:
    return lambda presenter: "" if holds(presenter) else reason


# These needs are for commands that only show something, and say whether there is anything to show.
_DEALT = _need(lambda p: p.game.view.HasField("position"), "The cards are not yet dealt.")
_HAND = _need(lambda p: p.game.view.seat, "That is for players, and you are watching.")
_INVITATION = _need(TablePresenter.invitations, "The game is over.")
_RESULT = _need(lambda p: p.game.table.stage == Stage.STAGE_FINISHED, "The game is not over.")
_POWERS = _need(lambda p: p.game.edition.powers, "This edition has no powers.")
_MOVES = _need(lambda p: p.game.must_act, "That is for when the game waits for you.")
_OTHERS = _need(lambda p: moderation.others(p.game), "There is no other person at this table.")
_FULL_HELP = _need(
    lambda p: has_full_help(p.game), "That is for tables that play with --assist full."
)

# These table commands read arguments or print something. The others are simply run.
_HANDLERS: dict[commands.Command, tuple[str, Handler]] = {
    commands.PICK_CHARACTER: ("NAME", lobby.character),
    commands.PICK_TEAM: ("1|2", lobby.team),
    commands.ADD_BOT: ("[easy|medium|expert] [CHARACTER]", lobby.add_bot),
    commands.REMOVE: ("PLAYER", lobby.remove),
    commands.CHANGE_SETTINGS: ("NAME VALUE", lobby.settings),
    commands.CHAT: ("TEXT", table.say),
    commands.TEAM_CHAT: ("TEXT", table.tell_team),
    commands.PAUSE: ("", table.pause),
    commands.SKIP: ("", table.skip),
    commands.AUTO_ANSWER: ("[on|off]", table.auto_answer),
    commands.LEND: ("PLAYER", table.lend),
    commands.SET_CLOCK: ("TIME|none", table.set_clock),
    commands.TRANSFER_HOST: ("PLAYER", table.transfer_host),
    commands.WRITE_NOTES: ("[TEXT|clear]", notepad.note),
}


def _typed(command: commands.Command) -> TypedCommand:
    arguments, handler = _HANDLERS.get(command, ("", lambda dialogue, _: dialogue.run(command)))
    needs = (_offered(command),)
    return TypedCommand(command.words, arguments, command.hint, handler, needs, changes=True)


def _moderating(verb: str) -> TypedCommand:
    async def run(dialogue: Dialogue, typed: str) -> None:
        dialogue.say(await moderation.carry_out(dialogue.game, verb, typed))

    arguments = "PLAYER REASON" if verb == "report" else "PLAYER"
    return TypedCommand((verb,), arguments, moderation.VERBS[verb], run, (_OTHERS,), changes=True)


async def _help(dialogue: Dialogue, _: str) -> None:
    game = dialogue.game
    if game.me and game.table.stage == Stage.STAGE_PLAYING:
        book, words = game.book, game.words
        example = f"{words.suggest} {words.short(book.suspects[-1])} {words.short(book.weapons[0])}"
        dialogue.say(
            f'To play, type a choice\'s number, or words such as "{example.lower()}" or "end".'
        )
    dialogue.say("Enter by itself repeats the question. The beginning of a word is enough.")
    for command in usable(dialogue.table):
        dialogue.say(f"  {f'{command.names[0]} {command.arguments}'.strip()}: {command.about}")


async def _replay(dialogue: Dialogue, _: str) -> None:
    await show_replay(await dialogue.game.client.get_replay(dialogue.game.code), dialogue.terminal)
    dialogue.say("That is the end of the replay.")


_WRITING = (_offered(commands.WRITE_NOTES),)

# fmt: off
COMMANDS = (
    *map(_typed, commands.ALL),
    TypedCommand(("settings", "set"), "", "the table's settings", lobby.settings),
    TypedCommand(("invite",), "", "what to send to friends", lobby.invite, (_INVITATION,)),
    TypedCommand(("board", "map"), "", "the board and its tokens", board.board),
    TypedCommand(("where",), "", "where everyone is, in words", board.where, (_DEALT,)),
    TypedCommand(("hand", "cards"), "", "your cards", notepad.show_hand, (_DEALT, _HAND)),
    TypedCommand(("notepad", "pad"), "", "who has which card", notepad.show_notepad, (_DEALT,)),
    TypedCommand(("clues",), "", "who asked what, who passed and who showed", suggestions.clues,
                 (_DEALT,)),
    TypedCommand(("mark",), "CARD [PLAYER] SIGN", "make your own mark", notepad.mark, _WRITING),
    TypedCommand(("unmark",), "CARD [PLAYER]", "rub a mark out", notepad.unmark, _WRITING),
    TypedCommand(("hint",), "", "what an expert would do", notepad.hint, (_FULL_HELP, _MOVES)),
    TypedCommand(("why",), "CARD [PLAYER]", "explain a box of the notepad", notepad.why,
                 (_FULL_HELP, _DEALT)),
    TypedCommand(("players", "who"), "", "who is here", lobby.show_players),
    TypedCommand(("powers",), "", "each character's power", board.powers, (_POWERS,)),
    TypedCommand(("history", "story"), "[LINES]", "what has happened", table.history),
    TypedCommand(("review",), "", "who could have known, and when", ending.review, (_RESULT,)),
    TypedCommand(("coach",), "[PLAYER]", "what you could have deduced, asked and kept back",
                 ending.coach, (_RESULT,)),
    TypedCommand(("replay",), "", "step through the game with all cards visible", _replay,
                 (_RESULT,)),
    *map(_moderating, moderation.VERBS),
    TypedCommand(("rules",), "", "how to play", board.rules),
    TypedCommand(("pictures",), "on|off", "off suits a screen reader", table.pictures,
                 changes=True),
    TypedCommand(("idle",), "end|wait", "whether a turn with nothing to decide ends by itself",
                 table.idle_turns, changes=True),
    TypedCommand(("help",), "", "this list", _help),
    TypedCommand(("quit", "exit", "q"), "", "stop for now", table.quit_, changes=True),
)
# fmt: on


def usable(presenter: TablePresenter) -> list[TypedCommand]:
    return [each for each in COMMANDS if not each.why_not(presenter)]


def named(name: str, presenter: TablePresenter) -> TypedCommand | None:
    """Finds the command with exactly this name. If two share it, a usable one is preferred."""
    same = [each for each in COMMANDS if name in each.names]
    return min(same, key=lambda each: bool(each.why_not(presenter)), default=None)
