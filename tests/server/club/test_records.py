import asyncio

import pytest
from redis.exceptions import ConnectionError

from clueless.club.ratings import FIRST_RATING
from clueless.v1.record_pb2 import FINISH_LEFT
from clueless.v1.table_pb2 import BOT_LEVEL_EASY
from clueless_server.store import keys
from clueless_server.store.club import ratings, results
from clueless_server.store.games import effects
from clueless_server.store.outbox.delivery import applying
from clueless_server.store.scripts import pack
from support.club import beat, count_results, deal, guest, win
from support.refusals import refusal_of


async def board(player, **fields):
    leaders = (await player.GetLeaderboard(**fields)).leaders
    return [(each.rating.rank, each.person.name, each.rating.games) for each in leaders]


async def test_a_rated_game_changes_ratings_in_its_edition_alone(ann, bob):
    await beat(ann, bob, rated=True)
    await beat(bob, ann)
    assert await board(ann, edition="big-bang") == []
    page = await bob.GetLeaderboard()
    first, second = (leader.rating for leader in page.leaders)
    assert first.value > FIRST_RATING > second.value and first.provisional
    assert page.mine == second
    unrated, rated = (await ann.GetHistory()).results
    assert rated.rating_change == first.value - FIRST_RATING
    assert not unrated.HasField("rating_change")
    assert await refusal_of(ann.GetLeaderboard(edition="no-such")) == "NO_SUCH_EDITION"


async def test_a_rated_game_takes_no_guest(gateway, ann):
    visitor, code = await guest(gateway, "Dan"), await gateway.new_lobby(ann, rated=True)
    assert await refusal_of(visitor.JoinGame(code=code)) == "NEEDS_ACCOUNT"
    assert await refusal_of(visitor.CreateGame(settings={"rated": True})) == "NEEDS_ACCOUNT"
    assert await refusal_of(visitor.QuickMatch(rated=True)) == "NEEDS_ACCOUNT"


async def test_leaving_a_rated_game_is_worse_than_losing_it(gateway, ann, bob, cat):
    code = await deal(ann, bob, cat, rated=True, bot_pause_ms=0)
    await bob.LeaveGame(code=code)
    await win(code, ann, cat)
    await count_results(gateway)
    assert [name for _, name, _ in await board(ann)] == ["Ann", "Cat", "Bob"]
    [result] = (await bob.GetHistory()).results
    assert [each.finish for each in result.placings if each.person.id == bob.id] == [FINISH_LEFT]


async def test_a_result_counts_once_whatever_is_repeated(gateway, new_gateway, ann, bob):
    record = await gateway.record(await beat(ann, bob, rated=True))
    counted = await ann.ExportData()
    for message in effects.of_change(type(record)(seq=1), record, "").messages * 2:
        await gateway.store.send(applying(gateway.store, pack(message)))
    assert await gateway.store.command(keys.CLUB, "ZCARD", keys.RESULTS) == 1
    await count_results(await new_gateway())
    assert await ann.ExportData() == counted


async def test_a_result_outlives_a_gateway_that_dies_while_counting_it(
    gateway, ann, bob, monkeypatch
):
    async def die(*_):
        raise ConnectionError

    monkeypatch.setattr(results, "POSTPONE_MS", 0)
    await win(await deal(ann, bob, rated=True), ann, bob)
    for module, step in ((ratings, "count_result"), (results, "remove")):
        with monkeypatch.context() as dying:
            dying.setattr(module, step, die)
            await gateway.services.club.results.count_pending()
        assert await gateway.store.command(keys.CLUB, "ZCARD", keys.RESULTS) == 1
    await count_results(gateway)
    assert await board(ann) == [(1, "Ann", 1), (2, "Bob", 1)]


async def test_results_that_are_counted_at_once_all_count(gateway, ann, bob):
    for _ in range(4):
        await win(await deal(ann, bob, rated=True), ann, bob)
    rows = (await ann.GetHistory()).results
    await asyncio.gather(*(ratings.count_result(gateway.store, row) for row in [*rows, *rows]))
    assert await board(ann) == [(1, "Ann", 4), (2, "Bob", 4)]


async def test_the_leaderboard_and_a_history_come_in_pages(ann, bob, cat):
    codes = [await beat(*pair, rated=True) for pair in ((ann, bob), (ann, cat), (ann, cat))]
    assert await board(ann, page_size=2, page=2) == [(3, "Cat", 2)]
    assert (await ann.GetLeaderboard(page_size=2)).pages == 2
    assert await board(ann, page=2**32 - 1) == []
    first = await bob.GetHistory(player="Ann", page_size=2)
    await beat(ann, bob)
    second = await bob.GetHistory(player="Ann", page_size=2, page_token=first.next_page_token)
    assert [each.code for each in (*first.results, *second.results)] == codes[::-1]
    assert not second.next_page_token
    assert await refusal_of(bob.GetHistory(page_token="-1")) == "BAD_REQUEST"


async def test_a_profile_has_a_chart_rivals_and_bots_apart(gateway, ann, bob):
    await beat(ann, bob, rated=True)
    await beat(bob, ann, rated=True)
    await beat(ann, bob)
    code = await gateway.new_lobby(ann, bot_pause_ms=0)
    await ann.AddBot(code=code, level=BOT_LEVEL_EASY)
    await ann.StartGame(code=code)
    await win(code, ann)
    profile = await bob.profile("ann")
    assert (profile.with_people.games, profile.with_people.wins) == (3, 2)
    assert (profile.with_bots.games, profile.with_bots.wins, profile.earlier.games) == (1, 1, 0)
    assert [(r.person.name, r.games, r.wins, r.losses) for r in profile.rivals] == [
        ("Bob", 3, 2, 1)
    ]
    [rating] = profile.ratings
    up, down = (point.value for point in rating.chart)
    assert up > down == rating.value


async def test_a_private_game_shows_only_to_its_players(ann, bob, cat):
    code = await beat(ann, bob, private=True, rated=True)
    seen = str([await cat.GetHistory(player="Ann"), await cat.profile("Ann")])
    assert code not in seen and bob.id not in seen and "at_ms" not in seen
    assert (await bob.GetHistory(player="Ann")).results[0].code == code


async def test_a_result_is_small_and_outlasts_its_replay(gateway, ann, bob):
    code = await beat(ann, bob)
    [before] = (await ann.GetHistory()).results
    await gateway.store.command(code, "DEL", keys.GAME + code)
    [after] = (await ann.GetHistory()).results
    assert (before.replayable, after.replayable, after.placings) == (True, False, before.placings)
    assert await gateway.store.command(ann.id, "HSTRLEN", keys.GUEST + ann.id, "row:1") < 100


@pytest.mark.parametrize("receipt", [None, 0])
async def test_an_older_servers_message_or_receipt_still_counts_once(gateway, ann, receipt):
    store, item = gateway.store, "0000000000001:CCCCCC"
    if receipt is not None:
        await store.command(ann.id, "HSET", keys.GUEST + ann.id, f"result:{item}", 0, "games", 1)
    for _ in range(2):
        await store.send(applying(store, pack(("result", ann.id, item, 1))))
    assert await gateway.games_and_wins(ann) == (1, 1)
    assert (await ann.profile()).earlier.wins == 1
