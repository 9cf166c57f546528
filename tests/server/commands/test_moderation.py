"""The admin commands for players, and what the player's own command then says."""

import json
import re

import pytest
from typer.testing import CliRunner

from clueless_server.cli import app
from support.devices import PASSWORD, Device
from support.servers import ServerProcess

TOKEN = "admin-secret"


@pytest.fixture(scope="module")
def run_by_an_operator(tmp_path_factory):
    options = ("--no-rate-limits", "--placement", "shared", "--no-web", "--admin-token", TOKEN)
    with ServerProcess(tmp_path_factory.mktemp("server"), *options) as server:
        yield server


@pytest.fixture
def admin(run_by_an_operator):
    def run(*words, status=0, token=TOKEN):
        env = {"CLUELESS_SERVER": run_by_an_operator.address, "CLUELESS_ADMIN_TOKEN": token}
        result = CliRunner().invoke(app, list(map(str, words)), env=env, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return run


@pytest.fixture
def ann(run_by_an_operator, tmp_path):
    device = Device(tmp_path / "ann", run_by_an_operator).as_account("Ann")
    yield device
    device.close()


@pytest.fixture
def pest(run_by_an_operator, tmp_path):
    device = Device(tmp_path / "pest", run_by_an_operator).as_guest("害虫 Pest")
    yield device
    device.close()


def test_a_report_is_read_and_its_pest_is_banned_at_the_table(admin, ann, pest):
    code = ann.call("create_game")
    seated = pest.start("join", code)
    seated.ask("say you are all fools", r"\[chat\]")
    ann("report", "害虫 pest", "Insults", "--game", code)

    shown = admin("reports")
    assert f"About:  害虫 Pest ({pest.id})" in shown
    assert re.search(r"^  > \S+Z 害虫 Pest: you are all fools$", shown, re.M)
    assert re.search(rf"^{pest.id}  害虫 Pest +guest +1 +{code} +no$", admin("find", code), re.M)

    admin("ban", pest.id, "No insults")
    assert seated.process.wait() == 1
    assert seated.stderr == pest.fails("stats") == "You are banned from this server: No insults\n"
    assert "yes: No insults" in admin("find", "pest")
    assert "ban" not in json.loads(admin("unban", pest.id, "--json"))
    assert pest.json("account")["player"]["id"] == pest.id

    [report] = json.loads(admin("reports", "--json"))["reports"]
    admin("close-report", report["id"])
    assert admin("reports") == "0 open reports.\n"
    logged = json.loads(admin("log", "--count", 3, "--json"))["actions"]
    assert [each["action"] for each in logged] == ["ban", "unban", "close-report"]
    assert re.search(rf"Z +ban +{pest.id} .* No insults$", admin("log"), re.M)


def test_a_renamed_player_keeps_their_games_and_a_revoked_one_logs_in(admin, ann):
    code = re.search(r"^Game (\w+)", ann("host").stdout)[1]
    admin("rename", ann.name, "Annabel")
    assert ann.json("stats")["name"] == ann.json("stats", "--name", "Annabel")["name"] == "Annabel"
    assert f"  clueless resume {code}\n" in ann("resume").stdout

    assert json.loads(admin("revoke", "annabel", "--json"))["devices"] == 0
    assert "Annabel is signed out" in ann.fails("resume")
    assert ann("account", "login", typed=PASSWORD).stderr == ""
    assert f"Game {code}" in ann("resume").stdout


def test_a_mistake_is_named(admin):
    assert admin("find", "nobody at all") == "No player matches.\n"
    assert "player" in admin("ban", "nobody at all", status=1)
    assert "No open report has that id" in admin("close-report", "7", status=1)
    assert "refused the admin token" in admin("log", status=1, token="a-guess")
    assert "not valid text" in admin("find", "\udcff", status=2)
