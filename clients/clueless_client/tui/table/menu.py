"""The table's menu: who is here, the commands that have no key, inviting and quitting."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial

from textual.containers import VerticalGroup

from clueless_client.presenter import commands, moderation
from clueless_client.tui.dialogs.choose import Choose, Pick
from clueless_client.tui.dialogs.invite import Invite
from clueless_client.tui.table.commands import KEYS, use
from clueless_client.tui.table.controller import TableController
from clueless_client.tui.table.moderation import moderate
from clueless_client.tui.widgets.players import Players
from clueless_client.tui.widgets.text import TextLabel

_Action = Callable[[], Awaitable[None]]
# These cannot be undone, so they come after the harmless choices, away from the cursor.
_FINAL = (commands.RESIGN, commands.LEAVE, commands.END_GAME)


async def show_menu(table: TableController) -> None:
    game = table.game
    about = VerticalGroup(Players(game), TextLabel(f"{game.words.settings()}.", classes="faint"))
    if action := await table.ask(Choose(f"Game {game.code}", list(_picks(table)), about)):
        await action()


def _picks(table: TableController) -> Iterator[Pick[_Action]]:
    presenter = table.presenter
    picks: dict[commands.Command, Pick[_Action]] = {
        command: Pick(partial(use, table, command), offer.label, command.hint)
        for command, offer in presenter.offers.items()
        if command not in KEYS
    }
    yield from (pick for command, pick in picks.items() if command not in _FINAL)
    if table.game.me and not table.game.is_over:
        now = "end by themselves" if presenter.routine.enabled else "wait for you"
        yield Pick(partial(_switch_routine, table), "Idle turns", f"now they {now}")
    if presenter.invitations():
        yield Pick(partial(invite, table), "Invite", "the link, its QR code and the command")
    if moderation.others(table.game):
        yield Pick(partial(moderate, table), "Mute, block or report", "another person here")
    yield from (pick for command, pick in picks.items() if command in _FINAL)
    yield Pick(table.quit, "Quit", "your seat is kept" if presenter.quitting_keeps_seat else "")


async def _switch_routine(table: TableController) -> None:
    routine = table.presenter.routine
    routine.enable(not routine.enabled)
    what = "ends by itself" if routine.enabled else "waits for you"
    table.screen.show_message(f"From now on a turn with nothing left to decide {what}.")
    table.redraw_keys()


async def invite(table: TableController) -> None:
    if table.presenter.invitations():
        await table.ask(Invite(table.presenter))
