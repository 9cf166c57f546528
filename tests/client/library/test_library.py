import asyncio
import functools
import re
import socket
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from clueless.detective import make_bot
from clueless.v1 import service_pb2
from clueless.v1.action_pb2 import Action
from clueless.v1.refusal_pb2 import Reason
from clueless.v1.table_pb2 import BotLevel, Settings, Stage
from clueless_client import Client, Refused, play_bot
from clueless_client.library import stream as stream_module
from support.relay import Relay

END_TURN = Action(end_turn={})


@pytest.fixture(params=["grpc", "web"])
def scheme(request):
    """Each test that connects runs once over each transport."""
    return "http://" if request.param == "web" else ""


@pytest.fixture
async def ann(server, scheme):
    async with Client(server.web_url if scheme else server.address) as client:
        await client.sign_in("Ann")
        yield client


@pytest.fixture
async def relay(server, scheme):
    async with Relay(server.web_port if scheme else server.port) as relay:
        relay.address = scheme + relay.address
        yield relay


@pytest.fixture
async def game(ann):
    """A dealt game that waits for Ann."""
    code = await ann.create_game(Settings(clock_seconds=0), character="scarlet")
    bob = ann.guest()
    await bob.sign_in("Bob")
    await bob.join_game(code)
    await ann.start_game(code)
    return code


async def caught_up(stream, seqs=None):
    async for news in stream:
        if news.HasField("caught_up"):
            return news.caught_up
        if seqs is not None:
            seqs.append(news.update.seq)
    raise AssertionError("the stream ended")


async def until(condition):
    while not await condition():
        await asyncio.sleep(0.02)


def test_the_client_has_a_method_for_every_call():
    calls = {
        method.name for method in service_pb2.DESCRIPTOR.services_by_name["GameService"].methods
    }
    methods = {re.sub(r"(?<!^)([A-Z])", r"_\1", call).lower() for call in calls - {"Watch", "Play"}}
    assert methods | {"follow"} <= set(dir(Client))


async def test_a_refusal_has_its_reason_and_sentence(ann):
    with pytest.raises(Refused) as error:
        await ann.start_game(await ann.create_game())
    assert error.value.reason == Reason.REASON_TOO_FEW_SEATS
    assert "two players" in str(error.value)


async def test_a_server_that_is_not_there_is_not_waited_for(scheme):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"{scheme}127.0.0.1:{reserved.getsockname()[1]}"
        async with Client(address, patience=1e6) as client:
            with pytest.raises(Refused, match=f"{address}: nothing is listening"):
                await client.list_editions()
            with pytest.raises(Refused, match="Cannot reach"):
                await caught_up(client.follow("CCCCCC"))


async def test_retries_end(ann, relay):
    async with Client(relay.address, token=ann.token, patience=0.3) as client:
        await client.get_player()
        relay.refusing = True
        relay.cut()
        with pytest.raises(Refused, match="not answering"):
            await client.get_player()


async def test_a_call_whose_reply_is_lost_takes_effect_once(ann, relay):
    async def mine():
        return (await ann.list_games(service_pb2.LISTING_MINE)).games

    async with Client(relay.address, token=ann.token) as client:
        await client.get_player()
        relay.lose_replies()
        creating = asyncio.create_task(client.create_game())
        await until(mine)
        relay.cut()
        assert [await creating] == [each.table.code for each in await mine()]


async def test_a_stream_resumes_with_no_gap_or_repeat_and_says_so(ann, game, relay):
    states, seqs = [], []
    async with (
        Client(relay.address, token=ann.token) as client,
        client.follow(game, on_connection=states.append) as stream,
    ):
        await caught_up(stream, seqs)
        for _ in range(3):
            relay.refusing = True
            relay.cut()
            last = await ann.send_chat(game, "while you were away")
            relay.refusing = False
            await caught_up(stream, seqs)
    assert seqs == list(range(1, len(seqs) + 1))
    assert seqs[-1] >= last
    assert states == [False, True] * 3


async def test_an_action_with_more_patience_outlasts_one_with_the_clients(ann, game, relay):
    async with (
        Client(relay.address, token=ann.token, timeout=1, patience=0.1) as client,
        client.follow(game) as stream,
    ):
        prompt = (await caught_up(stream)).position.prompt.id
        relay.refusing = True
        relay.cut()
        patient = asyncio.create_task(stream.act(prompt, END_TURN, patience=90))
        with pytest.raises(Refused, match="not answering"):
            await stream.act(prompt, END_TURN)
        relay.refusing = False
        await patient
    assert (await ann.get_view(game)).view.position.turn.number == 2


async def test_an_action_whose_answer_is_lost_is_played_once(ann, game, relay):
    async def played():
        return (await ann.get_view(game)).view.position.turn.number == 2

    async with Client(relay.address, token=ann.token) as client, client.follow(game) as stream:
        view = await caught_up(stream)
        relay.lose_replies()
        acting = asyncio.create_task(stream.act(view.position.prompt.id, END_TURN))
        await until(played)
        relay.cut()
        assert await acting > view.seq


async def test_an_action_that_never_arrived_is_sent_again(ann, game, relay):
    async with Client(relay.address, token=ann.token) as client, client.follow(game) as stream:
        view = await caught_up(stream)
        relay.leave_half_open()
        acting = asyncio.create_task(stream.act(view.position.prompt.id, END_TURN))
        await asyncio.sleep(0)
        relay.cut()
        await acting
    assert (await ann.get_view(game)).view.position.turn.number == 2


async def test_a_silent_stream_is_replaced(ann, game, monkeypatch):
    monkeypatch.setattr(stream_module, "MAX_SILENCE", 0.1)
    monkeypatch.setattr(ann._connection, "timeout", 1)
    states = []
    async with ann.follow(game, on_connection=states.append) as stream:
        await caught_up(stream)
        await caught_up(stream)
    assert states[-2:] == [False, True]


# Over a WebSocket, only the 25 s of silence in the test above would tell.
@pytest.mark.parametrize("scheme", [""])
async def test_a_half_open_connection_is_found_and_the_action_on_it_played(ann, game, relay):
    async with Client(relay.address, token=ann.token) as client, client.follow(game) as stream:
        view = await caught_up(stream)
        relay.leave_half_open()
        assert await stream.act(view.position.prompt.id, END_TURN) > view.seq
    assert relay.connections == 2


@pytest.mark.parametrize("scheme", [""])
async def test_a_connection_is_pinged_between_calls_too(ann, relay):
    """A retry would otherwise go down a half-open connection whose ping had been skipped."""
    ping_frame = bytes.fromhex("000008 06 00 00000000")

    async def pinged():
        return ping_frame in relay.lost

    async with Client(relay.address, token=ann.token) as client:
        await client.list_games()
        relay.lose_requests()
        await asyncio.wait_for(until(pinged), 60)


async def test_a_refused_action_raises_and_the_stream_goes_on(ann, game):
    async with ann.follow(game) as stream:
        prompt = (await caught_up(stream)).position.prompt.id
        with pytest.raises(Refused) as error:
            await stream.act(prompt, Action(move="kitchen"))
        assert error.value.reason == Reason.REASON_ILLEGAL_ACTION
        await stream.act(prompt, END_TURN)


async def test_an_unread_stream_holds_little_and_can_still_act(ann, game, monkeypatch):
    monkeypatch.setattr(stream_module, "MAX_UNREAD", 2)
    view = (await ann.get_view(game)).view
    async with ann.follow(game) as stream:
        await anext(stream)
        await ann.send_chat(game, "more")
        assert len(stream._unread) <= 2
        assert await stream.act(view.position.prompt.id, END_TURN) > view.seq


async def test_following_a_game_that_does_not_exist_raises(ann):
    async with ann.follow("CCCCCC") as stream:
        with pytest.raises(Refused) as error:
            await anext(stream)
        assert error.value.reason == Reason.REASON_NO_SUCH_GAME
        with pytest.raises(Refused):
            await stream.act(1, END_TURN)


async def test_closing_a_stream_ends_its_call_and_leaves_no_task(ann, game):
    async def connected():
        return (await ann.get_view(game)).view.table.members[0].connected

    async def gone():
        return not await connected() and asyncio.all_tasks() <= before

    before = asyncio.all_tasks()
    async with ann.follow(game):
        await until(connected)
    await until(gone)


async def test_guests_share_one_grpc_connection_and_bots_finish_a_game(relay, scheme):
    bot = functools.partial(make_bot, BotLevel.BOT_LEVEL_MEDIUM)
    async with Client(relay.address) as client:
        guests = [client.guest() for _ in range(3)]
        players = [await guest.sign_in("Bot") for guest in guests]
        code = await guests[0].create_game()
        for guest in guests[1:]:
            await guest.join_game(code)
        playing = asyncio.gather(*(play_bot(guest, code, bot) for guest in guests))
        await guests[0].start_game(code)
        views = await playing
    assert len({player.id for player in players}) == 3
    assert scheme or relay.connections == 1
    assert all(v.table.stage == Stage.STAGE_FINISHED and v.position.ending.winner for v in views)


def test_the_example_in_the_docs_runs(server):
    page = (Path(__file__).parents[3] / "docs" / "library.md").read_text()
    example = re.search(r"```python\n(.*?)```", page, re.S)[1]
    done = subprocess.run(
        [sys.executable, "-c", example, server.address], capture_output=True, text=True, check=True
    )
    assert re.fullmatch(r"\w+ won\n", done.stdout)


@pytest.mark.parametrize(
    ("choose", "error", "message"),
    [
        (lambda: Action(move="study"), Refused, r'illegal action \(move: "study"\).*hall-lounge'),
        (Action, Refused, r"illegal action \(nothing\)"),
        (lambda: None, TypeError, "returned NoneType"),
        (lambda: 1 / 0, ZeroDivisionError, "division"),
    ],
)
async def test_a_faulty_bot_is_told_why_and_resigns(ann, game, choose, error, message):
    def faulty(book, seat):
        return SimpleNamespace(observe=lambda event: None, choose=lambda view, rng: choose())

    with pytest.raises(error, match=message) as raised:
        await play_bot(ann, game, faulty)
    assert "has resigned" in raised.value.__notes__[0]
    position = (await ann.get_view(game)).view.position
    assert position.seats[0].resigned and position.prompt.seat != "scarlet"


async def test_the_coach_notes_and_puzzles(ann, game):
    await ann.end_game(game)
    assert (await ann.get_coaching(game)).seat == "scarlet"
    assert (await ann.solve_notes("players: Xi, Yu, Zed")).players == ["Xi", "Yu", "Zed"]
    assert (await ann.get_puzzle("easy-1")).clues
