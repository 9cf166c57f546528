"""The `clueless` command."""

import io
import os
import sys

import typer

app = typer.Typer(
    help="Clue-Less: the deduction board game, with friends or bots. Try `clueless play`.",
    no_args_is_help=True,
    # Rich's help costs a fifth of a second, and its tracebacks would show tokens.
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def main() -> None:
    # gRPC's own log lines would land in the middle of a game.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    app(prog_name="clueless")
