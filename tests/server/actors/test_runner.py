"""What runs inside an actor, against a real Redis, with the test in the gateway's place."""

import asyncio
import threading

import pytest
import redis

from clueless.table import absences
from clueless.table.schedule import Retention
from clueless.v1 import refusal_pb2 as why
from clueless.v1 import service_pb2 as api
from clueless.v1.event_pb2 import NOTICE_KIND_CLOCK_RESTARTED, NOTICE_KIND_HELD
from clueless.v1.stored_pb2 import Attendance, Command, GameRecord, LogEntry, Opening
from clueless.v1.table_pb2 import BOT_LEVEL_EXPERT, STAGE_FINISHED, Settings
from clueless_server.actors import timers
from clueless_server.actors.lease import hold_lease
from clueless_server.actors.messages import NOT_OWNER, RELEASE_ALL, WAKE
from clueless_server.actors.runner import GameRunner
from clueless_server.settings import ActorSettings
from clueless_server.store import keys
from clueless_server.store.cluster import draining, leases
from clueless_server.store.games import commits, ownership, reservations
from clueless_server.store.games.editions import EditionStore
from clueless_server.store.games.records import read_log, read_record
from clueless_server.timing import now_ms
from support.games import rulebook
from support.waiting import until


async def never_chooses(_):
    await asyncio.Event().wait()


@pytest.fixture
async def new_runner(store, redis_url):
    runners = []

    async def new_runner(actor_id, choose=never_chooses, **settings):
        assert await leases.grant_lease(
            store, leases.ActorInfo(actor_id, "node", shared=True), budget=9
        )
        runners.append(GameRunner(actor_id, ActorSettings(redis_url=redis_url, **settings), choose))
        return runners[-1]

    yield new_runner
    for runner in runners:
        await runner.aclose()


async def send(runner, code, *commands):
    report = await runner.submit([(code, command.SerializeToString()) for command in commands])
    return report.replies


def by(player, request_id="", **kind):
    return Command(player_id=player, name=player, request_id=request_id, **kind)


def chat(text, request_id=""):
    return by("ann", request_id, send_chat=api.SendChatRequest(text=text))


async def open_game(store, runner, actor_id, *more, **settings):
    code = await reservations.reserve(store, f"test:{await store.redis.incr('games')}")
    await ownership.claim(store, code, actor_id)
    opening = by("ann", open=Opening(code=code, seed=b"seed", settings=Settings(**settings)))
    opening.edition_digest = await EditionStore(store).put(rulebook("clue-less").edition)
    assert not any(outcome.reason for outcome in await send(runner, code, opening, *more))
    return code


START = by("ann", start_game=api.StartGameRequest())
BOB_JOINS = by("bob", join_game=api.JoinGameRequest())


async def events_of(store, code):
    log = await read_log(store, code, 0, (await read_record(store, code)).seq)
    return [event for entry in log for event in entry.events]


async def test_a_batch_keeps_each_games_order_and_one_refusal_spoils_nothing(store, new_runner):
    runner = await new_runner("a")
    code = await open_game(store, runner, "a")
    replies = await send(runner, code, chat("one", "1"), chat(""), chat("two"), chat("one", "1"))
    assert [(o.seq, o.fresh, o.reason) for o in replies] == [
        (2, True, 0),
        (0, False, why.REASON_BAD_REQUEST),
        (3, True, 0),
        (2, False, 0),
    ]


async def test_a_retry_gets_the_first_answer_from_the_next_owner(store, new_runner):
    old, new = await new_runner("old"), await new_runner("new")
    code = await open_game(store, old, "old", chat("hello", "greeting"))
    assert await ownership.claim(store, code, "new") == ("old", False)
    await leases.revoke_lease(store, "old")
    assert await ownership.claim(store, code, "new") == ("new", True)

    [outcome] = await send(new, code, chat("hello", "greeting"))
    assert (outcome.seq, outcome.fresh) == (2, False)


@pytest.mark.parametrize("command", [chat("late"), chat("")], ids=["a change", "a refusal"])
async def test_an_old_owner_gives_no_answer_from_its_stale_copy(store, new_runner, command):
    old = await new_runner("old")
    await new_runner("new")
    code = await open_game(store, old, "old")
    await leases.revoke_lease(store, "old")
    await ownership.claim(store, code, "new")

    [outcome] = await send(old, code, command)
    assert outcome.reason == NOT_OWNER
    assert (await read_record(store, code)).seq == 1


async def test_a_commit_is_refused_with_the_one_that_it_builds_on(store, new_runner):
    """A commit that had timed out has landed late, so the second's version happens to match."""
    runner = await new_runner("a")
    code = await open_game(store, runner, "a", chat("landed late"))
    records = [GameRecord(seq=seq) for seq in (1, 2, 3)]
    batch = [commits.change(code, 1, *records[n : n + 2], LogEntry(), 1) for n in (0, 1)]

    assert await commits.save(store, "a", batch) == [commits.CommitResult.FENCED] * 2
    assert (await read_record(store, code)).seq == 2


async def test_a_game_with_a_damaged_log_does_not_spoil_its_batch(store, new_runner):
    runner = await new_runner("a")
    damaged, sound = await open_game(store, runner, "a"), await open_game(store, runner, "a")
    await store.redis.set(keys.LOG + damaged, "not a list")

    report = await runner.submit([(c, chat("hi").SerializeToString()) for c in (damaged, sound)])
    assert [outcome.reason for outcome in report.replies] == [why.REASON_GAME_DAMAGED, 0]
    assert [(await read_record(store, code)).seq for code in (damaged, sound)] == [1, 2]


async def test_a_bot_that_is_thinking_holds_up_no_other_game(store, new_runner):
    runner = await new_runner("a")
    resign = by("ann", resign=api.ResignRequest())
    expert, easy = (by("ann", add_bot=api.AddBotRequest(level=n)) for n in (BOT_LEVEL_EXPERT, 0))
    stuck = await open_game(store, runner, "a", expert, START, resign, bot_pause_ms=0)
    other = await open_game(store, runner, "a", easy, easy, START, resign, bot_pause_ms=0)

    async def finished():
        return (await read_record(store, other)).table.stage == STAGE_FINISHED

    await until(finished)
    assert (await read_record(store, stuck)).seq == 4
    await until(lambda: owns_only(store, "a", [stuck]))


async def owns_only(store, actor_id, codes):
    return await ownership.owned_by(store, actor_id) == codes


async def first_clock_event(store, code):
    for event in await events_of(store, code):
        if event.timed_out or event.notice.kind == NOTICE_KIND_CLOCK_RESTARTED:
            return "timed out" if event.timed_out else "restarted"
    return None


@pytest.mark.parametrize(
    ("disturbance", "expected"),
    [("none", "timed out"), ("no gateway", "restarted"), ("late", "restarted")],
)
async def test_a_clock_runs_out_unless_an_outage_got_in_its_way(
    store, new_runner, monkeypatch, disturbance, expected
):
    monkeypatch.setattr(timers, "LATE_MS", -1 if disturbance == "late" else 60_000)
    if disturbance != "no gateway":
        await store.redis.hset(keys.OUTAGE, mapping={"served": now_ms() + 60_000})
    code = await open_game(store, await new_runner("a"), "a", BOB_JOINS, START, clock_seconds=1)
    assert await until(lambda: first_clock_event(store, code)) == expected


async def test_a_gateway_without_a_worker_is_an_outage(store):
    await leases.heartbeat(store, "gateway", serving=True)
    await store.redis.hset(keys.OUTAGE, mapping={"served": 1, "ended": 1, "barred": 1})
    before = now_ms()
    await leases.heartbeat(store, "gateway", serving=False)
    assert await leases.last_outage_ms(store) >= before
    await leases.heartbeat(store, "gateway", serving=True)
    assert await leases.last_outage_ms(store) >= before


async def test_a_pause_does_not_erase_an_outage(store, new_runner):
    await store.redis.hset(keys.OUTAGE, "served", now_ms() + 60_000)
    runner = await new_runner("a")
    pause, resume = (by("ann", pause_game=api.PauseGameRequest(paused=p)) for p in (True, False))
    code = await open_game(store, runner, "a", BOB_JOINS, START, pause, clock_seconds=1)
    outage_ms = (await read_record(store, code)).clock_started_ms + 1
    await store.redis.hset(keys.OUTAGE, "ended", outage_ms)
    await until(lambda: now_ms() > outage_ms + 100)
    await send(runner, code, resume)
    assert await until(lambda: first_clock_event(store, code)) == "restarted"


async def test_a_full_redis_counts_as_an_outage_and_still_expires_games(store, new_runner):
    await store.redis.hset(keys.OUTAGE, "served", now_ms() + 60_000)
    first = await new_runner("a")
    live, old = await open_game(store, first, "a"), await open_game(store, first, "a")
    await first.hand_over()
    second = await new_runner("b", retention=Retention(lobby=0))
    await store.redis.config_set("maxmemory", 1)
    try:
        for code in (live, old):
            await ownership.claim(store, code, "b")
        report = await second.submit([(live, chat("hi").SerializeToString()), (old, WAKE)])
        assert [outcome.reason for outcome in report.replies] == [why.REASON_UNAVAILABLE, 0]
        await until(lambda: owns_only(store, "b", [live]))
        assert not await store.redis.exists(keys.GAME + old, keys.LOG + old)
        assert await leases.last_outage_ms(store) > 0
    finally:
        await store.redis.config_set("maxmemory", 0)


async def test_a_game_whose_timer_raises_is_set_aside_with_its_record_kept(store, new_runner):
    async def raises(_):
        raise ZeroDivisionError

    expert = by("ann", add_bot=api.AddBotRequest(level=BOT_LEVEL_EXPERT))
    resign = by("ann", resign=api.ResignRequest())
    code = await open_game(store, await new_runner("a", raises), "a", expert, START, resign)
    await until(lambda: owns_only(store, "a", []))
    assert (await read_record(store, code)).seq == 4
    assert await store.redis.zscore(keys.WAKE, code) > now_ms()


@pytest.mark.parametrize("outages", [0, 1])
async def test_a_game_is_set_aside_even_if_its_release_has_to_wait(
    store, new_runner, monkeypatch, outages
):
    async def raises(_):
        raise ZeroDivisionError

    async def slow_release(*arguments):
        await asyncio.sleep(0)
        if failures:
            raise failures.pop()
        await release(*arguments)
        released.append(arguments[-1])

    release, released, failures = commits.release, [], [redis.ConnectionError()] * outages
    monkeypatch.setattr(commits, "release", slow_release)
    expert = by("ann", add_bot=api.AddBotRequest(level=BOT_LEVEL_EXPERT))
    resign = by("ann", resign=api.ResignRequest())
    code = await open_game(store, await new_runner("a", raises), "a", expert, START, resign)
    await until(lambda: released)
    assert await store.redis.zscore(keys.WAKE, code) == released[0][code] > now_ms()


async def test_an_actor_whose_hand_over_fails_ends_all_the_same(store, new_runner, redis_url):
    runner, ended = await new_runner("a"), threading.Event()
    await store.redis.set(keys.OWNED + "a", "not a set")
    await draining.mark(store, "node")
    hold_lease("a", redis_url, runner, ended.set)
    await until(ended.is_set)
    assert await leases.holds_lease(store, "a")


async def test_an_idle_game_is_released_and_is_due_to_wake_before_its_clock_runs_out(
    store, new_runner
):
    runner = await new_runner("a", unload_after=0.05)
    code = await open_game(store, runner, "a", BOB_JOINS, START, clock_seconds=3600)
    await until(lambda: owns_only(store, "a", []))

    deadline = (await read_record(store, code)).table.deadline_ms
    assert deadline - 60_000 < await store.redis.zscore(keys.WAKE, code) < deadline
    assert (await runner.submit([(code, WAKE)])).replies[0].reason == NOT_OWNER


async def test_a_game_that_is_released_goes_on_elsewhere_without_a_takeover(store, new_runner):
    own, shared = await new_runner("own"), await new_runner("shared")
    code = await open_game(store, own, "own")
    report = await own.submit([(code, chat("hi").SerializeToString()), RELEASE_ALL])
    assert report.replies[0].reason == NOT_OWNER
    assert await ownership.claim(store, code, "shared") == ("shared", False)
    assert (await send(shared, code, chat("hi")))[0].seq == 2


async def test_a_game_that_was_claimed_and_never_called_is_released(store, new_runner):
    await new_runner("a", unload_after=0.05)
    code = await reservations.reserve(store, "forgotten")
    assert await ownership.claim(store, code, "a")
    await until(lambda: owns_only(store, "a", []))
    assert await ownership.read_owner(store, code) == ""


async def test_the_sweep_postpones_an_overdue_game_and_never_removes_it(store, new_runner):
    code = await open_game(store, await new_runner("a"), "a")
    await store.redis.zadd(keys.WAKE, {code: 1})
    sweep = {"grace_ms": 0, "postpone_ms": 60_000, "most": 10}
    assert await ownership.take_overdue(store, **sweep) == [code]
    assert await ownership.take_overdue(store, **sweep) == []
    assert await store.redis.zscore(keys.WAKE, code) > now_ms()


async def test_after_an_outage_a_lapsed_lease_stands_for_one_more_period(store, new_runner):
    await new_runner("a")
    await store.redis.zadd(keys.LEASES, {"a": 1})
    assert (await leases.heartbeat(store, "gateway", serving=True)).actors == []
    await store.redis.hset(keys.OUTAGE, mapping={"beat": now_ms() + 60_000, "ended": 0})
    assert (await leases.heartbeat(store, "gateway", serving=True)).actors == ["a"]
    assert (await leases.read_membership(store)).suspect == {"node"}


async def test_an_actor_that_is_only_busy_keeps_its_lease(store, new_runner, redis_url):
    runner, ended = await new_runner("a"), threading.Event()
    await open_game(store, runner, "a")
    hold_lease("a", redis_url, runner, ended.set)

    # The event loop never turns here, and the lease is still renewed again and again.
    with redis.Redis.from_url(redis_url) as connection:
        leases_seen = set()
        while len(leases_seen) < 4:
            leases_seen.add(connection.zscore(keys.LEASES, "a"))
    assert None not in leases_seen
    assert not ended.is_set()

    await leases.revoke_lease(store, "a")
    await until(ended.is_set)


async def test_a_draining_node_hands_its_games_over_with_their_clocks_untouched(
    store, new_runner, redis_url
):
    runner, ended = await new_runner("a"), threading.Event()
    code = await open_game(store, runner, "a")
    hold_lease("a", redis_url, runner, ended.set)
    await draining.drain(redis_url, "node", timeout=60)
    await until(ended.is_set)

    assert (await send(runner, code, chat("hi")))[0].reason == NOT_OWNER
    assert await leases.grant_lease(store, leases.ActorInfo("b", "another", shared=False), budget=1)
    assert await ownership.claim(store, code, "b") == ("b", False)


async def test_a_node_starts_no_more_actors_than_its_budget(store):
    actors = [leases.ActorInfo(name, "node", shared=False) for name in "abc"]
    assert [await leases.grant_lease(store, actor, budget=2) for actor in actors] == [
        True,
        True,
        False,
    ]


async def test_a_takeover_gives_a_running_clock_back_at_once(store, new_runner):
    first = await new_runner("a")
    code = await open_game(store, first, "a", BOB_JOINS, START, clock_seconds=3600)
    before = await read_record(store, code)
    first.drop_all()
    await until(lambda: now_ms() > before.clock_started_ms)
    await leases.revoke_lease(store, "a")
    second = await new_runner("b")
    await ownership.claim(store, code, "b")
    await second.submit([(code, WAKE)])
    assert await until(lambda: first_clock_event(store, code)) == "restarted"
    await send(second, code, chat("hi"))
    after = await read_record(store, code)
    assert after.seq == before.seq + 2
    assert after.table.deadline_ms > before.table.deadline_ms


async def notices_of(store, code):
    return [event.notice.kind for event in await events_of(store, code)]


async def test_other_timers_go_on_after_a_clock_is_given_back(store, new_runner, monkeypatch):
    await store.redis.hset(keys.OUTAGE, "served", now_ms() + 60_000)
    monkeypatch.setattr(timers, "LATE_MS", 60_000)
    first = await new_runner("a")
    only_bob = Command(attend=Attendance(gateway="east", player_ids=["bob"]))
    code = await open_game(store, first, "a", BOB_JOINS, START, only_bob, clock_seconds=3600)
    before = await read_record(store, code)
    first.drop_all()
    await until(lambda: now_ms() > before.clock_started_ms)
    await leases.revoke_lease(store, "a")
    monkeypatch.setattr(absences, "HOST_WAIT_MS", 500)
    second = await new_runner("b")
    await ownership.claim(store, code, "b")
    await second.submit([(code, WAKE)])

    async def deputy():
        return (await read_record(store, code)).table.deputy

    assert await until(deputy) == "bob"
    assert await first_clock_event(store, code) == "restarted"


async def test_a_saved_game_is_held_instead_of_timing_anyone_out(store, new_runner, monkeypatch):
    monkeypatch.setattr(timers, "LATE_MS", 60_000)
    await store.redis.hset(keys.OUTAGE, "served", now_ms() + 60_000)
    first = await new_runner("a")
    code = await open_game(store, first, "a", BOB_JOINS, START, clock_seconds=2)
    await first.hand_over()
    runner = await new_runner("b", hold_before_ms=now_ms() + 1)
    await ownership.claim(store, code, "b")
    await runner.submit([(code, WAKE)])

    async def is_held():
        return NOTICE_KIND_HELD in await notices_of(store, code)

    await until(is_held)
    assert not any(event.timed_out for event in await events_of(store, code))
    await send(runner, code, Command(attend=Attendance(gateway="east", player_ids=["ann", "bob"])))
    assert not (await read_record(store, code)).table.paused
