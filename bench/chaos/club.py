"""Sets up a chaos run's rated and league games, and reads how often each result has counted."""

import secrets

from clueless.v1 import account_pb2, record_pb2
from clueless.v1 import league_pb2 as pb
from clueless.v1.table_pb2 import Settings
from clueless_client import Client

_WAIT_SECONDS = 3600


async def register(client: Client) -> None:
    request = account_pb2.RegisterRequest(name=secrets.token_hex(9), password=secrets.token_hex())
    await client.call(request, account_pb2.RegisterResponse)


async def found_league(members: list[Client], game: Settings) -> str:
    """Returns the id of a league whose members have all checked in. The first organises it."""
    settings = pb.LeagueSettings(game=game, public=True, wait_seconds=_WAIT_SECONDS)
    request = pb.CreateLeagueRequest(name="Chaos", settings=settings)
    league = (await members[0].call(request, pb.CreateLeagueResponse)).league
    for member in members:
        for action in (pb.LEAGUE_ACTION_JOIN, pb.LEAGUE_ACTION_CHECK_IN):
            change = pb.ChangeLeagueRequest(
                league=league.id, action=action, invitation=league.invitation
            )
            await member.call(change, pb.ChangeLeagueResponse)
    return league.id


async def seat_table(organiser: Client, league_id: str) -> str:
    """Returns the code of the league's first game."""
    change = pb.ChangeLeagueRequest(league=league_id, action=pb.LEAGUE_ACTION_SEAT_ROUND)
    league = (await organiser.call(change, pb.ChangeLeagueResponse)).league
    while not league.my_game:
        request = pb.GetLeagueRequest(league=league_id, after_revision=league.revision)
        league = (await organiser.call(request, pb.GetLeagueResponse)).league
    return league.my_game


async def read_counts(client: Client, league_id: str) -> dict[str, tuple[int, int]]:
    """Returns the player's games and wins, as each place that counts them has it."""
    player = await client.get_player()
    history = await client.call(record_pb2.GetHistoryRequest(), record_pb2.GetHistoryResponse)
    mine = [p for row in history.results for p in row.placings if p.person.id == player.id]
    answer = await client.call(record_pb2.GetProfileRequest(), record_pb2.GetProfileResponse)
    ratings, lines = answer.profile.ratings, []
    if league_id:
        found = await client.call(pb.GetLeagueRequest(league=league_id), pb.GetLeagueResponse)
        lines = [line for line in found.league.standings if line.person.id == player.id]
    return {
        "record": (player.games, player.wins),
        "history": (len(mine), sum(each.finish == record_pb2.FINISH_WON for each in mine)),
        "rating": (sum(each.games for each in ratings), sum(each.wins for each in ratings)),
        "standing": (sum(line.games for line in lines), sum(line.wins for line in lines)),
    }
