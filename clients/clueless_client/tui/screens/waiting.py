"""What is on show between two screens."""

from textual.app import ComposeResult

from clueless_client.presenter.text import clean
from clueless_client.tui.screens.base import BaseScreen
from clueless_client.tui.widgets.words import Words


class WaitingScreen(BaseScreen[None]):
    DEFAULT_CSS = """
    WaitingScreen { align: center middle; }
    WaitingScreen Words { text-align: center; color: $primary; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._status = Words()

    def compose(self) -> ComposeResult:
        yield self._status

    def say(self, status: str) -> None:
        self._status.show(clean(status))

    def take_notice(self, notice: str) -> None:
        """Progress is shown while it lasts. Anything else outstays this screen."""
        if notice.endswith("..."):
            self.say(notice)
        else:
            self.tell(notice)
