"""The table's rules where they need the server: timers, streams, listings and pairs of games."""

import asyncio

import pytest

from clueless.table import absences, permissions
from clueless.v1 import event_pb2 as events
from clueless.v1 import service_pb2 as api
from clueless.v1.table_pb2 import STAGE_LOBBY, STAGE_PLAYING
from clueless.v1.view_pb2 import News
from clueless_server.actors import timers
from clueless_server.api import desks, queries
from clueless_server.settings import Placement
from clueless_server.store import keys
from clueless_server.store.games import listings
from clueless_server.store.games.records import read_log
from clueless_server.streaming import feed, feeds
from clueless_server.timing import now_ms
from support.local_gateway import watching
from support.refusals import refusal_of
from support.waiting import until


@pytest.fixture
async def gateway(new_gateway, store, monkeypatch):
    """It has had no outage, and its waits are short."""
    monkeypatch.setattr(feeds, "DEPARTURE_SECONDS", 0)
    monkeypatch.setattr(timers, "LATE_MS", 60_000)
    monkeypatch.setattr(absences, "QUICK_MATCH_WAIT_MS", 50)
    await store.redis.hset(keys.OUTAGE, "served", now_ms() + 600_000)
    return await new_gateway(placement=Placement.SHARED, quick_match_wait=600)


@pytest.fixture
async def guests(gateway):
    return [await gateway.sign_in(name) for name in ("Ann", "Bob", "Cat")]


@pytest.fixture
async def follow(gateway):
    """Opens a stream. Its task has what it has been sent, as `news`."""
    tasks = []

    def follow(guest, code):
        news = []

        async def write(data):
            news.append(api.WatchResponse.FromString(data).news)

        watch = gateway.services.streams.watch(guest.token, "", api.WatchRequest(code=code), write)
        tasks.append(task := asyncio.create_task(watch))
        task.news = news
        return task

    yield follow
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


async def table_when(gateway, code, condition):
    async def look():
        table = (await gateway.record(code)).table
        return condition(table) and table

    return await until(look)


async def come_and_go(gateway, follow, guest, code):
    stream = follow(guest, code)
    await table_when(gateway, code, lambda table: any(m.connected for m in table.members))
    stream.cancel()


async def listed(gateway, guest, listing=api.LISTING_OPEN):
    page = await gateway.call("ListGames", guest, listing=listing)
    return [game.table.code for game in page.games]


async def dealt(gateway, *guests, **settings):
    code = await gateway.new_lobby(*guests, **settings)
    await gateway.call("StartGame", guests[0], code=code)
    return code


async def offered(gateway, *guests):
    """Returns the codes of a finished game, and of the rematch that its host asked for."""
    code = await dealt(gateway, *guests)
    await gateway.call("EndGame", guests[0], code=code)
    return code, (await gateway.call("Rematch", guests[0], code=code)).code


async def test_t1_a_lobby_whose_host_disconnected_is_unlisted_until_someone_can_start_it(
    gateway, guests, follow, monkeypatch
):
    monkeypatch.setattr(absences, "HOST_WAIT_MS", 50)
    ann, bob, cat = guests
    code = await gateway.new_lobby(ann)
    await come_and_go(gateway, follow, ann, code)

    async def unlisted():
        return not await listed(gateway, cat)

    await until(unlisted)
    await gateway.call("JoinGame", bob, code=code)
    stream = follow(bob, code)
    await until(lambda: any(news.update.view.table.deputy == bob.id for news in stream.news))
    assert await listed(gateway, cat) == [code]
    await gateway.call("StartGame", bob, code=code)


@pytest.mark.parametrize("outage", [False, True])
async def test_t1_the_deputy_reaches_views_as_an_update_unless_the_server_was_down(
    gateway, guests, follow, store, monkeypatch, outage
):
    monkeypatch.setattr(absences, "HOST_WAIT_MS", 50)
    if outage:
        await store.redis.delete(keys.OUTAGE)
    code = await dealt(gateway, *guests)
    stream = follow(guests[1], code)
    if outage:

        async def excused():
            return (await gateway.record(code)).excused_ms

        first = await until(excused)
        await table_when(gateway, code, lambda _: now_ms() > first + 200)
        assert not (await gateway.record(code)).table.deputy
        await store.redis.hset(keys.OUTAGE, "served", now_ms() + 600_000)
    kinds = lambda: [e.notice.kind for news in stream.news for e in news.update.events]  # noqa: E731
    await until(lambda: events.NOTICE_KIND_DEPUTY in kinds())


async def test_t2_a_quick_match_does_not_deal_in_someone_who_queued_and_went_away(
    gateway, guests, follow
):
    ann, bob, _ = guests
    [code] = {(await gateway.call("QuickMatch", guest)).code for guest in (ann, bob)}
    await come_and_go(gateway, follow, ann, code)
    table = await table_when(gateway, code, lambda table: len(table.members) == 1)
    assert table.members[0].player_id == bob.id


@pytest.mark.parametrize("call", ["LeaveGame", "DeclineRematch"])
async def test_t2_a_rematch_does_not_wait_for_someone_who_leaves_or_declines(gateway, guests, call):
    ann, bob, cat = guests
    old, new = await offered(gateway, ann, bob)
    assert await refusal_of(gateway.call("JoinGame", cat, code=new)) == "NOT_ALLOWED"
    await gateway.call(call, bob, code=old)
    assert await listed(gateway, cat) == [new]
    await gateway.call("JoinGame", cat, code=new)


@pytest.mark.parametrize("call", ["LeaveGame", "EndGame", "DeclineRematch"])
async def test_t2_a_rematch_that_is_withdrawn_is_no_longer_offered(gateway, guests, call):
    old, new = await offered(gateway, *guests)
    await gateway.call(call, guests[0], code=old if call == "DeclineRematch" else new)
    assert (await gateway.record(old)).table.rematch == ""
    assert (await gateway.call("Rematch", guests[1], code=old)).code != new


async def test_t2_someone_who_declined_may_change_their_mind_and_a_late_retry_does_no_harm(
    gateway, guests
):
    _, bob, cat = guests
    old, new = await offered(gateway, *guests)
    await gateway.call("DeclineRematch", bob, code=old, request_id="no")
    await gateway.call("Rematch", bob, code=old)
    await gateway.call("DeclineRematch", bob, code=old, request_id="no")
    await gateway.call("LeaveGame", bob, code=old)
    await gateway.call("Rematch", cat, code=old)
    table = (await gateway.record(new)).table
    assert (table.stage, len(table.members)) == (STAGE_PLAYING, 3)


async def test_t2_someone_who_leaves_while_the_rematch_opens_is_not_expected(
    gateway, guests, monkeypatch
):
    ann, bob, _ = guests
    old = await dealt(gateway, ann, bob)
    await gateway.call("EndGame", ann, code=old)
    leave = lambda _: gateway.call("LeaveGame", bob, code=old)  # noqa: E731
    monkeypatch.setattr(gateway.services.game.lobbies, "admit_new_game", leave)
    new = await gateway.record((await gateway.call("Rematch", ann, code=old)).code)
    assert (new.table.stage, list(new.invited)) == (STAGE_LOBBY, [])


async def test_at_the_logs_cap_a_rematch_is_refused_before_any_lobby_opens(
    gateway, guests, store, monkeypatch
):
    old = await dealt(gateway, *guests)
    seq = (await gateway.call("EndGame", guests[0], code=old)).seq
    monkeypatch.setattr(permissions, "MAX_ENTRIES", seq)
    assert await refusal_of(gateway.call("Rematch", guests[0], code=old)) == "LIMIT_REACHED"
    assert len(await store.redis.keys(keys.GAME + "*")) == 1


async def refusals_of_every_reading(gateway, follow, guest, code):
    calls = [gateway.call(name, guest, code=code) for name in READINGS]
    stream = follow(guest, code)
    reasons = {await refusal_of(each) for each in (*calls, stream)}
    assert not stream.news
    return reasons


READINGS = ["GetView", "GetEdition", "GetReplay", "GetNotepad", "GetHint", "GetReview"]
READINGS += ["GetCoaching"]


async def test_t4_someone_removed_from_a_private_table_sees_no_more_of_it(gateway, guests, follow):
    ann, bob, cat = guests
    code = await gateway.new_lobby(ann, bob, private=True)
    removed, spectator = follow(bob, code), follow(cat, code)
    await until(lambda: any(news.HasField("caught_up") for news in removed.news))
    await gateway.call("RemovePlayer", ann, code=code, player_id=bob.id)
    await gateway.call("SendChat", ann, code=code, text="At last")
    await until(lambda: "At last" in str(spectator.news))
    assert await refusal_of(removed) == "NOT_SEATED" and "At last" not in str(removed.news)
    assert await refusals_of_every_reading(gateway, follow, bob, code) == {"NOT_SEATED"}
    assert await listed(gateway, bob, api.LISTING_MINE) == []


async def test_t4_a_stream_that_is_reading_the_log_is_ended_too(gateway, guests):
    ann, bob, _ = guests
    code, sent = await gateway.new_lobby(ann, bob, private=True), []
    async with watching(gateway.feeds, code, bob.id, 0) as (watched, watcher):

        async def write(data):
            sent.append(News.FromString(data))
            await gateway.call("RemovePlayer", ann, code=code, player_id=bob.id)
            watched.skip_to(await gateway.record(code))

        assert await refusal_of(watched.stream(watcher, write)) == "NOT_SEATED"
    assert len(sent) == 1


async def test_t4_someone_removed_from_a_public_table_may_watch_like_anyone(gateway, guests):
    ann, bob, _ = guests
    code = await gateway.new_lobby(ann, bob)
    await gateway.call("RemovePlayer", ann, code=code, player_id=bob.id)
    assert (await gateway.call("GetView", bob, code=code)).view.seq == 3


async def test_t4_a_host_may_bar_spectators(gateway, guests, follow):
    ann, bob, cat = guests
    code = await dealt(gateway, ann, bob)
    spectator = follow(cat, code)
    await until(lambda: spectator.news)
    await gateway.call("BarSpectators", ann, code=code, barred=True)
    assert await refusal_of(spectator) == "NOT_SEATED"
    assert await listed(gateway, cat, api.LISTING_RUNNING) == []
    await gateway.call("BarSpectators", ann, code=code, barred=False)
    assert await listed(gateway, cat, api.LISTING_RUNNING) == [code]
    await gateway.call("BarSpectators", ann, code=code, barred=True)
    await gateway.call("EndGame", ann, code=code)
    assert await refusals_of_every_reading(gateway, follow, cat, code) == {"NOT_SEATED"}
    assert (await gateway.call("GetReplay", bob, code=code)).replay.updates


async def test_t4_a_released_client_can_join_a_lobby_without_spectators_and_does_not_unbar_it(
    gateway, guests, follow
):
    ann, bob, _ = guests
    code = await gateway.new_lobby(ann, no_spectators=True)
    await gateway.call("ChangeSettings", ann, code=code, settings={"clock_seconds": 60})
    assert await refusal_of(follow(bob, code)) == "NOT_SEATED"
    for call in ("GetView", "GetEdition", "JoinGame"):
        await gateway.call(call, bob, code=code)


async def test_t4_a_listing_leaves_out_a_game_that_turned_private_while_it_was_read(
    gateway, guests, store
):
    record = await gateway.record(await gateway.new_lobby(private=True))
    await store.redis.zadd(keys.LIST + listings.OPEN, {listings.item_of(record): 0})
    assert await listed(gateway, guests[0]) == []


@pytest.mark.parametrize("how", ["accuses", "resigns"])
async def test_t5_a_game_that_is_called_off_is_a_loss_for_whoever_was_already_out(
    gateway, guests, how
):
    ann, bob, _ = guests
    code = await gateway.new_lobby(ann, bob)
    await gateway.call("PickCharacter", ann, code=code, character="scarlet")
    await gateway.call("StartGame", ann, code=code)
    if how == "resigns":
        await gateway.call("Resign", ann, code=code)
    else:
        state = (await gateway.record(code)).state
        wrong = state.deal.envelope
        wrong.room = "hall" if wrong.room == "study" else "study"
        prompt = state.position.prompt.id
        await gateway.call("Act", ann, code=code, prompt=prompt, action={"accuse": wrong})
    await gateway.call("EndGame", bob, code=code)
    await gateway.call("SendChat", ann, code=code, text="Oops")
    players = [(await gateway.call("GetPlayer", guest)).player for guest in (ann, bob)]
    assert [(player.games, player.wins) for player in players] == [(1, 0), (0, 0)]


async def test_the_stored_log_has_no_padding(gateway, guests, store):
    code = await gateway.new_lobby(guests[0])
    await gateway.call("SendChat", guests[0], code=code, text="hi" + " " * 8000)
    assert (await read_log(store, code, 1, 2))[0].ByteSize() < 200


def run_once_before(monkeypatch, module, name, interruption):
    real = getattr(module, name)

    async def interrupted(*arguments):
        monkeypatch.setattr(module, name, real)
        await interruption()
        return await real(*arguments)

    monkeypatch.setattr(module, name, interrupted)


@pytest.fixture
async def team(gateway, guests):
    """Ann and Cat are a team."""
    code = await dealt(gateway, *guests, edition="big-bang", teams=True)
    await gateway.call("WriteNotes", guests[0], code=code, notes="ours")
    return code


@pytest.mark.parametrize("step", ["read_desk", "write_desk"])
@pytest.mark.parametrize(
    ("call", "fields"), [("WriteNotes", {"notes": "gone"}), ("SendTeamChat", {"text": "bye"})]
)
async def test_a_teammate_who_leaves_during_a_write_changes_and_learns_nothing(
    gateway, guests, team, monkeypatch, step, call, fields
):
    ann, _, cat = guests
    run_once_before(monkeypatch, desks, step, lambda: gateway.call("LeaveGame", cat, code=team))
    assert await refusal_of(gateway.call(call, cat, code=team, **fields)) == "NOT_SEATED"
    assert (await gateway.call("GetView", ann, code=team)).desk.revision == 1


@pytest.mark.parametrize("reader", [queries, feed], ids=["GetView", "stream"])
async def test_a_teammate_who_leaves_during_a_read_does_not_get_the_next_message(
    gateway, guests, team, follow, monkeypatch, reader
):
    ann, _, cat = guests

    async def leave_and_talk():
        await gateway.call("LeaveGame", cat, code=team)
        await gateway.call("SendTeamChat", ann, code=team, text="It was Amy")
        await gateway.call("SendChat", ann, code=team, text="Goodbye")

    run_once_before(monkeypatch, reader, "read_desk", leave_and_talk)
    if reader is queries:
        got = await gateway.call("GetView", cat, code=team)
        assert not got.view.hand
    else:
        got = follow(cat, team).news
        await until(lambda: "Goodbye" in str(got))
    assert "It was Amy" not in str(got)


async def test_a_move_during_a_write_does_not_defeat_it(gateway, guests, team, monkeypatch):
    monkeypatch.setattr(desks, "MAX_TRIES", 1)
    run_once_before(monkeypatch, desks, "write_desk", lambda: gateway.chat(team))
    assert (await gateway.call("WriteNotes", guests[2], code=team, notes="new")).desk.notes == "new"
