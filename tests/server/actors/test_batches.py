"""A runner answers a batch of commands, and saves only what it owns."""

import pytest

from clueless.v1 import refusal_pb2 as why
from clueless.v1.stored_pb2 import GameRecord, LogEntry
from clueless_server.actors.messages import NOT_OWNER
from clueless_server.store import keys
from clueless_server.store.cluster import leases
from clueless_server.store.games import commits, ownership
from clueless_server.store.games.records import read_record
from support.runners import chat, open_game, send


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
