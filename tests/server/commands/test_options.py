import importlib.metadata
import importlib.util
import re
import subprocess
import sys
from ipaddress import ip_network
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from clueless import editions
from clueless_server.cli import app
from clueless_server.commands import options
from clueless_server.commands import serve as serve_command
from clueless_server.launch import server
from clueless_server.settings import ActorSettings, GatewaySettings, Placement

ROOT = Path(__file__).parents[3]
COMMANDS = typer.main.get_command(app).commands


def run(*words, **variables):
    return CliRunner().invoke(app, list(map(str, words)), env=variables)


@pytest.fixture
def plan_of(monkeypatch):
    """What `serve` would start."""
    plans = []
    monkeypatch.setattr(server, "serve", plans.append)
    monkeypatch.setattr(serve_command, "run_role", lambda *_, **__: None)

    def plan(*words, **variables):
        result = run("serve", *words, **variables)
        assert result.exit_code == 0, result.output
        return plans.pop()

    return plan


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("90s", 90),
        ("5m", 300),
        (" 1H 30m ", 5400),
        ("30d", 2_592_000),
        ("250ms", 0.25),
        ("1.5", 1.5),
    ],
)
def test_durations(text, seconds):
    assert options.duration(text) == seconds


@pytest.mark.parametrize("text", ["", "soon", "-5m", "0", "5x", "nan", "1e9s", "٣s", "9" * 400])
def test_what_is_not_a_duration(text):
    with pytest.raises(typer.BadParameter):
        options.duration(text)


def test_the_defaults_are_those_of_the_settings(plan_of):
    expected = GatewaySettings(
        actors=ActorSettings(redis_url=""), editions=editions.available(None)
    )
    assert plan_of().settings == expected


def test_variables_are_read_and_options_win(plan_of):
    plan = plan_of(
        *("--port", 9000),
        CLUELESS_PORT="8000",
        CLUELESS_PLACEMENT="Shared",
        CLUELESS_NO_RATE_LIMITS="true",
        CLUELESS_KEEP_LOBBIES="10m",
        CLUELESS_TRUSTED_PROXY="10.1.2.3/8, ::1",
        CLUELESS_DATA_DIR="~/games",
        CLUELESS_ADMIN_TOKEN="",
    )
    assert plan.data_dir == (Path.home() / "games").resolve()
    settings = plan.settings
    assert (settings.port, settings.placement) == (9000, Placement.SHARED)
    assert (settings.rate_limits, settings.actors.retention.lobby) == (False, 600)
    assert settings.trusted_proxies == (ip_network("10.0.0.0/8"), ip_network("::1"))


def test_files_in_a_redis_url_get_whole_paths(plan_of, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("ca.crt").touch()
    plan = plan_of("--redis-url", "rediss://:p%2Fw@db:1/2?ssl_ca_certs=ca.crt")
    assert (
        plan.settings.actors.redis_url == f"rediss://:p%2Fw@db:1/2?ssl_ca_certs={tmp_path}/ca.crt"
    )


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--port 70000", "--port"),
        ("--gateways 0", "--gateways"),
        ("--placement packed", "'auto', 'dedicated', 'shared'"),
        ("--keep-finished forever", "not a duration"),
        ("--trusted-proxy proxy.example", "10.0.0.0/8"),
        ("--redis-url db:6379", "redis://"),
        ("--redis-url redis://:hunter2/x@db", "percent-encode"),
        ("--redis-url rediss://:hunter2@db?ssl_ca_certs=none.crt", "no file none.crt"),
        ("--ray-address head:6380", "needs --redis-url"),
        ("--ray-address ray://head:10001", "HOST:PORT"),
        ("--ray-address head:1 --redis-url redis://db --cores 2", "workers"),
        ("--node-ip 10.0.0.1", "needs --ray-address"),
        ("--min-workers 2", "needs --ray-address"),
        (f"--tls-cert {__file__}", "go together"),
        ("--port 9001 --metrics-port 9000 --gateways 2", "needed for metrics"),
        ("--port 9001 --web-port 9001", "needed for gRPC"),
        ("--no-web --web-port 80", "cannot go with"),
        ("--public-url play.example.org", "such as https://"),
        ("--public-url https://example.org/clue", "no path"),
        ("--public-url https://ann:hunter2@example.org", "such as https://"),
        ("--address-quota plenty", "not a size"),
        ("--admin-token hunter2é", "ASCII"),
        ("--editions-dir nowhere", "does not exist"),
    ],
)
def test_a_bad_option_is_refused_by_name(plan_of, words, cause):
    result = run("serve", *words.split())
    assert result.exit_code == 2
    assert cause in result.stderr
    assert "hunter2" not in result.output


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("", (7350, True, "")),
        ("--web-port 7350", (7350, False, "")),
        ("--no-web", (None, True, "")),
        ("--public-url HTTPS://Play.Example.org:443/", (7350, True, "https://play.example.org")),
    ],
)
def test_the_web_options(plan_of, words, expected):
    settings = plan_of(*words.split()).settings
    assert (settings.web_port, settings.web_port_may_change, settings.public_url) == expected


@pytest.mark.parametrize("name", COMMANDS)
def test_every_option_has_its_variable_and_is_in_the_manual(name):
    manual = (ROOT / "docs/server.md").read_text()
    assert f"clueless-server {name}" in manual
    for parameter in COMMANDS[name].params:
        if (flag := parameter.opts[0]).startswith("--"):
            assert parameter.envvar == "CLUELESS_" + flag[2:].upper().replace("-", "_")
            assert re.search(rf"`{flag}[ `]", manual), flag


def test_a_platform_without_ray_is_explained_in_one_line(monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    result = run("serve")
    assert result.exit_code == 1
    assert re.fullmatch(r"error: the server needs Ray and Redis, .*\n", result.output)


def test_the_command_loads_without_what_other_platforms_lack():
    script = "import sys; sys.modules.update(ray=None, redis=None, uvloop=None, fcntl=None, "
    script += "resource=None, rattler=None); import clueless_server.cli"
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("name", editions.builtin())
def test_check_edition_draws_the_board(name):
    result = run("check-edition", ROOT / f"clueless/editions/{name}.toml")
    assert result.exit_code == 0
    assert "Kitchen" in result.stdout
    assert f"({name}) has 6 suspects" in result.stdout


@pytest.mark.parametrize("command", ["check-edition {file}", "serve --editions-dir {folder}"])
def test_a_bad_edition_is_refused_with_its_file_and_cause(plan_of, tmp_path, command):
    file = tmp_path / "manor.toml"
    file.write_text(
        (ROOT / "clueless/editions/clue-less.toml").read_text().replace("title", "titel")
    )
    result = run(*command.format(file=file, folder=tmp_path).split())
    assert result.exit_code == 1
    assert re.fullmatch(rf"error: {file}: .*titel.*\n", result.output)


def test_the_version_is_printed():
    assert run("--version").output == f"clueless-server {importlib.metadata.version('clueless')}\n"


@pytest.mark.parametrize(
    ("text", "size"), [("512MB", 2**29), ("1.5g", 3 * 2**29), ("8 MiB", 2**23)]
)
def test_the_ceiling_of_redis_is_a_size(plan_of, text, size):
    assert plan_of("--redis-memory", text).redis_memory == size


@pytest.mark.parametrize("text", ["512", "0GB", "1MB", "-1GB", "lots"])
def test_a_bad_size_is_refused(text):
    with pytest.raises(typer.BadParameter):
        options.size(text)
