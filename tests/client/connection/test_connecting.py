import json
from dataclasses import replace

import pytest
import trustme

from clueless.refusal import Refused
from clueless_client.connection.connecting import connect
from clueless_client.connection.options import ConnectOptions
from clueless_client.connection.profile import Guest, Profile
from clueless_client.problem import Problem
from support.relay import Relay
from support.servers import ServerProcess

pytestmark = pytest.mark.usefixtures("home")


async def player_id(options, notice=pytest.fail):
    async with connect(options, notice) as session:
        return session.player.id


async def test_the_name_and_the_last_server_are_remembered(server):
    ann = await player_id(ConnectOptions(server.address, "Ann"))
    assert await player_id(ConnectOptions(name="Bob")) != ann
    assert await player_id(ConnectOptions(server.address, "Ann", profile="other")) != ann
    assert await player_id(ConnectOptions()) == ann


async def test_a_token_goes_only_to_the_address_that_issued_it(server):
    ann = await player_id(ConnectOptions(server.address, "Ann"))
    async with Relay(server.port) as elsewhere:
        # Behind it is the same server, which would know the token if it were sent.
        assert await player_id(ConnectOptions(elsewhere.address, "Ann")) != ann


async def test_an_unknown_token_leads_to_a_new_guest_and_is_kept(server):
    with Profile().edit() as saved:
        saved.keep_guest(server.address, Guest(name="Ann", player_id="old", token="forgotten"))
    notices = []
    options = ConnectOptions(server.address, "Ann")
    new = await player_id(options, notices.append)
    assert "no longer knows Ann" in notices[0]
    assert await player_id(options) == new
    assert [each.player_id for each in Profile().read().guests(server.address, "Ann")] == [
        new,
        "old",
    ]


async def test_a_bad_certificate_file_is_named(server, home):
    (home / "junk.pem").write_text("junk")
    for name, complaint in (("junk.pem", "no certificate"), ("absent.pem", "Cannot read")):
        with pytest.raises(Problem, match=complaint):
            await player_id(ConnectOptions(server.address, ca_file=home / name))


async def test_tls_to_a_server_without_it_is_explained(server):
    with pytest.raises(Refused, match="does not seem to use TLS"):
        await player_id(ConnectOptions(server.address, tls=True))


async def test_tls_and_a_password_are_needed_once_and_then_remembered(home):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(home / "ca.pem")
    issued = authority.issue_cert("127.0.0.1")
    issued.cert_chain_pems[0].write_to_path(home / "cert.pem")
    issued.private_key_pem.write_to_path(home / "key.pem")
    secured = ("--tls-cert", home / "cert.pem", "--tls-key", home / "key.pem")
    with ServerProcess(home / "server", *secured, env={"CLUELESS_PASSWORD": "sesame"}) as server:
        options = ConnectOptions(server.address, "Ann")
        with pytest.raises(Refused, match="--tls"):
            await player_id(options)
        with pytest.raises(Refused, match="--ca-file"):
            await player_id(replace(options, tls=True))
        trusting = replace(options, ca_file=home / "ca.pem")
        with pytest.raises(Problem, match="--password"):
            await player_id(trusting)
        ann = await player_id(replace(trusting, password="sesame"))
        assert await player_id(options) == await player_id(ConnectOptions()) == ann

        # This is also the one server here that has rate limits, which the client waits out.
        async with connect(options, pytest.fail) as session:
            code = await session.client.create_game()
            said = [await session.client.send_chat(code, "hi") for _ in range(22)]
        assert said == list(range(said[0], said[0] + 22))
    assert "sesame" not in Profile().path.read_text()


def test_resume_points_past_a_game_that_has_ended_meanwhile(computer, server):
    computer.profile.parent.mkdir(parents=True)
    games = [("CCCCCC", "private:/somewhere"), ("FFFFFF", server.address)]
    known = [{"code": code, "server": where, "name": "Ann"} for code, where in games]
    computer.profile.write_text(json.dumps({"format": 1, "name": "Ann", "games": known}))
    assert "clueless resume CCCCCC" in computer.run("resume", status=1).stderr
    assert [game["over"] for game in json.loads(computer.profile.read_text())["games"]] == [
        False,
        True,
    ]


def test_an_identity_takes_its_seats_to_another_computer(computer, computers, home):
    code = computer.start("host", "--name", "Ann").expect(r"^Game (\w+)")[1]
    computer.run("identity", "export", home / "ann.json")
    assert (home / "ann.json").stat().st_mode & 0o777 == 0o600
    laptop = computers()
    laptop.run("identity", "import", home / "ann.json")
    assert [
        game["code"] for game in json.loads(laptop.run("games", "--mine", "--json").stdout)
    ] == [code]
    before = laptop.profile.read_bytes()
    assert "damaged" in laptop.run("identity", "import", typed="{", status=1).stderr
    assert laptop.profile.read_bytes() == before
