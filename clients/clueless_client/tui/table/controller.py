"""What the table's views need from their screen: dialogs, background tasks and commands."""

import math
import time
from collections.abc import Callable
from typing import Any

from clueless_client.presenter.commands import Command
from clueless_client.presenter.table import Confirmation, TablePresenter
from clueless_client.tui.dialogs.confirm import Confirm
from clueless_client.tui.dialogs.dialog import Answer, Dialog
from clueless_client.tui.screens.base import BaseScreen

# Keys are ignored for this long after a dialog closes itself, as they were probably meant for it.
IGNORE_KEYS_SECONDS = 0.6


class TableController:
    def __init__(
        self, screen: BaseScreen[None], presenter: TablePresenter, redraw_keys: Callable[[], None]
    ) -> None:
        self.screen = screen
        self.presenter = presenter
        self.game = presenter.game
        self.redraw_keys = redraw_keys
        self._dialogs: dict[Dialog[Any], Callable[[], object]] = {}
        self._changed_at = -math.inf

    @property
    def ignoring_keys(self) -> bool:
        """Says whether the screen has just changed, so that a key was meant for the old one."""
        return time.monotonic() - self._changed_at < IGNORE_KEYS_SECONDS

    def start_ignoring_keys(self) -> None:
        self._changed_at = time.monotonic()

    async def ask(
        self, dialog: Dialog[Answer], still: Callable[[], object] | None = None
    ) -> Answer | None:
        """Shows a dialog and returns its answer.

        The dialog closes with no answer once `still` is false or, by default, the stage changes.
        """
        stage = self.game.table.stage
        still = still or (lambda: self.game.table.stage == stage)
        if not still() or not self.screen.is_active:
            return None
        self._dialogs[dialog] = still
        try:
            return await self.screen.app.push_screen_wait(dialog)
        finally:
            del self._dialogs[dialog]

    def close_outdated_dialogs(self) -> None:
        for dialog, still in list(self._dialogs.items()):
            if dialog.is_active and not still():
                dialog.answer(None)
                self.start_ignoring_keys()
                self.screen.show_message("The game has moved on.")

    async def run(self, command: Command, *arguments: object) -> None:
        """Carries out a table command, and closes the screen if it leads away from the table."""
        await self.presenter.run(command, *arguments, confirm=self._confirm)
        if self.presenter.is_done:
            self.screen.finish()

    async def quit(self) -> None:
        if await self.presenter.confirm_quit(self._confirm, by_key=True):
            self.screen.finish()

    async def _confirm(self, confirmation: Confirmation) -> bool:
        return bool(await self.ask(Confirm(*confirmation)))
