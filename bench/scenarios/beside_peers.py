"""Compares this server with boardgame.io and Colyseus under the same load."""

import json
import shutil
import tempfile
from functools import partial
from pathlib import Path

from bench.load import ENDLESS, Figures, loadtest, under_load
from bench.results import Finding, Result, failures_in
from bench.rounds import ROUNDS, in_turn, medians, ratios
from bench.servers import RunFailed, Server, clueless_server

_FOLDER = Path(__file__).parent.parent / "peers"
_WEB, _GRPC = "Clue-Less, WebSockets", "Clue-Less, gRPC"
_HUMAN_PACE = 10
_NOTE = (
    "The peers run in memory and save nothing, and their stand-in games have no rules. Clue-Less "
    "plays the real game, and syncs every action to disk before anyone sees it. Every seat has a "
    "connection of its own, and no game ends during the run. CPU and memory are summed over all "
    "of a server's processes; memory a game includes any actors started for the games."
)


async def peers(seconds: float = 15, games: int = 200, rounds: int = ROUNDS) -> Result:
    """CPU an action flat out, over each transport, beside boardgame.io and Colyseus."""
    boardgame, colyseus = _named("boardgame.io"), _named("Colyseus", "@colyseus/core")
    load = games, 0, seconds
    plan = {
        _WEB: partial(_run_ours, *load, web=True),
        boardgame: partial(_run_peer, "boardgameio", *load),
        _GRPC: partial(_run_ours, *load, web=False),
        colyseus: partial(_run_peer, "colyseus", *load),
    }
    found = await in_turn(plan, rounds)
    runs = medians(found)

    def cost(label: str, ours: str, theirs: str, at_most: float | None = None) -> Finding:
        return Finding.of(label, ratios(found[ours], found[theirs], "cpu_us"), at_most)

    findings = [
        cost("CPU an action over WebSockets, times boardgame.io's", _WEB, boardgame, 1),
        cost("CPU an action over gRPC, times boardgame.io's", _GRPC, boardgame, 1.6),
        cost("CPU an action over WebSockets, times Colyseus's", _WEB, colyseus),
        failures_in(runs),
    ]
    return Result(f"{games:,} four-seat games, flat out", runs, findings, _NOTE)


async def pace(seconds: float = 30, games: int = 4000, rounds: int = ROUNDS) -> Result:
    """CPU an action at a person's pace, over WebSockets, beside boardgame.io."""
    boardgame, load = _named("boardgame.io"), (games, _HUMAN_PACE, seconds)
    plan = {
        _WEB: partial(_run_ours, *load, web=True),
        boardgame: partial(_run_peer, "boardgameio", *load),
    }
    found = await in_turn(plan, rounds)
    runs, cost = medians(found), ratios(found[_WEB], found[boardgame], "cpu_us")
    findings = [Finding.of("CPU an action, times boardgame.io's", cost, 1.5), failures_in(runs)]
    return Result(f"{games:,} games, an action in each every {_HUMAN_PACE} s", runs, findings)


async def _run_ours(games: int, think: float, seconds: float, *, web: bool) -> Figures:
    async with clueless_server() as server:
        urls = [server.web_url] if web else []
        shape = {"games": games, "connections": 4 * games, "game_length": ENDLESS}
        load = loadtest(server, *urls, think=think, duration=seconds, **shape)
        return await under_load(server, load)


async def _run_peer(peer: str, games: int, think: float, seconds: float) -> Figures:
    with tempfile.TemporaryDirectory(prefix="bench-") as folder:
        command = ["node", str(_FOLDER / "serve.js"), peer]
        server = Server(command, Path(folder) / "server.log", {"NODE_ENV": "production"})
        await server.start()
        try:
            load = ["env", "NODE_ENV=production", "node", str(_FOLDER / "load.js"), peer]
            shape = map(str, (games, seconds, think))
            return await under_load(server, [*load, server.address, *shape])
        finally:
            await server.stop()


def _named(peer: str, package: str = "") -> str:
    """Returns the peer's name with its version."""
    if not shutil.which("node") or not (_FOLDER / "node_modules").is_dir():
        raise RunFailed("The peers need Node.js, and `npm install` in bench/peers.")
    manifest = _FOLDER / "node_modules" / (package or peer) / "package.json"
    return f"{peer} {json.loads(manifest.read_text())['version']}"
