import asyncio
import json
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from clueless.v1.table_pb2 import Settings, Stage
from clueless_client import Client, play_bot
from clueless_client.commands.cli import app
from support.bot_games import EASY

EXAMPLES = Path(__file__).parents[3] / "examples" / "bots"

FAULTY = """
from clueless.v1.action_pb2 import Action

class Quiet:
    def __init__(self, book, seat):
        print("a debugging line")
    def observe(self, event):
        pass
    def choose(self, view, rng):
        return None

class Illegal(Quiet):
    def choose(self, view, rng):
        return Action(move="moon")

class Raises(Quiet):
    def choose(self, view, rng):
        return 1 / 0

class Deaf(Quiet):
    def observe(self, event):
        raise KeyError("ears")

class Unbuildable:
    pass
"""


def arena(*options):
    return CliRunner().invoke(app, ["arena", *options])


def test_win_rates_come_in_the_order_of_the_seats_and_repeat_with_the_seed():
    options = ("--seats", "easy, Medium,easy,easy", "--games", "30", "--json")
    result = json.loads(arena(*options).stdout)
    assert result["games"] == 30
    assert result["win_rate"][1] > result["win_rate"][0]
    assert sum(result["win_rate"]) == pytest.approx(1)
    for rate, (low, high) in zip(result["win_rate"], result["interval"], strict=True):
        assert low <= rate <= high
    assert json.loads(arena(*options).stdout) == result
    assert json.loads(arena(*options, "--seed", "1").stdout)["mean_turns"] != result["mean_turns"]


def test_the_table_has_an_interval_for_each_bot():
    page = arena("--seats", "easy,easy,easy", "--games", "3", "--edition", "big-bang").stdout
    assert page.count("% to ") == 3
    assert "3 games of" in page


@pytest.mark.parametrize(
    ("seats", "messages"),
    [
        ("easy", ["2 to 6 bots"]),
        ("easy,hard", ['"hard"', "easy, medium or expert", "module:Class"]),
        ("easy,nowhere:Bot", ["Cannot import nowhere", "No module named"]),
        ("easy,faulty:Absent", ['no class called "Absent"']),
        ("easy,faulty:Quiet", ["In game 1, faulty:Quiet", "returned NoneType"]),
        ("easy,faulty.py:Illegal", ["illegal action", "moon"]),
        ("faulty:Raises,easy", ["choose()", "faulty.py", "1 / 0", "ZeroDivisionError"]),
        ("easy,faulty:Deaf", ["observe()", "KeyError: 'ears'"]),
        ("easy,faulty:Unbuildable", ["Class(book, seat)", "TypeError"]),
    ],
)
def test_a_bad_bot_is_named_with_what_it_did(tmp_path, monkeypatch, seats, messages):
    (tmp_path / "faulty.py").write_text(FAULTY)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    result = arena("--seats", seats, "--games", "1")
    sys.modules.pop("faulty", None)
    assert (result.exit_code, result.stdout) == (1, "")
    for message in messages:
        assert message in result.stderr


def test_the_example_bot_is_found_in_the_current_directory_and_wins_games():
    # -P keeps the current directory off the path, as it is for the installed command.
    command = [sys.executable, "-BP", "-m", "clueless_client", "arena", "--json", "--games", "8"]
    done = subprocess.run(
        [*command, "--seats", "hasty:Hasty,easy"], cwd=EXAMPLES, capture_output=True, check=True
    )
    assert json.loads(done.stdout)["win_rate"][0] > 0


async def test_the_example_bot_plays_on_a_server(server):
    async with Client(server.address) as host:
        await host.sign_in("Host")
        code = await host.create_game(Settings(bot_pause_ms=0))
        bot = await asyncio.create_subprocess_exec(
            sys.executable, EXAMPLES / "hasty.py", server.address, code, stdout=subprocess.PIPE
        )
        try:
            async with asyncio.timeout(120):
                while len((await host.get_view(code)).view.table.members) < 2:
                    assert bot.returncode is None
                    await asyncio.sleep(0.05)
                await host.start_game(code)
                view = await play_bot(host, code, EASY)
                output, _ = await bot.communicate()
        finally:
            if bot.returncode is None:
                bot.kill()
    assert view.table.stage == Stage.STAGE_FINISHED
    assert (bot.returncode, output.decode()) == (0, f"Winner: {view.position.ending.winner}\n")


def test_the_manual_shows_the_example_as_it_is():
    manual = (EXAMPLES.parents[1] / "docs" / "bots.md").read_text(encoding="utf-8")
    assert (EXAMPLES / "hasty.py").read_text(encoding="utf-8") in manual
