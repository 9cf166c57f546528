import asyncio

import pytest

from clueless_client import Client
from clueless_client.connection.connecting import connect
from clueless_client.connection.options import ConnectOptions
from clueless_client.plain.table_loop import show_table
from clueless_client.presenter.moderation import get_account
from support.scripted_terminal import ScriptedTerminal
from support.waiting import until

pytestmark = pytest.mark.usefixtures("home")


async def test_another_person_is_reported_muted_and_blocked_at_the_table(server, capsys):
    shown = ""

    async def sees(phrase):
        def printed():
            nonlocal shown
            shown += capsys.readouterr().out
            return phrase in shown

        await until(printed)

    async with (
        connect(ConnectOptions(server.address, "Ann"), pytest.fail) as session,
        Client(server.address) as big_bob,
    ):
        code, other = await session.client.create_game(), big_bob.guest()
        for client, name in ((big_bob, "Big Bob"), (other, "?!")):
            await client.sign_in(name)
            await client.join_game(code)
        await big_bob.send_chat(code, "fools")
        lines = ("report big bob", "report Big Bob insults us", "mute ann", "block ?!", "mute bob")
        terminal = ScriptedTerminal(*lines, then_end=False)
        showing = asyncio.create_task(show_table(session, code, terminal))
        await sees("Big Bob is muted")
        showing.cancel()
        await showing
        account = await get_account(session.client)
    assert "and then what they did" in shown
    assert "reported Big Bob to the server's operator, with 1 chat message" in shown
    assert 'No other person matches "ann"' in shown
    assert [each.name for each in account.muted] == ["Big Bob"]
    assert [each.name for each in account.blocked] == ["?!"]
