"""`clueless` with no command: opens the Home screen, or prints the help."""

from typing import Annotated

import typer

from clueless_client.commands.shared import flags
from clueless_client.commands.shared.running import refuse_options_before, say, with_connect_options
from clueless_client.connection.options import ConnectOptions


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        say(f"clueless {version('clueless')}")
        raise typer.Exit


@with_connect_options
def home(
    options: ConnectOptions,
    context: typer.Context,
    plain: flags.Plain = False,
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version and exit."
        ),
    ] = False,
) -> None:
    if command := context.invoked_subcommand:
        refuse_options_before(context, command)
        return
    from clueless_client.commands.shared.front_end import has_full_screen, open_home

    if has_full_screen(plain=plain):
        open_home(options)
    else:
        say(context.get_help())
