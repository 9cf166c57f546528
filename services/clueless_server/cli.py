"""The `clueless-server` command."""

from typing import Annotated

import typer

from clueless_server.commands import admin, backups, check_edition, moderation, nodes, repair, serve

app = typer.Typer(
    help="Host games of Clue-Less. Every option is also a variable: --port is CLUELESS_PORT.",
    no_args_is_help=True,
    add_completion=False,
    # Output is plain text, as errors end up in a service's log.
    rich_markup_mode=None,
    context_settings={"max_content_width": 100},
    # Pretty exceptions would print local variables, passwords among them.
    pretty_exceptions_enable=False,
)
app.command()(serve.serve)
app.command()(check_edition.check_edition)
app.command()(backups.backup)
app.command()(backups.restore)
app.command()(repair.repair)
app.command()(nodes.head)
app.command()(nodes.worker)
app.command()(nodes.hand_over)
app.command()(admin.status)
app.command()(admin.drain)
app.command()(admin.end)
app.command()(moderation.find)
app.command()(moderation.reports)
app.command()(moderation.close_report)
app.command()(moderation.ban)
app.command()(moderation.unban)
app.command()(moderation.rename)
app.command()(moderation.revoke)
app.command()(moderation.log)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"clueless-server {version('clueless')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version and exit."
        ),
    ] = False,
) -> None:
    pass


def main() -> None:
    app(prog_name="clueless-server")
