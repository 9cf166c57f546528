"""The Compose file as it stands, with players who come in through HAProxy."""

import asyncio
import contextlib
import functools
import json
import random
import re
import signal
import sys
import time
from asyncio import to_thread
from pathlib import Path

import pytest
from playwright.async_api import expect

from clueless.detective import make_bot
from clueless.v1.refusal_pb2 import REASON_NO_SUCH_GAME
from clueless.v1.table_pb2 import BOT_LEVEL_EASY, STAGE_FINISHED, Settings
from clueless_client import Refused, play_bot
from clueless_client.commands.loadtest import moves
from compat.installations import RELEASES, install_release
from image.containers import inspect, run
from image.hosts import PROXY_IP, Host
from support.browsers import DESKTOP, HOST, Visitor, chromium
from support.cluster import PATIENCE, ROOT, SERVICES
from support.cluster_play import games_by_address, play_goes_on, playing
from support.waiting import until

FOUND_WITHIN_SECONDS = 45


@pytest.fixture(scope="module")
def new_host(podman):
    """All are made at once, as Chromium drops its requests when a network appears."""
    with contextlib.ExitStack() as stack:
        yield [stack.enter_context(contextlib.closing(Host())) for _ in range(11)].pop


@pytest.fixture
async def visitor():
    async with chromium() as browser:
        context = await browser.new_context(
            **DESKTOP, ignore_https_errors=True, reduced_motion="reduce"
        )
        yield Visitor(await context.new_page(), f"https://{HOST}:7350")


async def guest(client, name):
    other = client.guest()
    other.id = (await other.sign_in(name)).id
    return other


async def test_every_container_is_locked_down(compose):
    for container in (each for service in SERVICES for each in compose.containers(service)):
        details = inspect(container)
        process = Path(f"/proc/{details['State']['Pid']}")
        lines = (process / "status").read_text().splitlines()
        status = {name: value.split() for name, value in (line.split(":", 1) for line in lines)}
        assert "0" not in status["Uid"], container
        assert int(status["CapBnd"][0], 16) == 0, container
        assert status["NoNewPrivs"] == ["1"], container
        assert details["HostConfig"]["ReadonlyRootfs"], container
        assert details["RestartCount"] == 0, container
        assert any(details["HostConfig"]["PortBindings"].values()) == ("proxy" in container)
    assert "deploy/secrets" not in compose("exec", "-T", "head", "find", "/opt", "/home")


async def test_the_image_has_the_code_of_this_checkout(compose):
    listing = "find {} -name '*.py' | LC_ALL=C sort | xargs cat | sha256sum"
    installed = listing.format("/usr/local/lib/python3*/*-packages/clueless_server")
    checked_out = listing.format("services/clueless_server")
    in_image = compose("exec", "-T", "head", "sh", "-c", installed)
    assert in_image == run("sh", "-c", checked_out, cwd=ROOT)


class NeverAccuses:
    """The server's own bots may win by luck before a test is done with their game."""

    def __init__(self, book, _seat):
        self._book = book

    def observe(self, _event):
        pass

    def choose(self, view, rng):
        return moves.choose(self._book, view.legal, rng, accuse=False)


@pytest.fixture
async def endless_game(compose, visitor):
    """Deals the visitor a game against a guest who never ends it."""
    await visitor.sign_in("Ann")
    await visitor.host("Clue-Less")
    async with compose.client(patience=PATIENCE) as client:
        await client.sign_in("Bob")
        await client.join_game(visitor.code)
        await expect(visitor.text("2 of")).to_be_visible()
        await visitor.press("Deal the cards")
        opponent = asyncio.create_task(play_bot(client, visitor.code, NeverAccuses))
        yield
        opponent.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await opponent


async def test_games_go_on_while_a_worker_and_each_gateway_are_stopped(
    compose, visitor, endless_game
):
    async def everyone_moves():
        await play_goes_on(tables)
        for _ in range(2):
            assert await visitor.wait_for_turn()
            await visitor.answer_prompt()

    async with playing(compose, [compose] * 3, 2) as tables:
        await everyone_moves()
        games = await games_by_address(compose, compose)
        [worker] = [
            each
            for each in compose.containers("worker")
            if visitor.code in games.get(compose.ip(each), ())
        ]
        stopped = compose.ip(worker)
        await to_thread(run, "podman", "stop", worker)
        assert inspect(worker)["State"]["ExitCode"] == 0
        await everyone_moves()
        assert stopped not in await games_by_address(compose, compose)
        assert "taken over" not in compose("logs", "gateway")

        # One is asked to stop and one is killed, so that every stream has to move.
        for gateway, seconds in zip(compose.containers("gateway"), (30, 0), strict=True):
            await to_thread(run, "podman", "stop", f"--time={seconds}", gateway)
            await everyone_moves()
            await to_thread(run, "podman", "start", gateway)
            await compose.ready()
        await visitor.page.close()
    assert sum(url.startswith("wss:") for url in visitor.urls) > 1


async def test_one_connection_carries_more_than_a_hundred_streams(compose):
    async with compose.client() as client, contextlib.AsyncExitStack() as stack:
        guests = [await guest(client, "Ann") for _ in range(10)]
        code = await guests[0].create_game()
        streams = [await stack.enter_async_context(each.follow(code)) for each in guests * 25]
        await until(lambda: all(stream.connected for stream in streams))
        assert await guests[0].send_chat(code, "Calls still get through.")


async def test_one_players_wrong_codes_lock_nobody_else_out(compose, new_host):
    async with compose.client(patience=0) as client:
        ann, bob, eve = [await guest(client, name) for name in ("Ann", "Bob", "Eve")]
        guesser = new_host().start("guess", PROXY_IP, compose.ca_file, eve.token, "AAAAAA")
        assert await to_thread(guesser.stdout.readline) == "REASON_RATE_LIMITED\n"
        code = await ann.create_game()
        for _ in range(10):
            assert (await bob.get_view(code)).view.table.code == code


async def test_dead_and_suspended_clients_are_found_and_quiet_ones_are_kept(
    compose, new_host, visitor
):
    released = install_release(RELEASES[0]).bin / "python"
    programs = {
        "library": ("library", sys.executable),
        "released library": ("library", released),
        "Watch": ("watch", sys.executable),
        "WebSocket": ("websocket", sys.executable),
    }
    seconds = {}
    # Each game starts two processes, so the games are dealt in turn, and the faults come together.
    dealing, all_dealt = asyncio.Lock(), asyncio.Barrier(2 * len(programs) + 3)

    async def seat(hal, join):
        """Deals a game to Hal and to whoever `join` brings, and waits until they are connected."""

        async def connected():
            await asyncio.sleep(0.5)
            members = (await hal.get_view(code)).view.table.members
            return next((m.player_id for m in members if m.connected), None)

        async with dealing:
            code = await hal.create_game(Settings(clock_seconds=0))
            await join(code)
            await until(connected)
            await hal.start_game(code)
        await all_dealt.wait()
        return code, connected

    async def is_found(name, hal, code, connected, fault):
        async def gone():
            return not await connected()

        player = await connected()
        began = time.monotonic()
        await fault()
        await until(gone, 2 * FOUND_WITHIN_SECONDS)
        seconds[name] = time.monotonic() - began
        await hal.lend_seat(code, player)

    async def try_program(client, name, fault):
        hal, ann, host = await guest(client, "Hal"), await guest(client, "Ann"), new_host()
        kind, python = programs[name]
        process = None

        async def join(code):
            nonlocal process
            await ann.join_game(code)
            process = host.start(kind, PROXY_IP, compose.ca_file, ann.token, code, python=python)

        code, connected = await seat(hal, join)
        if fault == "dead":
            await is_found(f"dead {name}", hal, code, connected, lambda: to_thread(host.vanish))
        elif fault == "suspended":
            suspend = lambda: to_thread(process.send_signal, signal.SIGSTOP)  # noqa: E731
            await is_found(f"suspended {name}", hal, code, connected, suspend)
            if kind == "library":
                process.send_signal(signal.SIGCONT)
                await until(connected)
        else:
            # Only time can show that a quiet client is not mistaken for a dead one.
            await asyncio.sleep(FOUND_WITHIN_SECONDS)
            assert await connected() and process.poll() is None
            process.kill()
            assert process.stdout.read() == "", f"the {name} had to reconnect"

    async def try_page(client):
        hal = await guest(client, "Hal")
        code, connected = await seat(hal, lambda code: visitor.sign_in("Ann", code))
        tab = await visitor.page.context.new_cdp_session(visitor.page)
        await tab.send("Debugger.enable")
        await is_found("suspended tab", hal, code, connected, lambda: tab.send("Debugger.pause"))
        await tab.send("Debugger.disable")
        await until(connected)

    async with compose.client(patience=PATIENCE) as client, asyncio.TaskGroup() as group:
        group.create_task(try_page(client))
        for name in programs:
            group.create_task(try_program(client, name, "dead"))
            group.create_task(try_program(client, name, None))
        for name in ("library", "WebSocket"):
            group.create_task(try_program(client, name, "suspended"))

    print("found after", json.dumps({name: round(each, 1) for name, each in seconds.items()}))
    assert len(seconds) == 7
    assert max(seconds.values()) < FOUND_WITHIN_SECONDS


async def test_a_renewed_certificate_ends_no_game(compose):
    secrets = compose.deploy / "secrets"
    fresh = compose.deploy.parent / "renewed"
    run(sys.executable, ROOT / "scripts/secrets", "--folder", fresh, PROXY_IP)
    renewed = (fresh / "gateway-ca.crt").read_text()
    compose.ca_file.write_text(compose.ca_file.read_text() + renewed)

    async with playing(compose, [compose], 1) as tables:
        for name in ("gateway.crt", "gateway.key"):
            (secrets / name).write_text((fresh / name).read_text())
        await to_thread(compose, "restart", "proxy")
        await play_goes_on(tables)
        await until(lambda: compose("logs", "gateway").count("certificate was renewed") == 2)

    compose.ca_file.write_text(renewed)
    async with compose.client() as client:
        assert await client.list_editions()


async def test_the_manuals_steps_back_up_under_play_and_restore(compose):
    section = (ROOT / "docs/deployment.md").read_text().split("### With Compose")[1]
    back_up, go_back, start_afresh = re.findall(r"```sh\n(.*?)```", section, re.DOTALL)[:3]

    async def follow(steps):
        prelude = (
            'export COMPOSE_FILE=deploy/compose.yaml; docker() { shift; docker-compose "$@"; }'
        )
        return await to_thread(run, "sh", "-ec", f"{prelude}\n{steps}", cwd=compose.deploy.parent)

    async def scheduled():
        await asyncio.sleep(0.5)
        return compose("exec", "-T", "backup", "ls", "/backups").split()

    await until(scheduled)
    async with compose.client(patience=PATIENCE) as client:
        ann, bob = await guest(client, "Ann"), await guest(client, "Bob")
        code = await ann.create_game(Settings(clock_seconds=0))
        await bob.join_game(code)
        await ann.start_game(code)
        before = [(await each.get_view(code)).view.position for each in (ann, bob)]
        async with playing(compose, [compose], 1):
            await follow(back_up)
        newest = max(await scheduled())

        for steps in (go_back.replace("NAME", newest), f"docker compose down -v\n{start_afresh}"):
            later = await ann.create_game()
            await follow(steps)
            await compose.ready()
            assert [(await each.get_view(code)).view.position for each in (ann, bob)] == before
            with pytest.raises(Refused) as refused:
                await ann.get_view(later)
            assert refused.value.reason == REASON_NO_SUCH_GAME

        bot = functools.partial(make_bot, BOT_LEVEL_EASY)
        views = await asyncio.gather(
            *(play_bot(each, code, bot, rng=random.Random(1)) for each in (ann, bob))
        )
        assert {view.table.stage for view in views} == {STAGE_FINISHED}
