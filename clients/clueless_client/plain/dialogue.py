"""Asks a player questions, and keeps printing the game's story while it waits."""

import asyncio
from collections.abc import Callable, Iterable, Mapping, Sequence

from clueless.names import NoMatch, card_names, fits, fold, match, respell
from clueless_client.plain.terminal import Terminal
from clueless_client.presenter.commands import Command
from clueless_client.presenter.narration import Tone
from clueless_client.presenter.offers import Target
from clueless_client.presenter.table import Confirmation, TablePresenter
from clueless_client.problem import Problem

# A player who comes back to a game is shown this many lines of its story.
RECAP_LINES = 20
_YES = (("y",), ("yes",), ("yeah",), ("yep",), ("yes", "please"))


class ExitTable(Exception):
    """Raised to end the main loop, when the player quits or the input ends."""


class QuestionCancelled(Exception):
    """Raised when the player backs out of a question, or the game changes before the answer."""


class Dialogue:
    def __init__(self, table: TablePresenter, terminal: Terminal) -> None:
        self.table = table
        self.game = table.game
        self.terminal = terminal
        self.pictures = table.session.profile.read().pictures
        self._lines_shown = 0
        self._connected = True

    def say(self, text: str = "") -> None:
        self.terminal.say(text)

    @property
    def edition_names(self) -> list[str]:
        """Everything that a card or a place is called."""
        edition = self.game.edition
        names = [name for each in card_names(edition.cards).values() for name in each]
        return [*names, *{place.name for place in edition.board.places}, "secret passage", "center"]

    def understand(self, typed: str, more_names: Iterable[str] = ()) -> str:
        """Corrects the near misses of names in what was typed, and says that it has."""
        text, corrections = respell(typed, [*self.edition_names, *more_names])
        self.say_corrections(corrections)
        return text

    def say_corrections(self, corrections: Mapping[str, str]) -> None:
        for typed, meant in corrections.items():
            self.say(f'Reading "{typed}" as "{meant}".')

    def skip_old_story(self, keep: int = RECAP_LINES) -> None:
        story = self.game.story
        deal = next((index for index, line in enumerate(story) if line.tone == Tone.IMPORTANT), 0)
        self._lines_shown = max(deal, len(story) - keep)
        if self._lines_shown > deal and keep:
            self.say("Lately (type history for more):")

    def print_new_lines(self) -> None:
        for line in self.game.story[self._lines_shown :]:
            self.say(f"\n{line.text}" if line.tone == Tone.TURN else line.text)
        self._lines_shown = len(self.game.story)
        if self._connected != self.game.connected:
            self._connected = self.game.connected
            lost = "The connection is lost. Trying again; your seat is kept."
            advice = self.table.lost_connection_advice
            self.say("Connected again." if self._connected else f"{lost} {advice}".rstrip())

    @property
    def question_state(self) -> tuple[object, ...]:
        """A value that changes whenever an open question may have become out of date."""
        game = self.game
        prompt = game.view.position.prompt.id
        return game.table.stage, prompt, game.must_act, game.is_host, game.me is None

    async def next_line(
        self,
        *,
        asking: bool = True,
        wanted: Callable[[str], bool] = lambda _: True,
        still_current: Callable[[], bool] = lambda: True,
    ) -> str:
        """Waits for a line that is `wanted`.

        Raises QuestionCancelled if the game moves on first.
        """
        question_state, terminal, game = self.question_state, self.terminal, self.game
        while self.question_state == question_state and still_current():
            self.print_new_lines()
            line = terminal.peek()
            if line is not None and wanted(line):
                return terminal.take()
            only_watching = game.me is None and not asking and not terminal.interactive
            if terminal.exhausted and not only_watching:
                raise ExitTable
            if asking:
                terminal.prompt()
            await self._input_or_change()
        raise QuestionCancelled

    async def _input_or_change(self) -> None:
        async def change() -> None:
            await self.game.until(lambda: self._state() != before)

        before, head = self._state(), (self.terminal.peek(), self.terminal.exhausted)

        async def typed() -> None:
            while (self.terminal.peek(), self.terminal.exhausted) == head:
                await self.terminal.more()

        waits = [asyncio.create_task(change()), asyncio.create_task(typed())]
        try:
            done, _ = await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
            for each in done:
                each.result()
        finally:
            for each in waits:
                each.cancel()

    def _state(self) -> tuple[object, ...]:
        return self.game.view.seq, len(self.game.story), self.game.connected

    async def choose(
        self,
        question: str,
        options: Mapping[str, Sequence[str]],
        what: str,
        remark: Callable[[str], str] = lambda _: "",
    ) -> str:
        """Has the player pick an option, by number or by name."""
        keys = list(options)
        self.say(f"{question} (or back)")
        for number, key in enumerate(keys, 1):
            self.say(f"  {number}. {options[key][0]}{remark(key)}")
        while True:
            line = await self.next_line()
            if fold(line) in (("back",), ("cancel",)):
                raise QuestionCancelled
            if fold(line) == ("quit",):
                raise ExitTable
            try:
                if (index := numbered(line, len(keys))) is not None:
                    return keys[index]
                names = (name for each in options.values() for name in each)
                return match(self.understand(line, names), options, what)
            except NoMatch as error:
                self.say(str(error) if line else f"{question} Type a number or a name, or back.")
            except Problem as error:
                self.say(str(error))

    async def confirm(self, question: str) -> None:
        """Returns if the player says yes, and raises QuestionCancelled otherwise."""
        self.say(f"{question} (yes or no)")
        if fold(await self.next_line()) not in _YES:
            self.say("Nothing was done.")
            raise QuestionCancelled

    async def accept(self, confirmation: Confirmation) -> bool:
        """Asks one of the presenter's confirmations. A refusal raises QuestionCancelled."""
        await self.confirm(f"{confirmation.text} {confirmation.yes}?")
        return True

    async def run(self, command: Command, *arguments: object) -> None:
        """Carries out a table command, and exits the table if the command leads away from it."""
        await self.table.run(command, *arguments, confirm=self.accept)
        if self.table.is_done:
            raise ExitTable

    async def pick_target(self, targets: Sequence[Target], typed: str) -> str:
        """Returns the id of the player that was typed, and asks if that is not clear."""
        options = {each.id: (each.name, each.character) for each in targets}
        # Two people can share a name, and then only a number tells them apart.
        if typed and len(fits(typed, options)) < 2:
            return match(typed, options, "player")
        return await self.choose("Who?", options, "player")


def numbered(line: str, count: int) -> int | None:
    """Returns the index of the item whose number was typed, or None if the line is not a number."""
    digits = line.strip().removesuffix(".")
    if not digits.isdecimal():
        return None
    if len(digits) > 6 or not 1 <= int(digits) <= count:
        raise Problem(f"Choose a number from 1 to {count}." if count > 1 else "Only 1 is on offer.")
    return int(digits) - 1
