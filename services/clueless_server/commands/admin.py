"""`clueless-server status`, `drain` and `end`."""

import contextlib
import json
import os
import time
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from clueless.v1 import admin_pb2 as pb
from clueless_server.commands import options
from clueless_server.commands.options import file_option, option
from clueless_server.commands.running import fail
from clueless_server.settings import DEFAULT_PORT

if TYPE_CHECKING:
    from clueless_server.commands.admin_client import Admin

_LOCAL = f"127.0.0.1:{DEFAULT_PORT}"
_SHORT_ID = 8
_CODES_SHOWN = 6
_POLL_PERIOD = 0.2

Server = Annotated[str, option("--server", "Any gateway.", metavar="HOST:PORT")]
Token = Annotated[
    str, option("--admin-token", "The server's admin token.", parser=options.token, metavar="TOKEN")
]
Tls = Annotated[bool, option("--tls", "Use TLS, trusting the usual authorities.")]
CaFile = Annotated[Path | None, file_option("--ca-file", "Use TLS, trusting this authority.")]


def status(
    admin_token: Token,
    server: Server = _LOCAL,
    tls: Tls = False,
    ca_file: CaFile = None,
    as_json: Annotated[bool, option("--json", "Print it all as one JSON object.")] = False,
) -> None:
    """Show the nodes, the actors, and which game is where."""
    with _connect(server, admin_token, tls, ca_file) as admin:
        report = admin.call("GetStatus", pb.GetStatusRequest())
    if as_json:
        from google.protobuf.json_format import MessageToDict

        fields = MessageToDict(
            report, always_print_fields_with_no_presence=True, preserving_proto_field_name=True
        )
        print(json.dumps(fields))
    else:
        print(describe(report))


def drain(
    node: Annotated[
        str, typer.Argument(help="The node's address, or the start of its id.", metavar="NODE")
    ],
    admin_token: Token,
    server: Server = _LOCAL,
    tls: Tls = False,
    ca_file: CaFile = None,
    wait: Annotated[bool, option("--wait", "Return only when the node is empty.")] = False,
    drain_timeout: options.DrainTimeout = options.DRAIN_TIMEOUT,
) -> None:
    """Move a node's games elsewhere. It takes no more until it is restarted."""
    with _connect(server, admin_token, tls, ca_file) as admin:
        drained = admin.call("DrainNode", pb.DrainNodeRequest(node=node)).node
        name = f"{drained.id[:_SHORT_ID]} at {drained.address}"
        deadline = time.monotonic() + drain_timeout
        while True:
            report = admin.call("GetStatus", pb.GetStatusRequest())
            if not wait or all(actor.node != drained.id for actor in report.actors):
                break
            if time.monotonic() > deadline:
                fail(f"node {name} still has actors after {drain_timeout:g} s")
            time.sleep(_POLL_PERIOD)
    print(f"Node {name} is {'empty' if wait else 'draining'}.")
    if not any(other.cores and not other.draining for other in report.nodes):
        print("No other node takes games: they wait until a worker joins.")


def end(
    code: Annotated[str, typer.Argument(help="The game's code.", metavar="CODE")],
    admin_token: Token,
    server: Server = _LOCAL,
    tls: Tls = False,
    ca_file: CaFile = None,
) -> None:
    """End a game without a winner, or close its lobby."""
    with _connect(server, admin_token, tls, ca_file) as admin:
        admin.call("CallOffGame", pb.CallOffGameRequest(code=code))
    print(f"Game {code.strip().upper()} has ended.")


def describe(report: pb.GetStatusResponse) -> str:
    addresses = {node.id: node.address for node in report.nodes}
    nodes = [("NODE", "ADDRESS", "CORES", "ACTORS", "GAMES", "STATE")]
    for node in sorted(report.nodes, key=lambda node: (not node.cores, node.address)):
        counts = [len(actor.games) for actor in report.actors if actor.node == node.id]
        state = "draining" if node.draining else "takes games" if node.cores else "head or gateway"
        sizes = f"{node.cores:g}", str(len(counts)), str(sum(counts))
        nodes.append((node.id[:_SHORT_ID], node.address, *sizes, state))
    actors = [("ACTOR", "ADDRESS", "PID", "KIND", "GAMES")]
    for actor in sorted(report.actors, key=lambda actor: (addresses.get(actor.node, ""), actor.id)):
        games = " ".join(sorted(actor.games)[:_CODES_SHOWN]) or "-"
        if len(actor.games) > _CODES_SHOWN:
            games += f" and {len(actor.games) - _CODES_SHOWN} more"
        kind = "shared" if actor.shared else "dedicated"
        address = addresses.get(actor.node, "gone")
        actors.append((actor.id, address, str(actor.pid or "starting"), kind, games))
    loaded = sum(len(actor.games) for actor in report.actors)
    totals = f"Gateways: {report.gateways}. Games: {loaded} loaded, {report.stored_games} stored."
    return "\n\n".join([totals, _table(nodes), _table(actors)])


def _table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _connect(
    server: str, token: str, tls: bool, ca_file: Path | None
) -> contextlib.AbstractContextManager["Admin"]:
    # Otherwise gRPC prints a failed handshake too, beside our own message.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    from clueless_server.commands.admin_client import connect

    has_port = server.rpartition(":")[2].isdecimal() and ":" in server
    return connect(server if has_port else f"{server}:{DEFAULT_PORT}", token, tls, ca_file)
