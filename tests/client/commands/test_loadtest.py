import asyncio
import gc
import json
import signal
import socket
import subprocess
import sys
import weakref

import pytest
from rich.console import Console

from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import Reason
from clueless.v1.service_pb2 import LISTING_MINE
from clueless_client import Client, GameStream
from clueless_client.commands.loadtest import garbage, report
from clueless_client.commands.loadtest.plan import Plan
from clueless_client.commands.loadtest.run import LoadTest
from clueless_client.commands.loadtest.table import Seat
from clueless_client.commands.loadtest.tally import Durations, Tally
from clueless_client.problem import Problem
from support.waiting import until


@pytest.fixture
def loadtest(home):
    started = []

    def start(*options):
        command = [sys.executable, "-m", "clueless_client", "loadtest", *map(str, options)]
        pipe = subprocess.PIPE
        started.append(subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()


class Trial:
    """A load test in this process, which goes on until its tally shows something."""

    def __init__(self, server, client=Client, **plan):
        plan = Plan(**{"games": 1, "think": 0.001, "duration": 200, "connections": 2} | plan)
        self.measuring = False

        def connect(patience):
            return client(server.address, patience=patience and 30)

        def enter(phase):
            self.measuring = phase == "measuring"

        self.test = LoadTest(plan, connect, "", enter)

    async def until(self, holds):
        running = asyncio.create_task(self.test.run())
        while not (running.done() or (self.measuring and holds(self.test.tally))):
            await asyncio.sleep(0.01)
        if running.done():
            running.result()
        running.cancel()
        await asyncio.wait([running])
        return report.figures(self.test.tally)


@pytest.mark.parametrize("urls", [0, 1, 2])
def test_json_says_when_it_measures_and_ends_with_the_figures(server, loadtest, urls):
    target = ["--url", server.web_url] * urls or ["--server", server.address]
    process = loadtest(*target, "--games", 3, "--think", 0, "--duration", 0.5, "--json")
    output, errors = process.communicate()
    first, *_, last = map(json.loads, output.splitlines())
    assert (process.returncode, errors) == (0, "")
    assert first["phase"] == "measuring"
    assert last | {"games": 3, "streams": 12, "errors": 0, "lost": 0} == last
    assert last["actions"] > 0 and "finished" in last
    assert 0 < last["p50_ms"] <= last["p99_ms"]


@pytest.mark.parametrize("urls", [0, 2])
def test_ctrl_c_reports_what_was_measured(server, loadtest, urls):
    target = ["--url", server.web_url] * urls or ["--server", server.address]
    process = loadtest(*target, "--games", 2, "--duration", 200, "--json")
    assert json.loads(process.stdout.readline())["phase"] == "measuring"
    process.send_signal(signal.SIGINT)
    assert process.wait() == 130
    assert json.loads(process.stdout.readlines()[-1])["games"] == 2
    assert process.stderr.read() == ""


def test_it_wants_a_server_that_is_named_and_there(loadtest, monkeypatch):
    monkeypatch.delenv("CLUELESS_SERVER", raising=False)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        runs = {
            "--server HOST:PORT": loadtest(),
            "not the address of a server's page": loadtest("--url", "127.0.0.1:7350"),
            "nothing is listening": loadtest("--server", f"127.0.0.1:{unused.getsockname()[1]}"),
        }
        for words, process in runs.items():
            output, errors = process.communicate()
            assert (process.returncode, output, errors.count("\n")) == (1, "", 1)
            assert words in errors


async def test_finished_games_are_replaced_and_none_is_left_running(server):
    hosts = {}

    class Noting(Client):
        async def create_game(self, *settings):
            code = await super().create_game(*settings)
            hosts[code] = self.token
            return code

    trial = Trial(server, Noting, games=2, game_length=4)
    figures = await trial.until(
        lambda tally: tally.finished >= 4 and len(hosts) > tally.finished + 1
    )
    assert figures | {"games": 2, "errors": 0, "lost": 0} == figures
    async with Client(server.address) as client:
        for token in set(hosts.values()):
            assert not (await client.guest(token).list_games(LISTING_MINE)).games


@pytest.mark.parametrize("damage", ["dropped", "emptied"])
async def test_an_action_that_a_stream_lacks_is_lost(server, monkeypatch, damage):
    receive = Seat.receive
    trial = Trial(server, timeout=3 if damage == "dropped" else 30)
    victims = []

    def damaged(seat, news):
        if trial.measuring and news.update.view.position.prompt.id > 1 and not victims:
            victims.append(seat)
        if seat not in victims:
            receive(seat, news)
        elif damage == "emptied":
            news.update.view.position.prompt.id = 1
            receive(seat, news)

    monkeypatch.setattr(Seat, "receive", damaged)
    figures = await trial.until(lambda tally: tally.lost)
    assert (figures["lost"], figures["errors"]) == (1, 0)


async def test_a_stall_counts_against_every_action_that_fell_due_in_it(server, monkeypatch):
    act, stalls = GameStream.act, [0.5]

    async def stalling(*arguments):
        await asyncio.sleep(stalls.pop() if stalls else 0)
        return await act(*arguments)

    monkeypatch.setattr(GameStream, "act", stalling)
    trial = Trial(server, think=0.05, game_length=10**9)
    await trial.until(lambda tally: len(tally.latency) >= 5)
    assert trial.test.tally.latency.count_between(250, float("inf")) >= 5


def refusing(method, reason, times):
    """A client whose first calls of one method are refused."""
    refusals = [Refused(reason, "Not now.")] * times

    async def refuse(self, *arguments, **options):
        if refusals:
            raise refusals.pop()
        return await getattr(Client, method)(self, *arguments, **options)

    return type("Refusing", (Client,), {method: refuse})


async def test_a_full_server_is_waited_out_and_is_no_error(server):
    trial = Trial(server, refusing("create_game", Reason.REASON_SERVER_FULL, times=1))
    figures = await trial.until(lambda tally: len(tally.latency))
    assert (figures["refused"], figures["errors"], figures["lost"]) == (1, 0, 0)


async def test_a_server_that_stays_full_ends_the_run(server):
    trial = Trial(server, refusing("create_game", Reason.REASON_SERVER_FULL, 99), timeout=0)
    with pytest.raises(Problem, match="Only 0 of 1 games could be opened"):
        await trial.test.run()


@pytest.mark.parametrize(("method", "think"), [("sign_in", 1), ("get_player", 0)])
async def test_rate_limits_are_explained(server, method, think):
    trial = Trial(server, refusing(method, Reason.REASON_RATE_LIMITED, times=1), think=think)
    with pytest.raises(Problem, match="--no-rate-limits"):
        await trial.test.run()


async def test_a_failed_call_is_an_error_and_play_goes_on(server, monkeypatch):
    act, failures = GameStream.act, [Refused(Reason.REASON_UNAVAILABLE, "It is down.")]

    async def failing(*arguments):
        if failures:
            raise failures.pop()
        return await act(*arguments)

    monkeypatch.setattr(GameStream, "act", failing)
    figures = await Trial(server).until(lambda tally: len(tally.latency))
    assert (figures["errors"], figures["lost"]) == (1, 0)
    assert figures["error_messages"] == {"It is down.": 1}


def test_percentiles_are_right_to_one_percent():
    durations = Durations()
    assert durations.percentile_ms(50) is None
    for milliseconds in range(1, 1001):
        durations.add(milliseconds / 1000)
    found = [durations.percentile_ms(percent) for percent in (50, 99, 100)]
    assert found == pytest.approx([500, 990, 1000], rel=0.01)


@pytest.mark.parametrize(("cpu_seconds", "blamed"), [(2, False), (9.5, True)])
def test_the_summary_says_when_the_tool_was_the_limit(cpu_seconds, blamed):
    tally = Tally(opened=5, seconds=10, cpu_seconds=cpu_seconds)
    for seconds in (0.003, 0.004, 0.03):
        tally.latency.add(seconds)
    console = Console(width=100, record=True)
    console.print(report.summary(tally))
    text = " ".join(console.export_text().split())
    assert "2 to 5 ms 2" in text and "20 to 50 ms 1" in text
    assert ("short of CPU" in text) == blamed


async def test_a_stream_that_is_refused_says_why(server, monkeypatch):
    follow = Client.follow
    monkeypatch.setattr(Client, "follow", lambda client, code: follow(client, code, after_seq=999))
    with pytest.raises(Problem, match="This game has only"):
        await Trial(server).test.run()


async def test_a_long_run_collects_its_garbage_only_once_memory_has_grown(monkeypatch):
    readings, blocks = [], [100]

    def allocated():
        readings.append(blocks[0])
        return blocks[0]

    monkeypatch.setattr(garbage, "CHECK_SECONDS", 0)
    monkeypatch.setattr(garbage.sys, "getallocatedblocks", allocated)
    with garbage.no_automatic_collection():
        cycle = Tally()
        cycle.itself, alive = cycle, weakref.ref(cycle)
        del cycle
        collecting = asyncio.create_task(garbage.collect_when_grown())
        await until(lambda: len(readings) > 3)
        assert alive()
        blocks[0] = 201
        await until(lambda: not alive())
        collecting.cancel()
    assert gc.isenabled()
