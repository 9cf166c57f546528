"""The `clueless` command."""

import io
import os
import sys

import typer

from clueless_client.commands import (
    arena,
    demo,
    home,
    identity,
    listing,
    loadtest,
    playing,
    records,
    review,
    solve,
)

app = typer.Typer(
    help="Clue-Less: the deduction board game, with friends or bots. "
    "Run it with no command for the home screen, or try `clueless play`.",
    # Rich's help costs a fifth of a second, and its tracebacks would show tokens.
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)

app.callback(invoke_without_command=True)(home.home)
app.command()(playing.play)
app.command()(playing.host)
app.command()(playing.join)
app.command()(playing.quick)
app.command()(playing.resume)
app.command()(playing.watch)
app.command()(demo.demo)
app.command()(listing.games)
app.command()(listing.stats)
app.command()(listing.rules)
app.command()(listing.editions)
app.command()(records.replay)
app.command()(records.export)
app.command()(review.review)
app.command()(solve.solve)
app.command()(arena.arena)
app.command()(loadtest.loadtest)
app.add_typer(identity.identity, name="identity")


def main() -> None:
    # gRPC's own log lines would land in the middle of a game.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    app(prog_name="clueless")
