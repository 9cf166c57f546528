"""A whole night on a real server with two gateways, over both transports."""

import asyncio
import csv
import io
import random
import signal
from collections import Counter
from contextlib import AsyncExitStack
from itertools import combinations

from clueless.detective import make_bot
from clueless.rules import Rulebook
from clueless.v1 import account_pb2
from clueless.v1 import league_pb2 as pb
from clueless.v1.table_pb2 import BOT_LEVEL_EASY, STAGE_FINISHED, STAGE_PLAYING
from clueless_client import Client
from support.servers import ServerProcess
from support.waiting import until

OPTIONS = ("--no-rate-limits", "--placement", "shared", "--cores", 1, "--gateways", 2)


class Night:
    """It keeps its own count, from what the players saw at their tables."""

    def __init__(self, organiser, league):
        self.organiser, self.id, self.invitation = organiser, league.id, league.invitation
        self.tables = {}
        self.moves = 0

    async def change(self, client, action):
        request = pb.ChangeLeagueRequest(league=self.id, action=action, invitation=self.invitation)
        return (await client.call(request, pb.ChangeLeagueResponse)).league

    async def when(self, client, condition):
        request = pb.GetLeagueRequest(league=self.id)
        while not condition(league := (await client.call(request, pb.GetLeagueResponse)).league):
            request.after_revision = league.revision
        return league

    async def play(self, client, seated):
        code = (await self.when(client, lambda league: league.my_game)).my_game
        await client.join_game(code)
        seated.append(code)
        book = Rulebook((await client.get_edition(code)).edition)
        bot, unseen, answered = None, [], 0
        async with client.follow(code) as stream:
            async for news in stream:
                unseen += news.update.events
                view = news.caught_up if news.HasField("caught_up") else news.update.view
                position = view.position
                if view.table.stage == STAGE_FINISHED:
                    names = {m.character: m.name for m in view.table.members}
                    order = [names[seat.character] for seat in position.seats]
                    self.tables[code] = order, names.get(position.ending.winner)
                    return
                if view.table.stage == STAGE_PLAYING and view.HasField("legal"):
                    bot = bot or make_bot(BOT_LEVEL_EASY, book, view.seat)
                    while unseen:
                        bot.observe(unseen.pop(0))
                    if position.prompt.id > answered:
                        answered = position.prompt.id
                        await stream.act(answered, bot.choose(view, random.Random(answered)))
                        self.moves += 1

    def count(self, names):
        """Returns each name's points, wins and opponents' points."""
        wins = Counter(winner for _, winner in self.tables.values())
        games = Counter(name for order, _ in self.tables.values() for name in order)
        points = {name: games[name] + 2 * wins[name] for name in names}
        opponents = Counter()
        for order, _ in self.tables.values():
            for one, other in combinations(order, 2):
                opponents.update({one: points[other], other: points[one]})
        return {name: (points[name], wins[name], opponents[name]) for name in names}


async def test_fourteen_play_three_rounds_with_a_no_show_and_a_restart(tmp_path):
    with ServerProcess(tmp_path, *OPTIONS) as server:
        async with AsyncExitStack() as stack, asyncio.timeout(300):

            async def arrive(name, address):
                client = await stack.enter_async_context(Client(address, patience=120))
                await client.sign_in(name)
                return client

            organiser = await arrive("Organiser", server.address)
            register = account_pb2.RegisterRequest(password="correct horse")
            await organiser.call(register, account_pb2.RegisterResponse)
            create = pb.CreateLeagueRequest(name="Night", settings={"wait_seconds": 3600})
            night = Night(organiser, (await organiser.call(create, pb.CreateLeagueResponse)).league)
            players = {}
            for number, name in enumerate("ABCDEFGHJKMNPQ"):
                players[name] = await arrive(name, (server.address, server.web_url)[number % 2])
                await night.change(players[name], pb.LEAGUE_ACTION_JOIN)
                await night.change(players[name], pb.LEAGUE_ACTION_CHECK_IN)

            for number in (1, 2, 3):
                coming = [players[name] for name in players if (number, name) != (1, "Q")]
                seated, moves = [], night.moves
                games = asyncio.gather(*(night.play(each, seated) for each in coming))
                await night.change(organiser, pb.LEAGUE_ACTION_SEAT_ROUND)
                await until(lambda: len(seated) == len(coming) or games.done())  # noqa: B023
                if number == 1:
                    await night.change(organiser, pb.LEAGUE_ACTION_START_TABLES)
                if number == 2:
                    await until(lambda: night.moves > moves + 20)  # noqa: B023
                    await asyncio.to_thread(server.stop, signal.SIGKILL)
                    assert not games.done()
                    await asyncio.to_thread(server.start)
                await games
                league = await night.when(
                    organiser, lambda league: pb.LEAGUE_ACTION_SEAT_ROUND in league.allowed
                )
                await night.change(players["Q"], pb.LEAGUE_ACTION_CHECK_IN)

            export = pb.ExportStandingsRequest(league=night.id)
            sheet = (await organiser.call(export, pb.ExportStandingsResponse)).csv

    counted, rows = night.count(players), list(csv.DictReader(io.StringIO(sheet)))
    columns = "points", "wins", "opponents_points"
    assert {row["name"]: tuple(int(row[c]) for c in columns) for row in rows} == counted
    for row in rows:
        assert int(row["rank"]) == 1 + sum(each > counted[row["name"]] for each in counted.values())
        assert (row["games"], row["missed"]) == (("2", "1") if row["name"] == "Q" else ("3", "0"))
    tables = [table for each in league.season.rounds for table in each.tables]
    assert {table.code for table in tables} == night.tables.keys()
    for table in tables:
        assert 3 <= len(table.seats) <= 6 and table.has_replay
        came = [
            seat.person.name
            for seat in table.seats
            if seat.person.name in night.tables[table.code][0]
        ]
        assert came == night.tables[table.code][0]
