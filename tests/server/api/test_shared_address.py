import pytest
from structlog.testing import capture_logs

from clueless_server import logs
from clueless_server.api.shared_address import MANY_PLAYERS


@pytest.mark.parametrize(
    ("players", "addresses", "limited", "warned"),
    [
        (MANY_PLAYERS * 3, 1, True, ["192.0.2.0"]),
        (MANY_PLAYERS, 1, True, []),
        (MANY_PLAYERS * 3, 5, True, []),
        (MANY_PLAYERS * 3, 1, False, []),
    ],
)
async def test_many_players_at_one_address_are_warned_of_once(
    new_gateway, monkeypatch, players, addresses, limited, warned
):
    monkeypatch.setattr(logs, "_recent", {})
    gateway = await new_gateway(rate_limits=limited)
    with capture_logs() as lines:
        for number in range(players):
            guest = await gateway.sign_in("Ann")
            for _ in range(3):
                await gateway.call("GetPlayer", guest, address=f"192.0.2.{number % addresses}")
    assert [line["address"] for line in lines if "--trusted-proxy" in line["event"]] == warned
