"""Runs the `clueless` command in the test's own process, as one of several devices."""

import asyncio
import json
import secrets
import time
from unittest.mock import patch

from typer.main import get_command
from typer.testing import CliRunner

from clueless.v1.account_pb2 import RegisterRequest, RegisterResponse
from clueless.v1.table_pb2 import Settings
from clueless_client import Client
from clueless_client.commands.cli import app
from support.people import Computer

PASSWORD = "correct horse"
# The runner would build this again for each command, which takes longer than most commands do.
_COMMAND = get_command(app)


def unique(name):
    """An account on the shared server must not take a name that another test uses."""
    return f"{name}-{secrets.token_hex(3)}"


def eventually(condition):
    """This is `support.waiting.until`, for a test that has no event loop."""
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.05)
    return result


async def register(client, name):
    await client.sign_in(unique(name))
    client.player = (await client.call(RegisterRequest(password=PASSWORD), RegisterResponse)).player
    return client


class Device(Computer):
    def __init__(self, home, server):
        super().__init__(home, server.address)
        self.server = server

    def __call__(self, *words, typed="", status=0):
        env = {key: value for key, value in self.env.items() if key.startswith(("XDG", "CLUELESS"))}
        with patch("typer.testing._get_command", return_value=_COMMAND):
            result = CliRunner().invoke(
                app, list(map(str, words)), input=typed, env=env, catch_exceptions=False
            )
        assert result.exit_code == status, result.output
        return result

    def json(self, *words, typed=""):
        return json.loads(self(*words, "--json", typed=typed).stdout)

    def fails(self, *words, typed=""):
        return self(*words, typed=typed, status=1).stderr

    def as_guest(self, name):
        self.name = name
        self.id = self.json("profile", "--name", name)["person"]["id"]
        return self

    def as_account(self, name):
        self.name = unique(name)
        made = self.json("account", "register", self.name, typed=PASSWORD)
        self.id, self.recovery_code = made["player"]["id"], made["recovery_code"]
        return self

    @property
    def token(self):
        servers = json.loads(self.profile.read_text())["servers"]
        return servers[self.server.address]["guests"][-1]["token"]

    def call(self, method, *arguments, **named):
        """Calls the library as this device's latest sign-in."""

        async def call():
            async with Client(self.server.address, token=self.token) as client:
                return await getattr(client, method)(*arguments, **named)

        return asyncio.run(call())


def beat(winner, loser, **settings):
    """Plays a game that the loser resigns, and returns its code."""
    code = winner.call("create_game", Settings(house_rules={"last_seat_wins": True}, **settings))
    loser.call("join_game", code)
    winner.call("start_game", code)
    loser.call("resign", code)
    return code
