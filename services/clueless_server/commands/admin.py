"""`clueless-server status`, `drain` and `end`."""

import time
from typing import Annotated

import typer

from clueless.v1 import admin_pb2 as pb
from clueless_server.commands import options
from clueless_server.commands.admin_options import (
    LOCAL,
    AsJson,
    CaFile,
    Server,
    Tls,
    Token,
    as_json_text,
    connect,
    table,
)
from clueless_server.commands.options import option
from clueless_server.commands.running import fail

_SHORT_ID = 8
_CODES_SHOWN = 6
_POLL_PERIOD = 0.2


def status(
    admin_token: Token,
    server: Server = LOCAL,
    tls: Tls = False,
    ca_file: CaFile = None,
    as_json: AsJson = False,
) -> None:
    """Show the nodes, the actors, and which game is where."""
    with connect(server, admin_token, tls, ca_file) as admin:
        report = admin.call("GetStatus", pb.GetStatusRequest())
    print(as_json_text(report) if as_json else describe(report))


def drain(
    node: Annotated[
        str, typer.Argument(help="The node's address, or the start of its id.", metavar="NODE")
    ],
    admin_token: Token,
    server: Server = LOCAL,
    tls: Tls = False,
    ca_file: CaFile = None,
    wait: Annotated[bool, option("--wait", "Return only when the node is empty.")] = False,
    drain_timeout: options.DrainTimeout = options.DRAIN_TIMEOUT,
) -> None:
    """Move a node's games elsewhere. It takes no more until it is restarted."""
    with connect(server, admin_token, tls, ca_file) as admin:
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
    server: Server = LOCAL,
    tls: Tls = False,
    ca_file: CaFile = None,
) -> None:
    """End a game without a winner, or close its lobby."""
    with connect(server, admin_token, tls, ca_file) as admin:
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
    return "\n\n".join([totals, table(nodes), table(actors)])
