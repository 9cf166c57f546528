"""The dialogs for muting, blocking and reporting another person at the table."""

from clueless.table.text import MAX_CHAT
from clueless_client.presenter import moderation
from clueless_client.presenter.offers import Target
from clueless_client.presenter.text import capital
from clueless_client.tui.dialogs.choose import Choose, Pick
from clueless_client.tui.dialogs.entry import Entry
from clueless_client.tui.table.controller import TableController
from clueless_client.tui.widgets.text import line_input


async def moderate(table: TableController) -> None:
    client = table.game.client
    people = [Pick(each, each.name, each.character) for each in moderation.others(table.game)]
    if not (person := await table.ask(Choose("Who?", people), _always)):
        return
    verbs = moderation.verbs_for(await moderation.get_account(client), person.id)
    picks = [Pick(verb, capital(verb), moderation.VERBS[verb]) for verb in verbs]
    if not (verb := await table.ask(Choose(person.name, picks), _always)):
        return
    if verb == "report":
        said = await table.ask(_report_dialog(table, person), _always)
    else:
        _, said = await moderation.relate(client, verb, person.id)
    if said:
        table.screen.show_message(said)


def _report_dialog(table: TableController, person: Target) -> Entry[str]:
    async def send(reason: str) -> str:
        return (await moderation.report(table.game.client, person.id, reason, table.game.code))[1]

    about = "Say what they did. The server's operator gets it, with this game's chat."
    return Entry(f"Report {person.name}", about, [("Reason", line_input(MAX_CHAT))], send)


def _always() -> bool:
    """These dialogs stay open when the game starts or ends."""
    return True
