"""These tests run what is inside an actor against a real Redis, in the gateway's place."""

import asyncio

import pytest

from clueless_server.actors.runner import GameRunner
from clueless_server.settings import ActorSettings
from clueless_server.store.cluster import leases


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
