"""What programs read: the commands' JSON, the server's JSON log, and its metrics.

The release and the checkout are run in the same way, and the release's output is the expectation.
"""

import json
import re
from collections import defaultdict
from urllib.request import ProxyHandler, build_opener

import pytest
from prometheus_client.parser import text_string_to_metric_families

from compat.facts import assert_none, broken
from compat.installations import CHECKOUT, edited_copy, run
from compat.processes import ADMIN_TOKEN, InstalledComputer, InstalledServer

pytestmark = pytest.mark.slow

JSON_TYPES = {dict: "object", list: "array", str: "string", bool: "boolean", type(None): "null"}
# A demo's other events depend on its deal. `export` prints every kind, from one game for both.
EVENTS_OF_EVERY_GAME = {"dealt", "turn_began"}


def play_a_game(computer):
    """Leaves the guest with one finished game and one lobby, and returns the game's code."""
    options = ("--players", 2, "--bots", "medium", "--bot-pause", 0, "--name", "Ann")
    # The first choice always names Scarlet, which could keep a bot from the last room for ever.
    shown = computer.run("play", *options, "--character", "scarlet", typed="1\n" * 3000).stdout
    assert "The seal holds" in shown
    computer.run("host", "--private")
    return re.search(r"^Game (\w+)", shown)[1]


class JsonCommands:
    """Runs every command that prints JSON as one guest of one server, so that all see the same."""

    def __init__(self, release, server, home):
        self._server, self._home = server, home
        self._notes = home / "notes.json"
        self._notes.write_text(release.example("notepad.md", "json"))
        self._code = play_a_game(InstalledComputer(release, home, server))

    def outputs(self, installation):
        """For each command, the list of JSON documents that it printed."""
        computer = InstalledComputer(installation, self._home, self._server)

        def whole(*words):
            return [json.loads(computer.run(*words).stdout)]

        def lines(*words):
            return [json.loads(line) for line in computer.run(*words).stdout.splitlines()]

        status = run(
            *(installation.bin / "clueless-server", "status", "--json"),
            *("--server", self._server.address, "--admin-token", ADMIN_TOKEN),
            env=installation.environment(),
        )
        found = {
            "clueless-server status": [json.loads(status)],
            "clueless games": whole("games", "--mine", "--finished", "--json"),
            "clueless stats": whole("stats", "--json"),
            "clueless editions": whole("editions", "--json"),
            "clueless export": whole("export", self._code),
            "clueless review": whole("review", self._code, "--json"),
            "clueless identity export": whole("identity", "export"),
            "clueless solve": whole("solve", self._notes, "--json"),
            "clueless arena": whole("arena", "--seats", "easy,easy", "--games", 2, "--json"),
            "clueless demo": [
                line
                for line in lines("demo", "--json", "--players", 4, "--name", "Dee")
                if "event" not in line or EVENTS_OF_EVERY_GAME & line["event"].keys()
            ],
        }
        for line in lines("loadtest", "--json", "--games", 1, "--think", 0, "--duration", 0.2):
            # On a busy machine no action may end in time, and the percentiles are then null.
            figures = {key: 0 if value is None else value for key, value in line.items()}
            found[f"clueless loadtest ({line['phase']})"] = [figures]
        return found


def key_types(outputs):
    """The JSON types found at each path, such as `clueless games: $[].code`."""
    types = defaultdict(set)

    def visit(path, value):
        types[path].add(JSON_TYPES.get(type(value), "number"))
        if isinstance(value, dict):
            for key, each in value.items():
                visit(f"{path}.{key}", each)
        elif isinstance(value, list):
            for each in value:
                visit(f"{path}[]", each)

    for command, documents in outputs.items():
        for document in documents:
            visit(f"{command}: $", document)
    return {path: " or ".join(sorted(found)) for path, found in types.items()}


def server_facts(server, computer):
    """The metrics and the log's keys, after a game and a refusal have given each a value."""
    code = play_a_game(computer)
    computer.run("join", "ZZZZZZ", status=1)
    logged = [json.loads(line) for line in server.stderr.splitlines() if f'"{code}"' in line]
    facts = key_types({"the log": logged[:1]})
    url = f"http://127.0.0.1:{server.metrics_port}/metrics"
    with build_opener(ProxyHandler({})).open(url) as response:
        families = text_string_to_metric_families(response.read().decode())
    for family in families:
        facts[f"the metric {family.name}"] = family.type
        for sample in family.samples:
            for label, value in sample.labels.items():
                # Which reasons have been counted depends on what else this server was asked.
                shown = label if label == "reason" else f"{label}={value}"
                facts[f"the series {sample.name}{{{shown}}}"] = True
    return facts


@pytest.fixture(scope="module")
def json_commands(release, new_server, tmp_path_factory):
    return JsonCommands(release, new_server, tmp_path_factory.mktemp("guest"))


@pytest.fixture(scope="module")
def released_json(release, json_commands):
    return json_commands.outputs(release)


@pytest.fixture(scope="module")
def released_facts(release, released_server, tmp_path_factory):
    computer = InstalledComputer(release, tmp_path_factory.mktemp("guest"), released_server)
    return server_facts(released_server, computer)


@pytest.fixture
def only_the_first_release(release, first_release):
    if release != first_release:
        pytest.skip("the edits are written for the first release's files")


def test_every_released_command_with_a_json_flag_is_sampled(release, released_json):
    commands = release.describe("describe_commands.py")
    with_flag = {name for name, each in commands.items() if "--json" in each["parameters"]}
    sampled = {name.split(" (")[0] for name, documents in released_json.items() if documents}
    assert with_flag <= sampled


def test_every_released_json_key_keeps_its_name_and_type(released_json, json_commands):
    assert_none(broken(key_types(released_json), key_types(json_commands.outputs(CHECKOUT))))


def test_every_released_metric_and_log_key_is_intact(
    release, released_facts, new_server, computers
):
    assert_none(broken(released_facts, server_facts(new_server, computers(release, new_server))))


@pytest.mark.usefixtures("only_the_first_release")
def test_the_json_check_names_each_removal_and_change_and_allows_additions(
    release, released_json, json_commands, tmp_path
):
    edits = [
        ("clueless_client/commands/review.py", '"exact": seat.exact,', ""),
        ("clueless_client/match.py", '"seed": self.seed', '"seed": str(self.seed)'),
        ("clueless_client/load/report.py", '"lost": tally.lost', '"missing": tally.lost'),
        ("clueless_server/commands/admin.py", "print(json", 'del fields["gateways"]; print(json'),
        # This breaks nothing.
        ("clueless_client/commands/listing.py", '"id": each.id,', '"id": each.id, "new": 1,'),
    ]
    outputs = json_commands.outputs(edited_copy(release, tmp_path, edits))
    assert set(broken(key_types(released_json), key_types(outputs))) == {
        "clueless review: $.seats[].exact is gone",
        "clueless arena: $.seed was 'number', and is now 'string'",
        "clueless loadtest (done): $.lost is gone",
        "clueless-server status: $.gateways is gone",
    }


@pytest.mark.usefixtures("only_the_first_release")
def test_the_metric_and_log_check_names_each_removal_and_change(
    release, released_facts, computers, tmp_path, tmp_path_factory
):
    metrics = "clueless_server/gateway/metrics.py"
    edits = [
        (metrics, '"clueless_streams"', '"clueless_open_streams"'),
        (metrics, 'Counter("clueless_takeovers"', 'Gauge("clueless_takeovers"'),
        (metrics, '["reason"]', '["why"]'),
        (metrics, 'labels("dedicated")', 'labels("own")'),
        ("clueless_server/logs.py", 'fmt="iso"', 'fmt="iso", key="time"'),
    ]
    copy = edited_copy(release, tmp_path, edits)
    with InstalledServer(copy, tmp_path_factory.mktemp("edited")) as server:
        facts = server_facts(server, computers(release, server))
    assert set(broken(released_facts, facts)) == {
        "the metric clueless_streams is gone",
        "the metric clueless_takeovers was 'counter', and is now 'gauge'",
        "the metric clueless_takeovers_created is gone",
        "the series clueless_refusals_total{reason} is gone",
        "the series clueless_refusals_created{reason} is gone",
        "the series clueless_actors{kind=dedicated} is gone",
        "the log: $.timestamp is gone",
    }
