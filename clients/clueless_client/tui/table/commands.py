"""The keys for table commands, and the dialogs that ask for a command's arguments."""

from collections.abc import Callable, Mapping
from functools import partial

from clueless_client.presenter import commands
from clueless_client.presenter.commands import Command
from clueless_client.presenter.game_options import read_level
from clueless_client.presenter.offers import Offer
from clueless_client.presenter.text import capital, duration
from clueless_client.tui.dialogs import settings
from clueless_client.tui.dialogs.choose import Choose, Pick
from clueless_client.tui.dialogs.notes import Notes
from clueless_client.tui.table.controller import TableController
from clueless_client.tui.widgets.keys import Key

# These commands have keys of their own. The table's menu lists all the others.
KEYS = {
    commands.JOIN: "j",
    commands.PICK_CHARACTER: "Enter",
    commands.PICK_TEAM: "t",
    commands.ADD_BOT: "b",
    commands.REMOVE: "x",
    commands.CHANGE_SETTINGS: "o",
    commands.START: "s",
    commands.CHAT: "c",
    commands.TEAM_CHAT: "t",
    commands.REMATCH: "r",
    commands.DECLINE_REMATCH: "d",
}
_TARGET_HEADINGS = {
    commands.REMOVE: "Remove whom?",
    commands.LEND: "Lend whose seat to a bot?",
    commands.TRANSFER_HOST: "Who will be the host?",
}


def keys(table: TableController, actions: Mapping[Command, Callable[[], object]]) -> list[Key]:
    """Makes a key for each of these commands that is offered now."""
    offers = table.presenter.offers
    return [
        Key(KEYS[command], offers[command].label, action)
        for command, action in actions.items()
        if command in offers
    ]


def start(table: TableController, command: Command) -> None:
    """Uses a command in the background, and shows the reason if that fails."""
    table.screen.run_task(partial(use, table, command))


async def use(table: TableController, command: Command) -> None:
    """Asks for whatever a command needs, and then carries it out."""
    offer = table.presenter.require(command)
    if command is commands.WRITE_NOTES:
        # The dialog stays open when the game ends, as closing it would lose what was written.
        await table.ask(Notes(table.game), lambda: True)
    elif (arguments := await _ask_arguments(table, offer)) is not None:
        await table.run(command, *arguments)


async def _ask_arguments(table: TableController, offer: Offer) -> tuple[object, ...] | None:
    """Returns None if the player closed a dialog without answering."""
    game, command = table.game, offer.command

    def still_offered() -> bool:
        return command in table.presenter.offers

    if command is commands.ADD_BOT:
        levels = [Pick(level, capital(level), about) for level, about in settings.LEVELS.items()]
        level = await table.ask(Choose("Add a bot", levels), still_offered)
        return (read_level(level),) if level else None
    if command is commands.CHANGE_SETTINGS:
        editions = await game.client.list_editions()
        values = await table.ask(settings.of_table(editions, game.table.settings), still_offered)
        if not values:
            return None
        return (settings.options_in(values).settings(settings.edition_in(values, editions)),)
    if command is commands.SET_CLOCK:
        clocks = [
            Pick((seconds,), duration(seconds) if seconds else "No clock")
            for seconds in settings.CLOCKS
            if seconds != game.table.clock_seconds
        ]
        return await table.ask(Choose("Time for a turn", clocks), still_offered)
    if command is commands.PICK_TEAM and len(offer.targets) == 1:
        return (offer.targets[0].id,)
    if offer.targets:
        picks = [Pick(each.id, each.name, each.character) for each in offer.targets]
        dialog = Choose(_TARGET_HEADINGS.get(command, offer.label), picks)
        target = await table.ask(dialog, still_offered)
        return (target,) if target else None
    return offer.arguments
