from contextlib import asynccontextmanager
from functools import partial

import pytest

from clueless.v1.table_pb2 import Settings
from clueless_client import Client
from clueless_client.connection.options import ConnectOptions
from clueless_client.connection.session import Visit
from clueless_client.tui import navigation
from clueless_client.tui.table import screen
from clueless_client.tui.table.stage import StageView
from support.screens import SMALL, opened


@pytest.fixture(autouse=True)
def _quick_hands(home, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr(screen, "GRACE", 0)


@pytest.fixture
async def bob(server):
    async with Client(server.address) as client:
        client.player = await client.sign_in("Bob")
        yield client


@pytest.fixture
def ann(server):
    """Ann, in front of the client, at the game that `arrive` finds. By default she hosts one."""

    @asynccontextmanager
    async def seated(arrive=None, *, size=SMALL, address=server.address, **settings):
        async def host(session):
            chosen = Settings(**{"bot_pause_ms": 0, "clock_seconds": 0, **settings})
            first = "leonard" if chosen.edition == "big-bang" else "scarlet"
            return await session.client.create_game(chosen, character=first)

        visit = Visit(ConnectOptions(address, "Ann"), arrive or host)
        async with opened(partial(navigation.straight_to, visit=visit), size) as player:
            await player.at_stage(StageView)
            yield player

    return seated
