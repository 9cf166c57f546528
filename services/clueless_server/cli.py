"""The `clueless-server` command."""

import typer

from clueless_server.commands import admin, check_edition, nodes, serve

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
app.command()(nodes.head)
app.command()(nodes.worker)
app.command()(nodes.hand_over)
app.command()(admin.status)
app.command()(admin.drain)
app.command()(admin.end)


def main() -> None:
    app(prog_name="clueless-server")
