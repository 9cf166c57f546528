"""The ways to a seat, called as a transport calls them: with a token, an address and a request."""

import asyncio
from collections import Counter

import pytest

from clueless.v1.table_pb2 import STAGE_LOBBY, STAGE_PLAYING
from clueless_server.api import load_shedding, lobbies
from clueless_server.settings import Placement
from clueless_server.store import keys
from support.refusals import refusal_of


@pytest.fixture
async def gateways(new_gateway):
    return [await new_gateway(placement=Placement.SHARED) for _ in range(2)]


async def test_a_request_sent_to_two_gateways_at_once_creates_one_game(gateways, store):
    ann = await gateways[0].sign_in("Ann")
    made = await asyncio.gather(*(g.call("CreateGame", ann, request_id="1") for g in gateways))
    assert made[0] == made[1]
    assert await store.redis.zcard(keys.WAKE) == 1


@pytest.mark.parametrize(
    ("settings", "reason"),
    [({"teams": True}, "BAD_REQUEST"), ({"edition": "unknown"}, "NO_SUCH_EDITION")],
)
async def test_bad_settings_cost_no_code_and_no_actor(gateway, store, ray, settings, reason):
    assert await refusal_of(gateway.new_lobby(**settings)) == reason
    assert (await store.redis.keys(keys.GAME + "*"), ray.actors) == ([], {})


async def test_an_overloaded_gateway_refuses_a_new_game_but_not_a_retry_or_a_join(gateway):
    ann, bob = await gateway.sign_in("Ann"), await gateway.sign_in("Bob")
    made = await gateway.call("CreateGame", ann, request_id="1")
    for _ in range(load_shedding.WINDOWS):
        for _ in range(load_shedding.MIN_SLOW_ACTIONS):
            gateway.services.shedder.record(10)
        await gateway.services.shedder.close_window()

    assert await refusal_of(gateway.call("CreateGame", ann, request_id="2")) == "SERVER_FULL"
    assert await gateway.call("CreateGame", ann, request_id="1") == made
    assert (await gateway.call("JoinGame", bob, code=made.code)).seq == 2


async def test_a_player_at_the_limit_of_games_can_still_rejoin_their_own(new_gateway, monkeypatch):
    monkeypatch.setattr(lobbies, "MAX_UNFINISHED_GAMES_A_PLAYER", 1)
    gateway = await new_gateway(rate_limits=True)
    bob = await gateway.sign_in("Bob")
    own, other = await gateway.new_lobby(bob), await gateway.new_lobby()
    assert await refusal_of(gateway.call("JoinGame", bob, code=other)) == "LIMIT_REACHED"
    assert (await gateway.call("JoinGame", bob, code=own)).seq == 1


async def test_a_crowd_fills_quick_matches_a_table_at_a_time(gateways):
    crowd = [await gateways[0].sign_in(f"Player {number}") for number in range(9)]
    matched = await asyncio.gather(
        *(gateways[n % 2].call("QuickMatch", guest) for n, guest in enumerate(crowd))
    )
    sizes = Counter(match.code for match in matched)
    assert sorted(sizes.values()) == [1, 4, 4]
    for code, size in sizes.items():
        assert len((await gateways[0].record(code)).table.members) == size


async def test_a_retried_quick_match_finds_its_table_after_the_queue_has_moved_on(gateway):
    ann, *others = [await gateway.sign_in(f"Player {number}") for number in range(5)]
    first = await gateway.call("QuickMatch", ann, request_id="1")
    later = [await gateway.call("QuickMatch", guest) for guest in others]
    assert later[-1] != first
    assert await gateway.call("QuickMatch", ann, request_id="1") == first


async def test_everyone_who_asks_for_a_rematch_gets_the_same_game(gateways):
    first, second = gateways
    ann, bob = await first.sign_in("Ann"), await first.sign_in("Bob")
    code = await first.new_lobby(ann, bob)
    await first.call("StartGame", ann, code=code)
    assert await refusal_of(first.call("Rematch", ann, code=code)) == "NOT_FINISHED"
    await first.call("EndGame", ann, code=code)

    rematch = (await first.call("Rematch", ann, code=code)).code
    assert (await first.record(code)).table.rematch == rematch
    assert (await first.record(rematch)).table.stage == STAGE_LOBBY
    assert (await second.call("Rematch", bob, code=code)).code == rematch
    assert (await first.record(rematch)).table.stage == STAGE_PLAYING
