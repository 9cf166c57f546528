"""Asking a player questions while the game goes on around them."""

import asyncio
from collections.abc import Callable, Mapping, Sequence

from clueless_client.connection.session import Session
from clueless_client.plain.terminal import Terminal
from clueless_client.presenter.followed import FollowedGame
from clueless_client.presenter.names import NoMatch, fold, match
from clueless_client.presenter.narration import Tone
from clueless_client.problem import Problem

# On coming back to a game, how much of its story is told again.
RECAP = 20


class Leaving(Exception):
    """The player is done with this table, and perhaps going to the next."""

    def __init__(self, next_game: str = "") -> None:
        self.next_game = next_game


class Withdrawn(Exception):
    """A question went unanswered: the player backed out, or the game moved on."""


class Dialogue:
    def __init__(self, session: Session, game: FollowedGame, terminal: Terminal) -> None:
        self.session = session
        self.game = game
        self.terminal = terminal
        self.pictures = session.profile.read().pictures
        self._told = 0
        self._connected = True

    def say(self, text: str = "") -> None:
        self.terminal.say(text)

    def skip_old_story(self, keep: int = RECAP) -> None:
        story = self.game.story
        deal = next((index for index, line in enumerate(story) if line.tone == Tone.DRAMA), 0)
        self._told = max(deal, len(story) - keep)
        if self._told > deal and keep:
            self.say("Lately (type history for more):")

    def tell_news(self) -> None:
        for line in self.game.story[self._told :]:
            self.say(f"\n{line.text}" if line.tone == Tone.TURN else line.text)
        self._told = len(self.game.story)
        if self._connected != self.game.connected:
            self._connected = self.game.connected
            lost = "The connection is lost. Trying again; your seat is kept."
            self.say("Connected again." if self._connected else lost)

    @property
    def moment(self) -> tuple[object, ...]:
        """Changes whenever an open question may no longer stand."""
        game = self.game
        prompt = game.view.position.prompt.id
        return game.table.stage, prompt, game.must_act, game.is_host, game.me is None

    async def next_line(
        self, *, asking: bool = True, wanted: Callable[[str], bool] = lambda _: True
    ) -> str:
        """The next line, once it is `wanted`. Raises Withdrawn if the game moves on first."""
        moment, terminal, game = self.moment, self.terminal, self.game
        while self.moment == moment:
            self.tell_news()
            line = terminal.peek()
            if line is not None and wanted(line):
                return terminal.take()
            only_watching = game.me is None and not asking and not terminal.interactive
            if terminal.exhausted and not only_watching:
                raise Leaving
            if asking:
                terminal.prompt()
            await self._input_or_change()
        raise Withdrawn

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
                raise Withdrawn
            if fold(line) == ("quit",):
                raise Leaving
            try:
                index = numbered(line, len(keys))
                return match(line, options, what) if index is None else keys[index]
            except NoMatch as error:
                self.say(str(error) if line else f"{question} Type a number or a name, or back.")
            except Problem as error:
                self.say(str(error))

    async def confirm(self, question: str) -> None:
        """Raises Withdrawn unless the player says yes."""
        self.say(f"{question} (yes or no)")
        if fold(await self.next_line()) not in (("y",), ("yes",)):
            self.say("Nothing was done.")
            raise Withdrawn


def numbered(line: str, count: int) -> int | None:
    """The index of the item whose number was typed, or None if the line is not a number."""
    digits = line.strip().removesuffix(".")
    if not digits.isdecimal():
        return None
    if len(digits) > 6 or not 1 <= int(digits) <= count:
        raise Problem(f"Choose a number from 1 to {count}." if count > 1 else "Only 1 is on offer.")
    return int(digits) - 1
