import shutil
from pathlib import Path

import pytest

from clueless.v1.account_pb2 import RegisterRequest, RegisterResponse
from clueless.v1.table_pb2 import BOT_LEVEL_EXPERT, Settings
from clueless_client import Client
from clueless_server.commands import admin_client
from support.browsers import DESKTOP, Visitor, chromium
from support.games import crowd_file
from support.live_games import ADMIN_TOKEN
from support.people import Computer
from support.servers import ServerProcess

HERE = Path(__file__).parent


def pytest_collection_modifyitems(items):
    for item in items:
        if HERE in item.path.parents:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def web_server(tmp_path_factory):
    """A real server that also offers the examples, an edition for ten, and one made of markup."""
    editions = tmp_path_factory.mktemp("editions")
    shutil.copytree(HERE.parents[1] / "examples/editions", editions, dirs_exist_ok=True)
    shutil.copy(HERE / "markup.toml", editions)
    (editions / "crowd.toml").write_text(crowd_file(), encoding="utf-8")
    options = ("--no-rate-limits", "--placement", "shared", "--quick-match-wait", "3s")
    options += ("--admin-token", ADMIN_TOKEN)
    data = tmp_path_factory.mktemp("web")
    with ServerProcess(data, *options, "--editions-dir", editions) as running:
        yield running


@pytest.fixture
async def visit(web_server):
    """Opens a new person's browser. A test fails if any page logs an error that it did not expect.

    Chromium logs a breach of the content security policy as an error.
    """
    visitors = []
    async with chromium() as browser:

        async def visit(device=DESKTOP, server=web_server, **options):
            options.setdefault("reduced_motion", "reduce")
            visitors.append(await Visitor.arrive(browser, server, device, **options))
            return visitors[-1]

        yield visit
        for visitor in visitors:
            assert visitor.errors == []
            assert all(url.split("/")[2] in visitor.origin for url in visitor.urls)


@pytest.fixture
async def client(web_server):
    """A guest named Hal, who uses the library."""
    async with Client(web_server.address) as client:
        await client.sign_in("Hal")
        yield client


@pytest.fixture
def player(client):
    """Signs in another user of the library, with an account if a password is given.

    The tests share one server, so each must give its accounts names that no other test uses.
    """

    async def player(name, password=""):
        other = client.guest()
        await other.sign_in(name)
        if password:
            await other.call(RegisterRequest(password=password), RegisterResponse)
        return other

    return player


@pytest.fixture
def admin(web_server):
    with admin_client.connect(web_server.address, ADMIN_TOKEN, False, None) as admin:
        yield admin


@pytest.fixture
def seat_at_table(visit, client):
    """Deals a game in which Ann, in a browser, plays first. Hal hosts, and never moves."""

    async def seat_at_table(device=DESKTOP, **options):
        code = await client.create_game(Settings(clock_seconds=0), character="plum")
        await client.add_bot(code, BOT_LEVEL_EXPERT, character="peacock")
        ann = await (await visit(device, **options)).sign_in("Ann", code)
        await ann.choose("Miss Scarlet")
        await ann.page.get_by_role("radio", name="Miss Scarlet, suspect Ann").wait_for()
        await client.start_game(code)
        await ann.wait_for_turn()
        return ann

    return seat_at_table


@pytest.fixture
def terminal(tmp_path, web_server):
    computer = Computer(tmp_path, web_server.address)
    yield computer
    computer.close()
