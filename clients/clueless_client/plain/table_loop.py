"""A player's time at a table, from arriving to going."""

import asyncio
import contextlib

from clueless.refusal import Refused
from clueless.v1.table_pb2 import Stage
from clueless_client.connection.session import Session
from clueless_client.plain import lobby, turn
from clueless_client.plain.commands import named
from clueless_client.plain.dialogue import Dialogue, ExitTable, QuestionCancelled
from clueless_client.plain.ending import after_the_game
from clueless_client.plain.parsing import read, shortcuts
from clueless_client.plain.terminal import Terminal
from clueless_client.presenter.followed import follow
from clueless_client.presenter.text import capital
from clueless_client.problem import Problem


async def ask_name(terminal: Terminal) -> str:
    while (name := await terminal.ask("What is your name? ")) is not None:
        if 0 < len(name) <= 32:
            return name
        terminal.say("Type what the other players should call you, in up to 32 characters.")
    raise Problem("No name was given.")


async def show_table(session: Session, code: str, terminal: Terminal) -> None:
    """Stays at a table, and at its rematches, until the player goes."""
    while code:
        async with follow(session.client, code, session.player.id) as game:
            code = await _TableLoop(Dialogue(session, game, terminal)).run()


class _TableLoop:
    def __init__(self, dialogue: Dialogue) -> None:
        self.dialogue = dialogue
        self.game = dialogue.game
        self._seated = dialogue.game.me is not None
        self._presented: object = None
        self._awaited = ""
        self._turn_shown = 0
        self._told_out = False
        self._told_end = False

    async def run(self) -> str:
        """Returns the next game's code, or nothing."""
        dialogue, game = self.dialogue, self.game
        if self._seated:
            dialogue.session.remember(game.code, over=game.is_over)
        await self._welcome()
        # Keeps the story and the state of the connection coming while a command is under way.
        teller = asyncio.create_task(self._keep_telling())
        try:
            while True:
                await self._take_one_line()
        except ExitTable as leaving:
            dialogue.print_new_lines()
            self._say_goodbye()
            return leaving.next_game
        except asyncio.CancelledError:
            # Ctrl-C is one more way to quit.
            dialogue.say()
            self._say_goodbye()
            if task := asyncio.current_task():
                task.uncancel()
            return ""
        finally:
            teller.cancel()

    async def _keep_telling(self) -> None:
        with contextlib.suppress(Refused, OSError):  # The main loop meets the same failure.
            async for _ in self.game.changes():
                self.dialogue.print_new_lines()

    @property
    def _asking(self) -> bool:
        game = self.game
        hosting = game.table.stage == Stage.STAGE_LOBBY and game.is_host
        return game.must_act or game.is_over or hosting

    async def _take_one_line(self) -> None:
        dialogue = self.dialogue
        dialogue.print_new_lines()
        if self._presented != dialogue.question_state:
            self._presented = dialogue.question_state
            self._present()
        try:
            line = await dialogue.next_line(asking=self._asking, wanted=self._is_wanted)
        except QuestionCancelled:
            return
        try:
            if line:
                await read(dialogue, line).carry_out()
            else:
                self._offer()
        except QuestionCancelled:
            self._presented = None
        except (Problem, Refused) as error:
            dialogue.say(str(error))

    def _is_wanted(self, line: str) -> bool:
        """Piped answers wait for their question. Only a command that can be used now does not."""
        if self._asking or self.dialogue.terminal.interactive:
            return True
        words = line.casefold().split()
        command = named(" ".join(words[:2]), self.game) or named("".join(words[:1]), self.game)
        return command is not None and not command.why_not(self.game)

    async def _welcome(self) -> None:
        dialogue, game = self.dialogue, self.game
        dialogue.say(f"Game {game.code}: {game.words.settings()}.")
        dialogue.say(game.edition.story)
        if game.view.seat:
            dialogue.say(f"You are {game.words.name(game.view.seat)}.")
        await lobby.show_players(dialogue, "")
        if game.table.stage == Stage.STAGE_LOBBY:
            dialogue.skip_old_story(keep=0)
            if not game.table.starts_ms:
                await lobby.invite(dialogue, "")
        elif dialogue.session.advertised:
            await lobby.invite(dialogue, "")
        dialogue.say("Type help for the commands, rules for the rules, or quit to stop for now.\n")
        if game.table.stage != Stage.STAGE_LOBBY:
            dialogue.skip_old_story()
            if not game.must_act and not game.is_over:
                dialogue.print_new_lines()
                turn.show_surroundings(dialogue)

    def _present(self) -> None:
        """Says what is new about the player's situation."""
        dialogue, game = self.dialogue, self.game
        if game.table.stage == Stage.STAGE_CLOSED or (self._seated and game.me is None):
            raise ExitTable
        if game.is_over:
            if not self._told_end:
                self._told_end = True
                if lines := after_the_game(game):
                    dialogue.say("\n".join(["", *lines]))
        elif game.is_out and not self._told_out:
            self._told_out = True
            if game.me and not game.me.resigned:
                dialogue.say("You must still show cards. Type auto to have the server do that.")
            dialogue.say("Once every person is out, skip goes straight to the end.")
        if game.must_act:
            number = game.view.position.turn.number
            own_turn = game.view.position.turn.seat == game.view.seat
            if self._awaited != game.view.seat:
                dialogue.terminal.ring()
            if own_turn and self._turn_shown != number:
                self._turn_shown = number
                turn.show_surroundings(dialogue)
        awaited, self._awaited = self._awaited, game.view.position.prompt.seat
        members = game.table.members
        person = any(m.character == self._awaited and not m.bot and not m.away for m in members)
        if self._asking or not self._awaited or (person and awaited != self._awaited):
            self._offer()

    def _offer(self) -> None:
        dialogue, game = self.dialogue, self.game
        if game.must_act:
            turn.offer(dialogue)
            return
        dialogue.say("\nWhat next?" if game.is_over else game.waiting_for())
        for number, command in enumerate(shortcuts(game), 1):
            about = "" if command.names[0] == "quit" else f": {command.about}"
            dialogue.say(f"  {number}. {capital(command.names[0])}{about}")

    def _say_goodbye(self) -> None:
        session, game = self.dialogue.session, self.game
        done = game.is_over or game.me is None
        if self._seated:
            session.remember(game.code, over=done)
        if not done:
            command = session.resume_command(game.code)
            self.dialogue.say("Your seat is kept. Come back with:")
            self.dialogue.terminal.draw(f"  {command}")
