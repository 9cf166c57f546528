"""Quick results for the page's tests, made through the library."""

from clueless.v1 import league_pb2 as pb
from clueless.v1.table_pb2 import STAGE_PLAYING, Settings
from support.waiting import until

# With this rule a game ends as soon as all but one have resigned.
LAST_SEAT_WINS = {"last_seat_wins": True}


async def win_rated_game(winner, *losers, edition=""):
    settings = Settings(edition=edition, rated=True, house_rules=LAST_SEAT_WINS)
    code = await winner.create_game(settings)
    for loser in losers:
        await loser.join_game(code)
    await winner.start_game(code)
    for loser in losers:
        await loser.resign(code)
    return code


async def change_league(client, league, action, **fields):
    request = pb.ChangeLeagueRequest(league=league, action=f"LEAGUE_ACTION_{action}", **fields)
    return (await client.call(request, pb.ChangeLeagueResponse)).league


async def join_league_game(client, league):
    """Waits for the player's table, takes their seat, and returns its code."""

    async def my_game():
        answer = await client.call(pb.GetLeagueRequest(league=league), pb.GetLeagueResponse)
        return answer.league.my_game

    code = await until(my_game)
    await client.join_game(code)
    return code


async def resign_once_dealt(client, code):
    async def dealt():
        return (await client.get_view(code)).view.table.stage == STAGE_PLAYING

    await until(dealt)
    await client.resign(code)
