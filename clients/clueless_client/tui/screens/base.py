"""What every full screen can do."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from textual import work
from textual.screen import Screen

from clueless.refusal import Refused
from clueless_client.presenter.text import clean_lines
from clueless_client.problem import Problem

Result = TypeVar("Result")


class BaseScreen(Screen[Result | None]):
    def show_message(self, text: str) -> None:
        self.notify(clean_lines(text), markup=False)

    def show_error(self, error: Exception | str) -> None:
        # Only the latest error is shown, or a key held down would cover the game with them.
        self.app.clear_notifications()
        self.notify(clean_lines(str(error)), severity="error", timeout=8, markup=False)

    @work
    async def run_task(self, task: Callable[[], Awaitable[object]]) -> None:
        """Runs a task in the background, and shows the message if it fails."""
        try:
            await task()
        except (Refused, Problem) as error:
            self.show_error(error)

    def finish(self, result: Result | None = None) -> None:
        """Closes this screen, and whatever is open over it. A second call does nothing."""
        if self in self.app.screen_stack:
            while not self.is_active:
                self.app.pop_screen()
            self.dismiss(result)
