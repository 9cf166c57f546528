"""Compares this server with boardgame.io and Colyseus under the same load."""

import json
import shutil
import tempfile
from pathlib import Path

from bench.load import ENDLESS, Figures, loadtest, under_load
from bench.results import Finding, Result, failures_in, ratio
from bench.servers import RunFailed, Server, clueless_server

_FOLDER = Path(__file__).parent.parent / "peers"
_NOTE = (
    "The peers run in memory and save nothing, and their stand-in games have no rules. Clue-Less "
    "plays the real game, and syncs every action to disk before anyone sees it. Every seat has a "
    "connection of its own, and no game ends during the run. CPU and memory are summed over all "
    "of a server's processes; memory a game includes any actors started for the games."
)


async def peers(seconds: float = 15, games: int = 200) -> Result:
    """CPU an action and memory a game, beside boardgame.io and Colyseus."""
    if not shutil.which("node") or not (_FOLDER / "node_modules").is_dir():
        raise RunFailed("The peers need Node.js, and `npm install` in bench/peers.")
    async with clueless_server() as server:
        shape = {"games": games, "connections": 4 * games, "game_length": ENDLESS}
        ours = await under_load(server, loadtest(server, think=0, duration=seconds, **shape))
    boardgame = await _run_peer("boardgameio", games, seconds)
    colyseus = await _run_peer("colyseus", games, seconds)
    runs = {
        "Clue-Less": ours,
        f"boardgame.io {_version('boardgame.io')}": boardgame,
        f"Colyseus {_version('@colyseus/core')}": colyseus,
    }
    findings = [
        Finding(
            "CPU an action, times boardgame.io's", ratio(ours["cpu_us"], boardgame["cpu_us"]), 2.5
        ),
        Finding("CPU an action, times Colyseus's", ratio(ours["cpu_us"], colyseus["cpu_us"])),
        failures_in(runs),
    ]
    return Result(f"{games:,} four-seat games, flat out", runs, findings, _NOTE)


async def _run_peer(peer: str, games: int, seconds: float) -> Figures:
    with tempfile.TemporaryDirectory(prefix="bench-") as folder:
        command = ["node", str(_FOLDER / "serve.js"), peer]
        server = Server(command, Path(folder) / "server.log", {"NODE_ENV": "production"})
        await server.start()
        try:
            load = ["env", "NODE_ENV=production", "node", str(_FOLDER / "load.js"), peer]
            return await under_load(server, [*load, server.address, str(games), str(seconds)])
        finally:
            await server.stop()


def _version(package: str) -> str:
    manifest = _FOLDER / "node_modules" / package / "package.json"
    return str(json.loads(manifest.read_text())["version"])
