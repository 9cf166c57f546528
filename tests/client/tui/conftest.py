from contextlib import asynccontextmanager
from functools import partial

import pytest

from clueless.v1.table_pb2 import Settings
from clueless_client import Client
from clueless_client.connection.options import ConnectOptions
from clueless_client.connection.session import GameRequest
from clueless_client.tui import navigation
from clueless_client.tui.table import controller
from clueless_client.tui.table.stage import StageView
from support.screens import SMALL, run_app


@pytest.fixture(autouse=True)
def _no_key_delay(home, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr(controller, "IGNORE_KEYS_SECONDS", 0)


@pytest.fixture
async def bob(server):
    async with Client(server.address) as client:
        client.player = await client.sign_in("Bob")
        yield client


@pytest.fixture
def ann(server):
    """Opens the client as Ann, at the game that `enter_game` returns. By default she hosts one."""

    @asynccontextmanager
    async def seated(enter_game=None, *, size=SMALL, address=server.address, **settings):
        async def host(session):
            chosen = Settings(**{"bot_pause_ms": 0, "clock_seconds": 0, **settings})
            first = "leonard" if chosen.edition == "big-bang" else "scarlet"
            return await session.client.create_game(chosen, character=first)

        request = GameRequest(ConnectOptions(address, "Ann"), enter_game or host)
        async with run_app(partial(navigation.from_command, request=request), size) as player:
            await player.at_stage(StageView)
            yield player

    return seated
