"""Players of a LocalGateway, with the steps that the club's tests share."""

import asyncio
from functools import partial
from types import SimpleNamespace

from clueless.v1 import league_pb2
from clueless.v1.table_pb2 import STAGE_FINISHED
from clueless_server.store import keys
from support.local_gateway import idle_action
from support.waiting import until

PASSWORD = "correct horse"
ADMIN = SimpleNamespace(token="an-admin-token-for-tests")


class Player:
    """Any call of the API is a method."""

    def __init__(self, gateway, welcome):
        self.gateway = gateway
        self.token, self.id, self.name = welcome.token, welcome.player.id, welcome.player.name

    def __getattr__(self, method):
        return partial(self.gateway.call, method, self)

    def through(self, gateway):
        return Player(gateway, SimpleNamespace(token=self.token, player=self))

    async def change(self, league_id, action, **fields):
        action = getattr(league_pb2, f"LEAGUE_ACTION_{action}")
        return (await self.ChangeLeague(league=league_id, action=action, **fields)).league

    async def league(self, league_id, **fields):
        return (await self.GetLeague(league=league_id, **fields)).league

    async def profile(self, player=""):
        return (await self.GetProfile(player=player)).profile


async def guest(gateway, name, **fields):
    return Player(gateway, await gateway.call("SignIn", name=name, **fields))


async def account(gateway, name):
    player = await guest(gateway, name)
    player.recovery_code = (await player.Register(password=PASSWORD)).recovery_code
    return player


async def log_in(gateway, name, password=PASSWORD, **fields):
    return Player(gateway, await gateway.call("LogIn", name=name, password=password, **fields))


async def deal(host, *others, **settings):
    code = await host.gateway.new_lobby(host, *others, **settings)
    await host.StartGame(code=code)
    return code


async def win(code, winner, *others):
    """Ends a game with a look into the envelope."""
    players = {player.id: player for player in (winner, *others)}
    while (record := await winner.gateway.record(code)).table.stage != STAGE_FINISHED:
        state = record.state
        [mover] = (m for m in record.table.members if m.character == state.position.prompt.seat)
        if mover.player_id not in players:
            await asyncio.sleep(0.01)
            continue
        accusation = {"accuse": state.deal.envelope}
        action = accusation if mover.player_id == winner.id else idle_action(state.legal)
        await players[mover.player_id].Act(
            code=code, prompt=state.position.prompt.id, action=action
        )
    return code


async def beat(winner, *others, **settings):
    code = await win(await deal(winner, *others, **settings), winner, *others)
    await count_results(winner.gateway)
    return code


async def count_results(gateway):
    async def none_is_left():
        await gateway.services.club.results.count_pending()
        return not await gateway.store.command(keys.CLUB, "ZCARD", keys.RESULTS)

    await until(none_is_left)


async def hear_of_changes(gateway):
    await gateway.services.streams.player_changes.poll()


async def new_league(organiser, *members, **settings):
    """Makes a league, whose members have all checked in."""
    league = (await organiser.CreateLeague(name="Tuesdays", settings=settings)).league
    for member in members:
        await member.change(league.id, "JOIN", invitation=league.invitation)
        await member.change(league.id, "CHECK_IN")
    return league.id


async def play_round(organiser, league_id, winner, *others):
    """Seats one table, and plays its game."""
    league = await organiser.change(league_id, "SEAT_ROUND")
    code = league.season.rounds[-1].tables[0].code
    for player in (winner, *others):
        await player.JoinGame(code=code)
    await win(code, winner, *others)
    await count_results(organiser.gateway)
    return code
