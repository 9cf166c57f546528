"""The servers that the command starts for itself."""

import json
import re
import shutil
import signal
import socket
import subprocess
import sys

import psutil
import pytest

from clueless_server.launch.redis.server import RedisServer
from support.games import EXAMPLES


def test_own_games_outlive_the_command_and_the_server_that_it_borrowed(computers):
    computer = computers()
    # The servers that come after the first have never seen this file.
    edition = ("--edition", EXAMPLES / "lighthouse.toml")
    first = computer.start(
        "play", *edition, "--character", "keeper", "--players", 2, "--bot-pause", 0
    )
    code = first.expect(r"^Game (\w+)")[1]
    hand = first.expect("^Your cards: .*")[0]
    started = psutil.Process(first.process.pid).children(recursive=True)

    listed = json.loads(computer.run("games", "--json").stdout)
    assert [(each["code"], each["server"], each["your_turn"]) for each in listed] == [
        (code, "private", True)
    ]
    second = computer.start("resume")
    second.expect("^Your turn")
    assert not psutil.Process(second.process.pid).children()

    first.finish()
    assert not [each for each in started if each.is_running() and each.status() != "zombie"]
    second.expect("Connected again")
    second.ask("1", "You (moved|rolled)")
    second.finish()
    assert not (computer.data_dir / "address").exists()

    assert hand in computer.run("resume", code).stdout


def test_the_demo_needs_no_server_and_keeps_nothing(computers, tmp_path_factory):
    computer = computers()
    scratch = tmp_path_factory.mktemp("scratch")
    computer.env["TMPDIR"] = str(scratch)
    lines = [json.loads(line) for line in computer.run("demo", "--json").stdout.splitlines()]
    assert lines[-1]["winner"]
    assert not computer.home.exists()
    assert not list(scratch.iterdir())


def test_web_opens_the_page_at_its_old_address_and_shares_its_server(computers):
    computer = computers()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    for file, text in (
        (computer.data_dir / "page-port", str(port)),
        (computer.profile, '{"format": 1, "name": "Zo\\u00eb B"}'),
    ):
        file.parent.mkdir(parents=True)
        file.write_text(text)
    computer.env["BROWSER"] = f"{sys.executable} -c 'import sys; print(sys.argv[1])' %s"
    first = computer.start("web", "--public-url", "https://play.example.org/")
    first.expect(f"^Your page: http://127.0.0.1:{port}$")
    first.expect("at: https://play.example.org$")
    first.expect(f"^http://127.0.0.1:{port}/#name=Zo%C3%AB%20B$")

    host = computer.start("host", "--server", "private")
    code = host.expect(r"^In a browser: https://play.example.org/g/(\w+)$")[1]
    host.expect("send the link")
    computer.run("join", f"http://localhost:{port}/g/{code}", "--name", "Bob")
    host.expect("Bob joined")
    host.finish()
    assert "private:" in json.loads(computer.profile.read_text())["games"][0]["server"]

    other = computer.run("web", "--public-url", "https://other.example.org", status=1)
    assert "without that --public-url" in other.stderr
    second = computer.start("web", "--no-browser")
    second.expect("Ctrl-C")
    assert not psutil.Process(second.process.pid).children()
    for each in (second, first):
        each.process.send_signal(signal.SIGINT)
        each.finish()
    assert not (computer.data_dir / "address").exists()


@pytest.fixture
def two_networked_computers(computers):
    """Each in a new network namespace, joined by one cable and to nothing else."""
    tools = all(shutil.which(tool) for tool in ("unshare", "nsenter", "ip"))
    if not tools or subprocess.run(["unshare", "--net", "true"], capture_output=True).returncode:
        pytest.skip("network namespaces cannot be made here (needs Linux, root and iproute2)")
    keep = ["unshare", "--net", "sh", "-c", "ip link set lo up && echo up && exec cat"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(keep, **pipes) as one, subprocess.Popen(keep, **pipes) as two:
        pair = computers(), computers()
        for computer, holder in zip(pair, (one, two), strict=True):
            assert holder.stdout.readline() == b"up\n"
            computer.prefix = ["nsenter", f"--net=/proc/{holder.pid}/ns/net"]
        cable = f"ip link add eth0 type veth peer name eth0 netns {two.pid}"
        if subprocess.run([*pair[0].prefix, *cable.split()], capture_output=True).returncode:
            pytest.skip("this kernel cannot join two network namespaces")
        yield pair


def test_host_lan_prints_a_command_that_works_from_another_computer(two_networked_computers):
    ours, theirs = two_networked_computers
    assert "not seem to be on a network" in ours.run("host", "--lan", status=1).stderr
    for computer, address in ((ours, "192.168.77.1/24"), (theirs, "192.168.77.2/24")):
        plug = f"ip address add {address} dev eth0 && ip link set eth0 up"
        subprocess.run([*computer.prefix, "sh", "-c", plug], check=True)

    ann = ours.start("host", "--lan", "--name", "Ann", "--character", "scarlet", "--clock", "1m")
    invitation = ann.expect(r"^  clueless (join .*)")[1]
    assert re.fullmatch(r"join \w{6} --server 192\.168\.77\.1:7351", invitation)
    code = invitation.split()[1]
    link = f"http://192.168.77.1:7350/g/{code}"
    bob = theirs.start("join", link, "--name", "Bob")
    ann.expect("Bob connected")
    ann.type("start")
    bob.expect("Your cards")
    ann.ask("quit", "stops when you go")
    ann.ask("yes", r"clueless resume \w{6} --lan")
    ann.finish(stderr=".*TLS.*\n")
    bob.expect("connection is lost.*ask them to run `clueless resume`")
    assert "ask them to run" in theirs.run("resume", status=1).stderr

    # An evening against bots opens no port.
    alone = ours.start("play")
    alone.expect("^Game ")
    assert "nothing is listening" in theirs.run("resume", status=1).stderr
    assert "friends cannot reach" in ours.run("resume", code, status=1).stderr
    alone.finish()

    ann = ours.start("resume", code)
    ann.expect(f"^  clueless {invitation}$")
    ann.expect(f"^In a browser: {link}$")
    ann.expect(r"^Your turn.* seconds left|^Your turn.* minute left")
    # Whoever is back first restarts the clock, so Bob may hear of it as he catches up.
    bob.expect_in_any_order("Connected again", "the clock started again")
    ann.ask("1", "You moved")
    bob.expect("Scarlet moved")
    assert "Your cards" in theirs.run(*invitation.split(), "--name", "Bob").stdout


def test_a_repair_is_told_and_the_servers_log_stays_out_of_the_game(computers, tmp_path_factory):
    computer = computers()
    with RedisServer(
        computer.data_dir / "redis", socket_path=tmp_path_factory.mktemp("r") / "s"
    ) as redis:
        pass
    (commands,) = redis.folder.glob("appendonlydir/*.incr.aof")
    commands.write_bytes(b"rubbish")
    ann = computer.start("play", "--character", "scarlet", "--players", 2)
    ann.expect("^Your cards")
    started = psutil.Process(ann.process.pid).children(recursive=True)
    (victim,) = (each for each in started if each.name() in ("redis-server", "valkey-server"))
    victim.kill()
    ann.ask("1", "You moved")
    ann.finish(stderr="The saved games had a damaged end: dropped the last 7 bytes[^\n]*\n")
    assert "Redis died" in (computer.data_dir / "server.log").read_text()
