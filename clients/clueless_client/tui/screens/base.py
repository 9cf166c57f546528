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
    def tell(self, text: str) -> None:
        self.notify(clean_lines(text), markup=False)

    def complain(self, error: Exception | str) -> None:
        # Only the latest, or a key held down would paper over the game.
        self.app.clear_notifications()
        self.notify(clean_lines(str(error)), severity="error", timeout=8, markup=False)

    @work
    async def attempt(self, task: Callable[[], Awaitable[object]]) -> None:
        """Does something in the background, and shows the sentence if it is refused."""
        try:
            await task()
        except (Refused, Problem) as error:
            self.complain(error)

    def finish(self, result: Result | None = None) -> None:
        """Closes this screen, and whatever is open over it. A second call does nothing."""
        if self in self.app.screen_stack:
            while not self.is_active:
                self.app.pop_screen()
            self.dismiss(result)
