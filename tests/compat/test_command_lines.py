"""The subcommands, flags, arguments, defaults and variables of `clueless` and `clueless-server`."""

import re

import pytest

from compat.facts import assert_none, broken
from compat.installations import CHECKOUT, edited_copy

pytestmark = pytest.mark.slow


def command_line_breaks(old, new):
    before, after = (each.describe("describe_commands.py") for each in (old, new))
    breaks = []
    for name, command in before.items():
        if name not in after:
            breaks.append(f"{name} is gone")
            continue
        if command["runs_alone"] and not after[name]["runs_alone"]:
            breaks.append(f"{name} now needs a subcommand")
        was, now = command["parameters"], after[name]["parameters"]
        breaks += [f"{name} {each} is gone" for each in was if each not in now]
        for each, parameter in now.items():
            if parameter["required"] and not (each in was and was[each]["required"]):
                breaks.append(f"{name} {each} is now required")
            elif each in was:
                breaks += [f"{name} {each}: {it}" for it in parameter_breaks(was[each], parameter)]
    return breaks


def parameter_breaks(was, now):
    """A parameter may accept more than it did, but never less."""
    yield from broken({key: was[key] for key in ("type", "default", "count")}, now)
    for key, word in (("variables", "variable"), ("choices", "choice")):
        yield from (f"the {word} {each} is gone" for each in was[key] if each not in now[key])
    if was["ignores_case"] and not now["ignores_case"]:
        yield "case now matters"
    if now["min"] is not None and (was["min"] is None or now["min"] > was["min"]):
        yield f"the minimum rose to {now['min']}"
    if now["max"] is not None and (was["max"] is None or now["max"] < was["max"]):
        yield f"the maximum fell to {now['max']}"


def variable_breaks(old, new):
    """Public variables that the code reads by name. This sees only that the code still names them.

    They are those in the release's docs, and the server's options, which the client may pass on
    to its private server. The variables of the client's own options are checked with the options.
    """

    def named_in_code(installation):
        code = "".join(file.read_text() for file in installation.modules())
        return set(re.findall(r'"([A-Z]+(?:_[A-Z]+)+)"', code))

    declared = {"clueless": set(), "clueless-server": set()}
    for name, command in old.describe("describe_commands.py").items():
        for parameter in command["parameters"].values():
            declared[name.split()[0]].update(parameter["variables"])
    docs = "".join(page.read_text() for page in (old.source / "docs").glob("*.md"))
    public = {*re.findall(r"\w+", docs), *declared["clueless-server"]} - declared["clueless"]
    gone = (public & named_in_code(old)) - named_in_code(new)
    return [f"the variable {name} is gone" for name in sorted(gone)]


def test_every_released_command_line_is_still_accepted(release):
    assert_none(command_line_breaks(release, CHECKOUT) + variable_breaks(release, CHECKOUT))


def test_the_check_names_each_removal_and_change_and_allows_additions(first_release, tmp_path):
    client, server = "clueless_client/commands", "clueless_server/commands"
    edits = [
        ("clueless_client/cli.py", "app.command()(listing.stats)", ""),
        ("clueless_client/private_server.py", '("CLUELESS_EDITIONS_DIR",)', "()"),
        (f"{client}/records.py", '"--output", "-o"', '"--output"'),
        (f"{client}/listing.py", 'kind.")] = 20', 'kind.")] = 10'),
        (f"{client}/loadtest.py", 'min=1, help="How many four', 'min=2, help="How many four'),
        (f"{client}/identity.py", 'envvar="CLUELESS_NAME"', 'envvar="CLUELESS_WHO"'),
        (f"{client}/identity.py", 'standard input.")] = None', 'standard input.")]'),
        (f"{server}/admin.py", '"--wait"', '"--block"'),
        (f"{server}/serve.py", "max=256", "max=8"),
        ("clueless_server/settings.py", '"shared"', '"pooled"'),
        # These three break nothing.
        (f"{client}/flags.py", '"--teams"', '"--teams", "-t"'),
        (f"{server}/serve.py", "max=1000", "max=2000"),
        ("clueless_server/cli.py", "def main", 'app.command("stop")(admin.end)\ndef main'),
    ]
    copy = edited_copy(first_release, tmp_path, edits)
    assert set(command_line_breaks(first_release, copy)) == {
        "clueless stats is gone",
        "clueless export -o is gone",
        "clueless games --limit: default was 20, and is now 10",
        "clueless loadtest --games: the minimum rose to 2",
        "clueless identity export --name: the variable CLUELESS_NAME is gone",
        "clueless identity import argument 1 is now required",
        "clueless-server drain --wait is gone",
        "clueless-server serve --gateways: the maximum fell to 8",
        "clueless-server serve --placement: the choice shared is gone",
    }
    assert variable_breaks(first_release, copy) == ["the variable CLUELESS_EDITIONS_DIR is gone"]
