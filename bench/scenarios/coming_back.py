"""Measures how soon play goes on: for a player who resumes, and after an actor is killed."""

import asyncio
import time

import psutil

from bench.results import Finding, Result
from bench.servers import CluelessServer, RunFailed, clueless_server
from bench.tables import Players
from clueless.table.permissions import MAX_CHATS, MAX_ENTRIES
from clueless.v1.admin_pb2 import GetStatusResponse
from clueless_client import Client
from clueless_client.commands.loadtest.table import Table
from clueless_client.presenter.followed import follow

# A game is called a draw at its 2,000th turn, after some 6,000 actions.
_ACTIONS = 4500
_AT_ONCE = 24
_ROUNDS = 5


async def resume(rounds: int = _ROUNDS) -> Result:
    """Resuming a game of 50,000 updates."""
    async with clueless_server() as server, Client(server.address) as client:
        players = await Players.sign_in(client)
        table = await players.open_table()
        await _fill_log(players, table)
        prompted = players.guests[table.prompted_seat]
        findings = []
        for transport, address in ("gRPC", server.address), ("WebSockets", server.web_url):
            times = [await _time_resuming(address, prompted.token, table) for _ in range(rounds)]
            findings.append(Finding.of(f"Playable over {transport} after, s", times, 2))
        await table.close()
    note = "The terminal's model of the table has read and worded every update, and has its menu."
    return Result(f"A game of {MAX_ENTRIES:,} updates", {}, findings, note)


async def _fill_log(players: Players, table: Table) -> None:
    """Moves and chat have lower limits, so the rest are changes of the clock."""
    host = players.guests[0]
    for _ in range(_ACTIONS):
        await players.act(table)
    seqs = range(table.seq, MAX_ENTRIES)
    chats, waiting = seqs[:MAX_CHATS], iter(seqs)

    async def send() -> None:
        for number in waiting:
            if number in chats:
                await host.send_chat(table.code, f"This is message {number}.")
            else:
                await host.set_clock(table.code, 3600 + number)

    await asyncio.gather(*(send() for _ in range(_AT_ONCE)))


async def _time_resuming(address: str, token: str, table: Table) -> float:
    began = time.perf_counter()
    async with Client(address, token=token) as client:
        player = await client.get_player()
        async with follow(client, table.code, player.id) as game:
            if game.view.seq < MAX_ENTRIES or not game.menu():
                raise RunFailed("The resumed game is not the long one, waiting for this player.")
            return round(time.perf_counter() - began, 2)


async def killed_actor(games: int = 100, rounds: int = _ROUNDS) -> Result:
    """Back in play after an actor is killed: one with a game of its own, and a shared one."""
    findings = []
    for count, label in (1, "One game"), (games, f"The fullest actor's share of {games:,} games"):
        async with clueless_server() as server, Client(server.address) as client:
            players = await Players.sign_in(client)
            tables = [await players.open_table() for _ in range(count)]
            times = [await _time_takeover(server, players, tables) for _ in range(rounds)]
            for table in tables:
                await table.close()
        findings.append(Finding.of(f"{label}: back in play after, s", times, 0.5))
    note = "It is timed from the kill until a new move in each of its games is at every seat."
    return Result("A killed actor", {}, findings, note)


async def _time_takeover(server: CluelessServer, players: Players, tables: list[Table]) -> float:
    def is_settled(status: GetStatusResponse) -> bool:
        actors = status.actors
        return all(each.pid for each in actors) and not all(each.games for each in actors)

    await server.wait_until("a spare actor", is_settled)
    fullest = max((await server.status()).actors, key=lambda actor: len(actor.games))
    psutil.Process(fullest.pid).kill()
    began = time.perf_counter()
    await asyncio.gather(*(players.act(each) for each in tables if each.code in fullest.games))
    return round(time.perf_counter() - began, 2)
