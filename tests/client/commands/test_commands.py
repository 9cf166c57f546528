import json
import subprocess
import sys
from importlib.metadata import version

import pytest
from typer.testing import CliRunner

from clueless.editions import builtin
from clueless.rules import Rulebook
from clueless_client.commands.cli import app
from support.games import EXAMPLES


@pytest.fixture
def clueless(home):
    """Runs a command in this process, which is quicker."""

    def run(*words, status=0):
        result = CliRunner().invoke(app, [str(word) for word in words], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


def imported_by(code):
    script = f"{code}\nimport sys; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return set(done.stdout.split())


def test_help_loads_nothing_heavy():
    loaded = imported_by(
        "from clueless_client.commands.cli import app; app(['-h'], standalone_mode=False)"
    )
    assert "Usage:" in loaded
    assert not loaded & {"grpc", "google.protobuf", "numpy", "pydantic", "textual", "rich"}


def test_no_part_of_the_client_imports_the_server():
    loaded = imported_by(
        "import clueless_client as c, importlib, pkgutil\n"
        "for m in pkgutil.walk_packages(c.__path__, 'clueless_client.'):\n"
        "    m.name.endswith('__main__') or importlib.import_module(m.name)"
    )
    assert "clueless_client.connection.private_server" in loaded
    assert not loaded & {"ray", "redis", "clueless_server"}


@pytest.mark.parametrize(
    ("edition", "options"),
    [
        ("clue-less", ()),
        *(("big-bang", ("--players", players)) for players in range(2, 7)),
        *(("classic", ("--players", players)) for players in range(2, 7)),
        ("classic", ("--rule", "one-die,must-suggest", "--rule", "accuse-in-room")),
        ("big-bang", ("--teams", "--players", 4)),
        ("big-bang", ("--no-sheldon-cards",)),
    ],
)
def test_the_demo_prints_json_and_ends_with_a_winner(clueless, server, edition, options):
    result = clueless("demo", "--json", "--server", server.address, "--edition", edition, *options)
    *events, last = [json.loads(line) for line in result.stdout.splitlines()]
    book = Rulebook(builtin()[edition])
    assert list(last) == ["game", "edition", "winner", "envelope", "turns"]
    assert last["edition"] == edition
    assert last["winner"] in book.suspects
    kinds = zip(last["envelope"], (book.suspects, book.weapons, book.rooms), strict=True)
    assert all(card in cards for card, cards in kinds)
    assert last["turns"] == sum("turn_began" in each["event"] for each in events)
    if "--rule" in options:
        rolls = [each["event"]["rolled"] for each in events if "rolled" in each["event"]]
        assert {len(roll["dice"]) for roll in rolls} == {1}
    if "--no-sheldon-cards" in options:
        assert not any("drew" in each["event"] for each in events)


def test_the_demo_tells_a_story(clueless, server):
    shown = clueless("demo", "--server", server.address, "--players", 2, "--bot-pause", 0).stdout
    assert "Turn 1: " in shown
    assert "wins!" in shown


def test_editions_and_rules_need_no_server(clueless):
    assert [each["id"] for each in json.loads(clueless("editions", "--json").stdout)] == [
        *builtin()
    ]
    assert "misdeed" in clueless("rules", "--edition", "big-bang").stdout
    assert "misdeed" not in clueless("rules").stdout
    assert "Keeper" in clueless("rules", EXAMPLES / "lighthouse.toml").stdout


def test_the_version_is_printed(clueless):
    assert clueless("--version").stdout == f"clueless {version('clueless')}\n"


def test_a_copy_of_a_built_in_edition_is_told_to_take_another_id(clueless, tmp_path):
    text = (EXAMPLES / "lighthouse.toml").read_text().replace('"lighthouse"', '"clue-less"')
    (tmp_path / "mine.toml").write_text(text)
    result = clueless("play", "--edition", tmp_path / "mine.toml", status=1)
    assert 'mine.toml: the id "clue-less" is taken' in result.stderr


def identity(**changes):
    guests = [{"name": "Zoë", "player_id": "p", "token": "t"}]
    whole = {"format": 1, "name": "Zoë", "servers": {"a:1": {"guests": guests}}}
    return json.dumps(whole | changes, ensure_ascii=False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_an_identity_is_read_as_windows_saves_it(clueless, tmp_path, encoding):
    (tmp_path / "me.json").write_text(identity(), encoding)
    assert "play as Zoë on a:1" in clueless("identity", "import", tmp_path / "me.json").stderr


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        pytest.param(b" " * (5 << 20), "over 4 MiB", id="too large"),
        pytest.param(identity().encode("cp1252"), "Save it as UTF-8", id="code page"),
        pytest.param(identity(name="").encode(), "no sign-in for it", id="no name"),
        pytest.param(identity(name="Zoë\0").encode(), "no sign-in for it", id="another name"),
        pytest.param(identity(last_server="a b").encode(), "not a server's", id="bad server"),
    ],
)
def test_an_identity_that_cannot_be_read_is_told_why(clueless, tmp_path, content, complaint):
    (tmp_path / "me.json").write_bytes(content)
    assert complaint in clueless("identity", "import", tmp_path / "me.json", status=1).stderr
    assert not (tmp_path / "config").exists()


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (("play", "--bots", "genius"), "easy, medium or expert"),
        (("play", "--assist", "lots"), "manual, seen, record or full"),
        (("play", "--edition", "zzz"), "clue-less, big-bang or classic"),
        (("play", "--character", "penny"), "No character matches"),
        (("play", "--teams"), "no team play"),
        (("play", "--name", "x" * 33), "32 characters"),
        (("play", "--name", "\udcff"), "not valid text"),
        (("host", "--clock", "soon"), "not a turn clock"),
        (("host", "--clock", "999999d"), "seven days"),
        (("host", "--lan"), "cannot go with --server"),
        (("host", "--advertise", "a b"), "HOST:PORT"),
        (("join", "CCCCCC"), "No game has that code"),
        (("join", "\udcff"), "not valid text"),
        (("watch", "?"), "6 letters"),
        (("play", "--edition", "absent.toml"), "absent.toml: cannot read"),
        (("host", "--edition", EXAMPLES / "lighthouse.toml"), "--editions-dir"),
        (("review",), "no finished game"),
        (("resume",), "no unfinished game"),
        (("games", "--profile", "../x"), "profile's name"),
        (("replay", "absent.json"), "Cannot read absent.json"),
    ],
)
def test_a_mistake_gets_one_line_that_names_it(clueless, server, words, complaint):
    result = clueless(*words, "--server", server.address, status=1)
    assert complaint in result.stderr
    assert (result.stdout, result.stderr.count("\n")) == ("", 1)
