"""Measures how soon play goes on: for a player who resumes, and after an actor is killed."""

import asyncio
import time

import psutil

from bench.results import Finding, Result
from bench.servers import CluelessServer, RunFailed, clueless_server
from bench.tables import Players, start_bots
from clueless.table.permissions import MAX_CHATS, MAX_ENTRIES
from clueless.v1.admin_pb2 import GetStatusResponse
from clueless.v1.table_pb2 import BOT_LEVEL_EASY, Settings
from clueless_client import Client
from clueless_client.commands.loadtest.table import Table
from clueless_client.presenter.followed import follow

# A game is called a draw at its 2,000th turn, after some 6,000 actions.
_ACTIONS = 4500
_AT_ONCE = 24
_ROUNDS = 5
# The pause is short because it counts towards the time of a recovery.
_QUICK_BOTS = Settings(bot_pause_ms=50)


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
    """Back in play after an actor is killed: with one game, with many, and with only bots."""
    findings = []
    for count, label in (1, "One game"), (games, f"The fullest actor's share of {games:,} games"):
        async with clueless_server() as server, Client(server.address) as client:
            players = await Players.sign_in(client)
            tables = [await players.open_table() for _ in range(count)]
            times = [await _time_takeover(server, players, tables) for _ in range(rounds)]
            for table in tables:
                await table.close()
        findings.append(Finding.of(f"{label}: back in play after, s", times, 0.5))
    async with clueless_server() as server, Client(server.address) as host:
        await host.sign_in("Host")
        times = [await _time_unattended_takeover(server, host) for _ in range(rounds)]
    findings.append(Finding.of("Bots, whom nobody calls: back in play after, s", times, 0.5))
    note = "It is timed from the kill until a new move in each of its games is at every seat."
    return Result("A killed actor", {}, findings, note)


async def _time_takeover(server: CluelessServer, players: Players, tables: list[Table]) -> float:
    status = await _wait_for_spare(server)
    fullest = max(status.actors, key=lambda actor: len(actor.games))
    psutil.Process(fullest.pid).kill()
    began = time.perf_counter()
    await asyncio.gather(*(players.act(each) for each in tables if each.code in fullest.games))
    return round(time.perf_counter() - began, 2)


async def _time_unattended_takeover(server: CluelessServer, host: Client) -> float:
    """No call reaches the game, so a gateway has to find that a bot's move is overdue."""
    await server.wait_for_warm_actor()
    code = await start_bots(host, BOT_LEVEL_EASY, _QUICK_BOTS)
    async with asyncio.timeout(30), host.follow(code) as stream:
        news = aiter(stream)
        # Opening a stream calls the actor, and after the kill that would wake the game.
        while not (await anext(news)).HasField("caught_up"):
            pass
        status = await _wait_for_spare(server, beside=code)
        psutil.Process(next(each.pid for each in status.actors if code in each.games)).kill()
        began = time.perf_counter()
        # A commit that the actor sent as it died is no recovery, so it is given time to land.
        await asyncio.sleep(_QUICK_BOTS.bot_pause_ms / 1000)
        position = (await host.get_view(code)).view.position
        if position.HasField("ending"):
            raise RunFailed("The bots' game ended before its actor was killed.")
        while (await anext(news)).update.view.position.prompt.id <= position.prompt.id:
            pass
        seconds = round(time.perf_counter() - began, 2)
    await host.end_game(code)
    return seconds


async def _wait_for_spare(server: CluelessServer, beside: str = "") -> GetStatusResponse:
    """Waits until every actor has started, one is idle, and one reports the game `beside`."""

    def is_settled(status: GetStatusResponse) -> bool:
        actors = status.actors
        reported = not beside or any(beside in each.games for each in actors)
        started = all(each.pid for each in actors)
        return reported and started and not all(each.games for each in actors)

    return await server.wait_until("a spare actor", is_settled)
