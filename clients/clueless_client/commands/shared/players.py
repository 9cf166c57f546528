"""Works out which player a command's argument means."""

from collections.abc import Iterable

from clueless.refusal import Refused
from clueless.v1 import record_pb2 as records
from clueless.v1.record_pb2 import Person
from clueless.v1.refusal_pb2 import REASON_NO_SUCH_PLAYER
from clueless.v1.service_pb2 import Listing
from clueless.v1.table_pb2 import Table
from clueless_client.connection.profile import same_name
from clueless_client.library.client import Client
from clueless_client.presenter.text import clean, listed
from clueless_client.problem import Problem

_RECENT = 100


async def find_player(client: Client, typed: str, first: Iterable[Person] = ()) -> str:
    """Returns the id of one of `first`, or else of an account, or else of someone met lately.

    The server finds a guest only by id, since any number of guests can have one name.
    """
    if not typed.strip():
        raise Problem("A player's name cannot be empty.")
    if found := named(typed, first):
        return found
    try:
        return (await get_profile(client, typed)).person.id
    except Refused as refused:
        if refused.reason != REASON_NO_SUCH_PLAYER:
            raise
    request = records.GetHistoryRequest(page_size=_RECENT)
    results = (await client.call(request, records.GetHistoryResponse)).results
    games = (await client.list_games(Listing.LISTING_MINE, page_size=_RECENT)).games
    met = [placing.person for result in results for placing in result.placings]
    if found := named(typed, [*met, *(each for game in games for each in people_at(game.table))]):
        return found
    raise Problem(f'No account, and nobody in your recent games, is called "{clean(typed)}".')


async def get_profile(client: Client, player: str = "") -> records.Profile:
    request = records.GetProfileRequest(player=player)
    return (await client.call(request, records.GetProfileResponse)).profile


def people_at(table: Table) -> list[Person]:
    return [Person(id=each.player_id, name=each.name) for each in table.members if not each.bot]


def named(typed: str, people: Iterable[Person]) -> str:
    """Returns the id of the one person with this id or whole name, or "" if there is none."""
    ids = {each.id: None for each in people if each.id == typed or same_name(each.name, typed)}
    if len(ids) > 1:
        raise Problem(
            f'Several players are called "{clean(typed)}". Give an id: {listed(ids, "or")}.'
        )
    return next(iter(ids), "")
