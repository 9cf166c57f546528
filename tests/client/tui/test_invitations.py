import pytest

from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import REASON_BAD_REQUEST
from clueless.v1.service_pb2 import GetServerInfoResponse
from clueless_client.connection.profile import Profile
from clueless_client.tui.table.lobby import LobbyView
from support.games import rulebook
from support.scanning import DARK, scan
from support.screens import run_app
from support.seeded_table import CODE, SeededTable

TUNNEL = "https://quiet-meadow-lantern-harbour.tunnel.example.org"


def lobby(**info):
    async def get_server_info():
        if not info:
            raise Refused(REASON_BAD_REQUEST, "Method not found!")
        return GetServerInfoResponse(**info)

    table = SeededTable(rulebook("clue-less"))
    table.get_server_info = get_server_info
    return run_app(table.navigator())


async def invite(player):
    await player.at_stage(LobbyView)
    await player.press("y")
    await player.sees("is copied", "Esc Close")
    await player.settled()


@pytest.mark.parametrize(
    ("info", "page"),
    [({}, "http://192.168.1.20:7350"), ({"public_url": TUNNEL}, TUNNEL)],
    ids=["lan", "tunnel"],
)
async def test_the_link_is_copied_and_its_qr_code_scans_in_a_small_window(info, page):
    async with lobby(web_port=7350, **info) as player:
        await invite(player)
        assert scan(player.strips(), DARK) == [player.app.clipboard] == [f"{page}/g/{CODE}"]
        await player.press("c")
        assert player.app.clipboard.startswith(f"clueless join {CODE} --server")


async def test_there_is_no_qr_code_with_pictures_off():
    with Profile().edit() as saved:
        saved.pictures = False
    async with lobby(web_port=7350) as player:
        await invite(player)
        assert f"/g/{CODE}" in player.text and "▄" not in player.text


@pytest.mark.parametrize("info", [{}, {"grpc_port": 1}], ids=["released", "no page"])
async def test_a_server_without_a_page_is_invited_to_by_command(info):
    async with lobby(**info) as player:
        await invite(player)
        assert "http" not in player.text
        assert player.app.clipboard.startswith(f"clueless join {CODE} --server")
