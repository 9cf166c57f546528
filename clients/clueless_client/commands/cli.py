"""The `clueless` command."""

import io
import os
import sys

import typer

from clueless_client.commands.account.command import account
from clueless_client.commands.arena.command import arena
from clueless_client.commands.coach import coach
from clueless_client.commands.demo.command import demo
from clueless_client.commands.editions import editions
from clueless_client.commands.export import export
from clueless_client.commands.games.command import games
from clueless_client.commands.history import history
from clueless_client.commands.home import home
from clueless_client.commands.host import host
from clueless_client.commands.identity import identity
from clueless_client.commands.join import join
from clueless_client.commands.leaderboard import leaderboard
from clueless_client.commands.league.command import league
from clueless_client.commands.loadtest.command import loadtest
from clueless_client.commands.moderation import block, mute, report, unblock, unmute
from clueless_client.commands.play import play
from clueless_client.commands.profile import profile
from clueless_client.commands.puzzle import puzzle
from clueless_client.commands.quick import quick
from clueless_client.commands.replay import replay
from clueless_client.commands.resume import resume
from clueless_client.commands.review import review
from clueless_client.commands.rules import rules
from clueless_client.commands.solve.command import solve
from clueless_client.commands.stats import stats
from clueless_client.commands.watch import watch
from clueless_client.commands.web import web

app = typer.Typer(
    help="Clue-Less: the deduction board game, with friends or bots. "
    "Run it with no command for the home screen, or try `clueless play`.",
    # Rich's help costs a fifth of a second, and its tracebacks would show tokens.
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)

app.callback(invoke_without_command=True)(home)
app.command()(play)
app.command()(web)
app.command()(host)
app.command()(join)
app.command()(quick)
app.command()(resume)
app.command()(watch)
app.command()(demo)
app.command()(games)
app.command()(stats)
app.command()(profile)
app.command()(history)
app.command()(leaderboard)
app.command()(rules)
app.command()(editions)
app.command()(replay)
app.command()(export)
app.command()(review)
app.command()(coach)
app.command()(puzzle)
app.command()(solve)
app.command()(arena)
app.command()(loadtest)
app.command()(mute)
app.command()(unmute)
app.command()(block)
app.command()(unblock)
app.command()(report)
app.add_typer(account, name="account")
app.add_typer(league, name="league")
app.add_typer(identity, name="identity")


def main() -> None:
    # gRPC's own log lines would land in the middle of a game.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    app(prog_name="clueless")
