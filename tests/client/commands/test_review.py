import asyncio
import io
import json
import os
import subprocess
import sys

import pytest
from rich.console import Console

from clueless.detective import review
from clueless.v1.table_pb2 import BOT_LEVEL_EXPERT, BOT_LEVEL_MEDIUM, Settings
from clueless_client import Client, play_bot
from clueless_client.commands.shared.replay_file import to_json
from clueless_client.presenter.review_chart import ReviewChart
from support.bot_games import EASY, games, replay_of
from support.games import rulebook


def drawn(reviewed, width, encoding="utf-8"):
    out = io.TextIOWrapper(io.BytesIO(), encoding)
    Console(file=out, width=width).print(ReviewChart(reviewed))
    out.seek(0)
    return out.read()


@pytest.fixture(scope="module")
def reviewed():
    book = rulebook("big-bang")
    (steps,) = games(book, [EASY] * 4, 1)
    replay = replay_of(book, steps)
    replay.table.members.add(name="[red]Zo\x1b", character=replay.position.ending.winner)
    return review(replay)


@pytest.mark.parametrize("width", [50, 80, 140])
def test_the_chart_has_a_whole_line_for_each_seat_at_any_width(reviewed, width):
    lines = drawn(reviewed, width).splitlines()
    for seat in reviewed.seats:
        (line,) = (each for each in lines if each.startswith(seat.seat.title()) and "█" in each)
        assert line.split()[1] == str(seat.candidates[0])
        assert line.rstrip().endswith(f"turn {seat.sure_on}" if seat.sure_on else "never")
        assert "…" not in line


def test_every_card_is_listed_and_names_stay_text(reviewed):
    page = drawn(reviewed, 200)
    assert all(card.name in page for card in reviewed.book.cards.values())
    assert "Face up" in page
    assert "[red]Zo" in page
    assert "\x1b" not in page


async def test_a_game_on_a_server_is_reviewed_by_its_code_or_from_its_export(server, tmp_path):
    async with Client(server.address) as host, asyncio.timeout(120):
        await host.sign_in("Host")
        code = await host.create_game(Settings(bot_pause_ms=0))
        for level in (BOT_LEVEL_MEDIUM, BOT_LEVEL_EXPERT):
            await host.add_bot(code, level)
        await host.start_game(code)
        view = await play_bot(host, code, EASY)
        (tmp_path / "game.json").write_text(to_json(await host.get_replay(code)))

    def command(*arguments):
        home = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(tmp_path))
        words = [sys.executable, "-m", "clueless_client", "review", "--json", *arguments]
        return json.loads(subprocess.check_output(words, env=os.environ | home))

    answer = command(code.lower(), "--server", server.address)
    assert answer["winner"] == view.position.ending.winner
    assert list(view.hand) in [seat["hand"] for seat in answer["seats"]]
    assert command(tmp_path / "game.json") == answer
