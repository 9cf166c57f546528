"""`clueless rules`: explains how to play an edition."""

from typing import Annotated

import typer

from clueless_client.commands.shared import flags
from clueless_client.commands.shared.running import reporting_errors, run, with_connect_options
from clueless_client.connection.options import ConnectOptions


@with_connect_options
def rules(
    options: ConnectOptions,
    which: Annotated[str, typer.Argument(metavar="[EDITION|FILE]", show_default=False)] = "",
    edition: flags.EditionName = "",
) -> None:
    """Explain how to play."""
    from clueless_client.commands.shared.queries import find_editions
    from clueless_client.plain.board import show_rules
    from clueless_client.plain.terminal import Terminal
    from clueless_client.presenter.game_options import edition_file, load_edition, read_edition

    typed = which or edition
    with reporting_errors():
        file = edition_file(typed)
        found = load_edition(file) if file else read_edition(typed, run(find_editions(options)))
        show_rules(Terminal(), found)
