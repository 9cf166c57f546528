"""`clueless rules`: explains how to play an edition."""

from typing import Annotated

import typer

from clueless_client.commands.shared import flags
from clueless_client.commands.shared.running import reporting_errors, run, with_connect_options
from clueless_client.connection.options import ConnectOptions


@with_connect_options
def rules(
    options: ConnectOptions,
    which: Annotated[str, typer.Argument(metavar="[EDITION]", show_default=False)] = "",
    edition: flags.EditionName = "",
) -> None:
    """Explain how to play."""
    from clueless_client.commands.shared.queries import find_editions
    from clueless_client.plain.board import show_rules
    from clueless_client.plain.terminal import Terminal
    from clueless_client.presenter.game_options import read_edition

    found = run(find_editions(options))
    with reporting_errors():
        show_rules(Terminal(), read_edition(which or edition, found))
