"""The screen that is shown while the client connects or moves between screens."""

from textual.app import ComposeResult

from clueless_client.presenter.text import clean
from clueless_client.tui.screens.base import BaseScreen
from clueless_client.tui.widgets.text import TextLabel


class WaitingScreen(BaseScreen[None]):
    DEFAULT_CSS = """
    WaitingScreen { align: center middle; }
    WaitingScreen TextLabel { text-align: center; color: $primary; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._status = TextLabel()

    def compose(self) -> ComposeResult:
        yield self._status

    def say(self, status: str) -> None:
        self._status.show(clean(status))

    def show_notice(self, notice: str) -> None:
        """Shows progress on this screen, and anything else as a notification that outlasts it."""
        if notice.endswith("..."):
            self.say(notice)
        else:
            self.show_message(notice)
