"""Drives the full-screen client in tests: reads its text, presses keys and clicks."""

import asyncio
import re
from contextlib import asynccontextmanager

from rich.cells import cell_len
from rich.text import Text

from clueless_client.presenter.routine import routine_action
from clueless_client.tui.app import CluelessApp
from clueless_client.tui.dialogs.choose import Choose
from clueless_client.tui.dialogs.confirm import Confirm
from clueless_client.tui.dialogs.trio import TrioPicker
from clueless_client.tui.table import move_keys
from clueless_client.tui.table.screen import TableScreen

SMALL, LARGE = (80, 24), (140, 45)


@asynccontextmanager
async def run_app(navigator, size=SMALL):
    app = CluelessApp(navigator)
    async with app.run_test(size=size, notifications=True) as pilot:
        yield Player(app, pilot)
    await app.wait_closed()


class Player:
    def __init__(self, app, pilot):
        self.app = app
        self.pilot = pilot
        self.bells = 0
        app.bell = self._ring

    def _ring(self):
        self.bells += 1

    @property
    def table(self):
        return next((s for s in self.app.screen_stack if isinstance(s, TableScreen)), None)

    @property
    def game(self):
        return self.table.game

    def strips(self):
        update = self.app.screen._compositor.render_update(
            full=True, screen_stack=self.app._background_screens
        )
        return [[segment for strip in line for segment in strip] for line in update.strips]

    @property
    def text(self):
        with self.app._context():
            lines = ("".join(segment.text for segment in line) for line in self.strips())
            return "".join(f"{line.rstrip()}\n" for line in lines)

    async def until(self, condition, every=0.01):
        try:
            async with asyncio.timeout(60):
                while not condition():
                    assert self.app.is_running, "the client has exited"
                    await asyncio.sleep(every)
        except TimeoutError:
            raise AssertionError(f"it never happened. The screen:\n{self.text}") from None

    async def sees(self, *phrases):
        await self.until(lambda: all(map(self.text.__contains__, phrases)), every=0.04)

    async def sees_no(self, phrase):
        await self.until(lambda: phrase not in self.text, every=0.04)

    async def settled(self):
        """Waits until the screen has stopped changing."""
        before = None
        while before != (before := self.text):
            await self.pilot.pause()

    async def opens(self, kind):
        def ready():
            screen = self.app.screen
            return isinstance(screen, kind) and screen.is_mounted and screen.size.area > 0

        await self.until(ready)
        await self.pilot.pause(0)
        return self.app.screen

    async def at_stage(self, kind):
        await self.until(lambda: self.table and isinstance(self.table.view, kind))
        await self.until(
            lambda: self.table.view.size.area and not self.table.controller.ignoring_keys
        )
        return self.table.view

    async def press(self, *keys):
        await self.pilot.press(*keys)

    async def click_on(self, phrase):
        await self.sees(phrase)
        y, line = next(each for each in enumerate(self.text.split("\n")) if phrase in each[1])
        await self.pilot.click(offset=(cell_len(line[: line.index(phrase)]), y))

    async def choose(self, label):
        dialog = await self.opens(Choose)
        labels = [Text.assemble(pick.label).plain for pick in dialog.picks]
        await self._pick(next(n for n, each in enumerate(labels) if re.match(label, each)))

    async def _pick(self, index):
        await self.press(*([str(index + 1)] if index < 9 else [*["down"] * index, "enter"]))

    async def confirm(self):
        await self.opens(Confirm)
        await self.press("y")

    async def play(self, action):
        """Makes an action with the keys and the mouse, and waits for the game to take it."""
        table, verb = self.table, action.WhichOneof("kind")
        prompt = self.game.view.position.prompt.id
        await self.until(
            lambda: table.is_active and not (table.controller.ignoring_keys or table.view.moving)
        )
        listed = any(choice.action == action for choice in self.game.menu())
        if verb == "move" and not listed:
            await self.click_place(action.move)
        elif action == routine_action(self.game):
            await self.press(move_keys.KEYS[verb])
        else:
            await self.press(move_keys.KEYS.get(verb, "enter"))
            if verb in ("suggest", "accuse"):
                await self.pick_cards(getattr(action, verb))
            elif verb in ("move", "show", "pick_seat", "name_card", "look"):
                dialog = await self.opens(Choose)
                await self._pick([pick.answer for pick in dialog.picks].index(action))
            if verb in ("accuse", "use_power"):
                await self.confirm()
        await self.until(lambda: table.game.view.position.prompt.id != prompt)

    async def click_place(self, place):
        await self.pilot.pause(0)
        board = self.table.view.board
        x, y = board.region_of(place).center
        await self.pilot.click(board, offset=(int(x) - board.corner.x, int(y) - board.corner.y))

    async def pick_cards(self, cards):
        picker = await self.opens(TrioPicker)
        keys = []
        for column, card in zip(
            picker.columns, (cards.suspect, cards.weapon, cards.room), strict=True
        ):
            if column.can_focus:
                steps = [row.key for row in column.rows].index(card) - column.highlighted
                keys += [*["down" if steps > 0 else "up"] * abs(steps), "enter"]
        await self.press(*keys)
