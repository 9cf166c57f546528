"""Shows what to send friends: the game's link with its QR code, and the commands."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalGroup

from clueless_client.presenter.qr_code import qr_code
from clueless_client.presenter.table import TablePresenter
from clueless_client.presenter.text import clean
from clueless_client.tui import palette
from clueless_client.tui.dialogs.dialog import Dialog
from clueless_client.tui.widgets.keys import Key
from clueless_client.tui.widgets.text import TextLabel

# The border and the keys take these rows, and the words beside the code need these columns.
_OTHER_ROWS, _OTHER_COLUMNS = 3, 36


class Invite(Dialog[None]):
    DEFAULT_CSS = """
    Invite > #box { width: 100; }
    Invite > #box > KeyBar { margin-top: 0; }
    Invite Horizontal { height: auto; }
    Invite #code { width: auto; margin-right: 1; }
    Invite VerticalGroup > TextLabel { margin-bottom: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "copy_link"),
        Binding("c", "copy_command"),
        Binding("enter", "cancel"),
    ]
    CANCEL = "Close"

    def __init__(self, presenter: TablePresenter) -> None:
        super().__init__("Invite friends")
        self._link = clean(presenter.link)
        self._invitations = presenter.invitations()
        self._warning = presenter.invitation_warning
        self._pictures = presenter.session.profile.read().pictures
        self._code = TextLabel(id="code")
        self._copied = TextLabel(classes="faint")

    def body(self) -> ComposeResult:
        ways = [("In a browser", self._link)] if self._link else []
        labels = [
            TextLabel(Text.assemble(f"{heading}\n", (text, palette.GOOD)))
            for heading, text in (*ways, *self._invitations)
        ]
        labels += [TextLabel(self._warning)] if self._warning else []
        yield Horizontal(self._code, VerticalGroup(*labels, self._copied))

    def keys(self) -> list[Key]:
        link = [Key("y", "Copy link", self.action_copy_link)] if self._link else []
        return [*link, Key("c", "Copy command", self.action_copy_command)]

    def on_mount(self) -> None:
        self.on_resize()
        self.action_copy_link()

    def on_resize(self) -> None:
        columns, rows = self.app.size
        shows = self._pictures and not self.app.no_color
        code = qr_code(self._link, columns - _OTHER_COLUMNS, rows - _OTHER_ROWS) if shows else None
        self._code.display = code is not None
        self._code.show(code or "")

    def action_copy_link(self) -> None:
        if self._link:
            self._copy("link", self._link)
        else:
            self.action_copy_command()

    def action_copy_command(self) -> None:
        # The last invitation is the one for people who have no seat yet.
        self._copy("command", self._invitations[-1].command)

    def _copy(self, what: str, text: str) -> None:
        self.app.copy_to_clipboard(text)
        self._copied.show(f"The {what} is copied, if your terminal allows it.")
