"""The main loop at a table: say what is new, read a line, and carry it out."""

import asyncio
import contextlib

from clueless.refusal import Refused
from clueless.table.text import read_name
from clueless.v1.table_pb2 import Stage
from clueless_client.connection.session import Session
from clueless_client.plain import lobby, turn
from clueless_client.plain.commands import TypedCommand, named
from clueless_client.plain.dialogue import Dialogue, ExitTable, QuestionCancelled
from clueless_client.plain.ending import after_the_game
from clueless_client.plain.parsing import read, shortcuts
from clueless_client.plain.terminal import Terminal
from clueless_client.presenter import commands
from clueless_client.presenter.followed import follow
from clueless_client.presenter.table import SEAT_IS_KEPT, TablePresenter
from clueless_client.presenter.text import capital
from clueless_client.problem import Problem


async def ask_name(terminal: Terminal) -> str:
    while (name := await terminal.ask("What is your name? ")) is not None:
        try:
            return read_name(name)
        except Refused as refused:
            terminal.say(str(refused))
    raise Problem("No name was given.")


async def show_table(
    session: Session, code: str, terminal: Terminal, *, stay_at_end: bool = True
) -> TablePresenter:
    """Shows a table, and then each of its rematches, until the player quits. Returns the last."""
    while True:
        async with follow(session.client, code, session.player.id) as game:
            table = TablePresenter(session, game)
            await table.arrive()
            await _TableLoop(Dialogue(table, terminal), stay_at_end).run()
            if resume_command := await table.close():
                terminal.say(f"{table.clock_warning} {SEAT_IS_KEPT}".lstrip())
                terminal.draw(f"  {resume_command}")
        if not (code := table.next_game):
            return table


class _TableLoop:
    def __init__(self, dialogue: Dialogue, stay_at_end: bool) -> None:
        self.dialogue = dialogue
        self.table = dialogue.table
        self.game = dialogue.game
        self._stay_at_end = stay_at_end
        self._presented: object = None
        self._awaited = ""
        self._turn_shown = 0
        self._told_out = False
        self._told_end = False
        self._carrying_out = False

    async def run(self) -> None:
        """Reads and carries out lines until the player quits or cannot stay."""
        dialogue = self.dialogue
        await self._welcome()
        # This task prints the story and connection changes while a command is under way.
        printer = asyncio.create_task(self._keep_printing())
        routine = asyncio.create_task(self.table.routine.run(lambda: self._carrying_out))
        try:
            while True:
                await self._take_one_line()
        except ExitTable:
            dialogue.print_new_lines()
        except asyncio.CancelledError:
            # Ctrl-C is one more way to quit.
            dialogue.say()
            if task := asyncio.current_task():
                task.uncancel()
        finally:
            printer.cancel()
            routine.cancel()

    async def _keep_printing(self) -> None:
        with contextlib.suppress(Refused, OSError):  # The main loop meets the same failure.
            async for _ in self.game.changes():
                self.dialogue.print_new_lines()

    @property
    def _asking(self) -> bool:
        """Says whether the table is waiting for this player, so that a prompt is shown."""
        hosting = commands.CHANGE_SETTINGS in self.table.offers
        return self.game.must_act or self.game.is_over or hosting

    def _numbered(self) -> list[tuple[int, TypedCommand]]:
        everything = enumerate(shortcuts(self.table), 1)
        return [(number, each) for number, each in everything if not each.why_not(self.table)]

    @property
    def _situation(self) -> object:
        """A value that changes whenever the question or its numbered choices do."""
        return self.dialogue.question_state, self._numbered(), self.game.table.awaited[:]

    async def _take_one_line(self) -> None:
        dialogue = self.dialogue
        dialogue.print_new_lines()
        if self._presented != self._situation:
            self._presented = self._situation
            self._present()
        try:
            line = await dialogue.next_line(
                asking=self._asking,
                wanted=self._is_wanted,
                still_current=lambda: self._presented == self._situation,
            )
        except QuestionCancelled:
            return
        self._carrying_out = True
        try:
            if line:
                await read(dialogue, line).carry_out()
            else:
                self._offer()
        except QuestionCancelled:
            self._presented = None
        except (Problem, Refused) as error:
            dialogue.say(str(error))
        finally:
            self._carrying_out = False

    def _is_wanted(self, line: str) -> bool:
        """Says whether to take a line now. A piped line waits unless it is a usable command."""
        if self._asking or self.dialogue.terminal.interactive:
            return True
        words = line.casefold().split()
        command = named(" ".join(words[:2]), self.table) or named("".join(words[:1]), self.table)
        return command is not None and not command.why_not(self.table)

    async def _welcome(self) -> None:
        dialogue, game = self.dialogue, self.game
        dialogue.say(f"Game {game.code}: {game.words.settings()}.")
        dialogue.say(game.edition.story)
        if game.view.seat:
            dialogue.say(f"You are {game.words.name(game.view.seat)}.")
        await lobby.show_players(dialogue, "")
        dialogue.say("Type help for the commands, rules for the rules, or quit to stop for now.\n")
        if game.table.stage == Stage.STAGE_LOBBY:
            dialogue.skip_old_story(keep=0)
            if not self.table.in_quick_match_lobby:
                await lobby.invite(dialogue, "")
        elif self.table.session.advertised and self.table.invitations():
            await lobby.invite(dialogue, "")
        if self.table.arrival_warning:
            dialogue.say(self.table.arrival_warning)
        if game.table.stage != Stage.STAGE_LOBBY:
            dialogue.skip_old_story()
            if not game.must_act and not game.is_over:
                dialogue.print_new_lines()
                turn.show_surroundings(dialogue)

    def _present(self) -> None:
        """Says what is new about the player's situation."""
        dialogue, game = self.dialogue, self.game
        if self.table.reason_to_exit():
            raise ExitTable
        if game.is_over:
            if not self._told_end:
                self._told_end = True
                if lines := after_the_game(game):
                    dialogue.say("\n".join(["", *lines]))
            if not self._stay_at_end:
                raise ExitTable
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
        for number, command in self._numbered():
            about = "" if command.names[0] == "quit" else f": {command.about}"
            dialogue.say(f"  {number}. {capital(command.names[0])}{about}")
