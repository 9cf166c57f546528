import asyncio
import json
import os
import sys
from functools import partial

import pytest

from bench import chart, results, rounds
from bench.meter import CpuMeter, heap_mb, memory_mb
from bench.results import Finding, Result
from bench.servers import RunFailed, Server

# This program starts a child, which uses CPU after one line of input and exits after another.
# Like a raylet, the program does not collect its child's CPU time.
PARENT = """
import signal, subprocess, sys
signal.signal(signal.SIGCHLD, signal.SIG_IGN)
allocated = b"x" * 50_000_000
print("listening on nowhere:1", flush=True)
subprocess.run([sys.executable, "-c", '''
import time
input()
while time.process_time() < 0.4: pass
print("worked", flush=True)
input()'''])
print("gone", flush=True)
input()
"""

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="PSS is Linux's")


@linux_only
async def test_a_process_that_exits_is_still_counted(tmp_path):
    server = Server([sys.executable, "-c", PARENT], tmp_path / "log", {})
    await server.start()
    try:
        with CpuMeter(server) as meter:
            server.process.stdin.write(b"\n")
            assert await server.process.stdout.readline() == b"worked\n"
            while sum(meter.seconds().values()) < 0.3:
                await asyncio.sleep(0.02)
            server.process.stdin.write(b"\n")
            assert await server.process.stdout.readline() == b"gone\n"
        assert len(server.processes()) == 1
        assert meter.microseconds_each(1000) >= 300
        assert min(memory_mb(server)["server"], heap_mb(server)) > 50
    finally:
        await server.stop()


async def test_the_error_for_a_server_that_does_not_start_includes_its_log(tmp_path):
    server = Server([sys.executable, "-c", "exit('no port')"], tmp_path / "log", {})
    with pytest.raises(RunFailed, match="no port"):
        await server.start()


def test_a_finding_says_whether_its_target_was_met():
    assert str(Finding("p99", 101, at_most=100)) == "p99: 101 (target at most 100: MISSED)"
    assert str(Finding("p99", 100, at_most=100)) == "p99: 100 (target at most 100: met)"


def test_a_finding_is_judged_by_its_median_and_gives_its_range():
    assert str(Finding.of("Cost", [0.9, 1.3, 1.1], at_most=1)) == (
        "Cost: 1.1, from 0.9 to 1.3 in 3 runs (target at most 1: MISSED)"
    )


async def test_runs_take_turns_and_one_rounds_errors_are_not_hidden_by_the_median():
    order = []

    async def run(name):
        order.append(name)
        return {"cpu_us": len(order), "errors": int(len(order) == 1)}

    found = await rounds.in_turn({name: partial(run, name) for name in "ab"}, 3)
    assert "".join(order) == "abbaab"
    assert rounds.ratios(found["b"], found["a"], "cpu_us") == [2, 0.75, 1.2]
    assert rounds.medians(found)["a"] == {"cpu_us": 4, "errors": 1, "rounds": found["a"]}


async def test_the_errors_of_every_round_are_named(capsys):
    messages = [{}, {"It is down.": 2}, {"It is down.": 1, "No.": 1}]

    async def run():
        return {"error_messages": messages.pop(0)}

    found = await rounds.in_turn({"a": run}, 3)
    assert rounds.medians(found)["a"]["error_messages"] == {"It is down.": 3, "No.": 1}
    assert "2 times: It is down." in capsys.readouterr().err


@linux_only
def test_results_gather_in_one_file_from_which_the_chart_is_drawn(tmp_path):
    runs = {
        "Ours": {"cpu_us": 700, "cpu_us_by_role": {"gateway": 400, "actors": 250, "redis": 50}},
        "Theirs": {"cpu_us": 321, "cpu_us_by_role": {"server": 321}},
    }
    path = tmp_path / "results.json"
    results.save(path, "peers", Result("two games", runs))
    results.save(path, "alone", Result("one game", {}))
    kept = json.loads(path.read_text())
    assert list(kept) == ["peers", "alone"]
    assert kept["peers"]["machine"]["cores"] == len(os.sched_getaffinity(0))

    chart.draw(kept["peers"]["title"], kept["peers"]["runs"], tmp_path / "chart.svg")
    drawn = (tmp_path / "chart.svg").read_text()
    assert all(words in drawn for words in ("700 µs", "321 µs", "no rules, nothing saved"))
