"""The `clueless-server` command."""

import typer

from clueless_server.commands import nodes, serve

app = typer.Typer(
    help="Host games of Clue-Less. Every option is also a variable: --port is CLUELESS_PORT.",
    no_args_is_help=True,
    add_completion=False,
    # Those would print local variables, passwords among them.
    pretty_exceptions_enable=False,
)
app.command()(serve.serve)
app.command(rich_help_panel="Cluster")(nodes.head)
app.command(rich_help_panel="Cluster")(nodes.worker)


def main() -> None:
    app(prog_name="clueless-server")
