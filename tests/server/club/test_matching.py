import asyncio

import pytest

from clueless.v1.stored_club_pb2 import Skill
from clueless.v1.table_pb2 import STAGE_PLAYING
from clueless_server.api import quick_matches
from clueless_server.store import keys
from support.club import account, guest
from support.refusals import refusal_of
from support.waiting import until


@pytest.fixture
async def gateway(new_gateway, monkeypatch):
    monkeypatch.setattr(quick_matches, "RATED_SEARCH_SECONDS", 0.05)
    monkeypatch.setattr(quick_matches, "RATED_POLL_SECONDS", 0.02)
    return await new_gateway(quick_match_wait=600)


async def ask(player):
    return (await player.QuickMatch(rated=True, request_id="search")).code


async def search(player):
    return await until(lambda: ask(player))


async def test_the_rated_queue_seats_near_ratings_together(gateway, new_gateway):
    gateways = gateway, await new_gateway(quick_match_wait=600)
    players = [await account(gateways[n // 4], f"Player {n + 2}") for n in range(8)]
    for strong in players[::2]:
        skill = Skill(mu=40, sigma=1).SerializeToString()
        key = keys.RATINGS + strong.id
        await gateway.store.command(keys.CLUB, "HSET", key, "skill:clue-less", skill)
    codes = await asyncio.gather(*map(search, players))
    assert len(set(codes[::2])) == len(set(codes[1::2])) == 1 and codes[0] != codes[1]
    table = (await gateway.record(codes[0])).table
    assert table.stage == STAGE_PLAYING and table.settings.rated and table.clock_seconds
    assert await ask(players[0]) == codes[0]


async def test_two_are_matched_after_a_wait_and_one_never(gateway, new_gateway, ann, bob):
    hasty = await new_gateway(quick_match_wait=0.01)
    ann, bob = ann.through(hasty), bob.through(hasty)
    assert [await ask(ann), await ask(ann)] == ["", ""]
    first, second = await asyncio.gather(search(ann), search(bob))
    assert first == second


async def test_the_rated_queue_keeps_blocked_players_apart(gateway, new_gateway, ann, bob, cat):
    hasty = await new_gateway(quick_match_wait=0.01)
    await ann.SetRelation(player="Bob", relation="RELATION_BLOCKED")
    ann, bob, cat = (each.through(hasty) for each in (ann, bob, cat))
    assert [await ask(each) for each in (ann, bob, ann, bob)] == [""] * 4
    await asyncio.gather(search(cat), search(ann))
    assert await ask(bob) == ""


@pytest.mark.parametrize("blocker_first", [True, False])
async def test_a_quick_match_keeps_blocked_players_apart(gateway, blocker_first):
    ann, bob, cat = [await guest(gateway, name) for name in ("Ann", "Bob", "Cat")]
    await ann.SetRelation(player=bob.id, relation="RELATION_BLOCKED")
    first, second = (ann, bob) if blocker_first else (bob, ann)
    codes = [(await each.QuickMatch()).code for each in (first, second, cat)]
    assert codes[0] == codes[2] != codes[1]
    assert await refusal_of(second.JoinGame(code=codes[0])) == "NOT_ALLOWED"
