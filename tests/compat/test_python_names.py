"""The public Python names. Each is judged at its public path, wherever it is defined."""

import contextlib
import re

import griffe
import pytest

from compat.facts import assert_none, broken
from compat.installations import CHECKOUT, edited_copy

pytestmark = pytest.mark.slow

PUBLIC_MODULES = ("clueless_client", "clueless.detective", "clueless.editions", "clueless.rules")
PUBLIC_NAMES = ("clueless.refusal.Refused",)
# These take or hold objects of internal classes. docs/contributing.md lists them too.
INTERNAL_MEMBERS = {
    "clueless_client.GameStream.__init__",
    "clueless.detective.Sheet.__init__",
    "clueless.detective.Notepad.evidence",
    "clueless.detective.Notepad.questions",
}


def exported(installation):
    """The definition behind each public name, found by following re-exports."""
    loader = griffe.GriffeLoader(search_paths=installation.search_paths, allow_inspection=False)
    for package in ("clueless", "clueless_client"):
        loader.load(package, try_relative_path=False)
    modules, names, found = loader.modules_collection, list(PUBLIC_NAMES), {}
    for module in PUBLIC_MODULES:
        with contextlib.suppress(KeyError):
            names += [f"{module}.{name}" for name in modules[module].exports or ()]
    for name in names:
        with contextlib.suppress(KeyError, griffe.AliasResolutionError):
            found[name] = resolved(modules[name])
    return found


def resolved(member):
    return member.final_target if member.is_alias else member


def with_members(definitions):
    found = dict(definitions)
    for owner, definition in definitions.items():
        for name, member in definition.all_members.items() if definition.is_class else ():
            if member.is_special or not name.startswith("_"):
                found[f"{owner}.{name}"] = resolved(member)
    return {name: each for name, each in found.items() if name not in INTERNAL_MEMBERS}


def declared_type(definition):
    """What a function returns or an attribute holds, without the modules of the types' names."""
    annotation = getattr(definition, "annotation", None)
    return annotation and re.sub(r"\b(\w+\.)+(?=\w)|['\"]", "", str(annotation))


def signature_breaks(old, new):
    # griffe compares whole modules, so each function is put in a module of its own.
    modules = griffe.Module("old"), griffe.Module("new")
    for module, function in zip(modules, (old, new), strict=True):
        module.set_member("it", griffe.Function("it", parameters=function.parameters))
    for each in griffe.find_breaking_changes(*modules):
        # Defaults are compared by value elsewhere, so that giving one a name breaks nothing.
        if each.kind is not griffe.BreakageKind.PARAMETER_CHANGED_DEFAULT:
            yield (each.old_value or each.new_value).name, each.kind.value.lower()


def python_breaks(old, new):
    names = exported(old)
    before, after = with_members(names), with_members(exported(new))
    breaks = []
    for name, was in before.items():
        now = after.get(name)
        if now is None:
            breaks.append(f"{name} is gone")
        elif now.kind != was.kind:
            breaks.append(f"the kind of {name} was {was.kind.value}, and is now {now.kind.value}")
        else:
            if was.is_function:
                breaks += [f"{name}({it}): {what}" for it, what in signature_breaks(was, now)]
            if declared := declared_type(was):
                key = f"the type of {name}"
                breaks += broken({key: declared}, {key: declared_type(now)})
    values, new_values = (each.describe("describe_values.py", *names) for each in (old, new))
    internal = re.compile("|".join(map(re.escape, INTERNAL_MEMBERS)))
    return breaks + broken({k: v for k, v in values.items() if not internal.search(k)}, new_values)


def test_every_released_name_and_signature_is_intact(release):
    assert_none(python_breaks(release, CHECKOUT))


def test_the_check_names_each_removal_and_change(first_release, tmp_path):
    client, detective = "clueless_client/library/client.py", "clueless/detective"
    edits = [
        (client, "def pick_team(self, code: str, team", "def pick_team(self, code: str, side"),
        (client, "timeout: float = 10.0", "timeout: float = 5.0"),
        (client, "def rematch(self, code: str) -> str", "def rematch(self, code: str) -> int"),
        (client, "    def follow(", "    async def follow("),
        ("clueless_client/library/stream.py", "def __aiter__", "def _iterate"),
        ("clueless_client/__init__.py", '"clueless_client.library.bots"', '"clueless_client.b"'),
        ("clueless/rules/__init__.py", '    "time_out",\n', ""),
        ("clueless/rules/rulebook.py", "self.weapons =", "self.arms ="),
        ("clueless/rules/play.py", "Event]\n\n\nclass Play", "Event]\n    n: int = 0\nclass Play"),
        (f"{detective}/sheet.py", "def holder(self, card: str)", "def holder(self, card: str, n)"),
        (f"{detective}/sheet.py", 'YES = "yes"', 'YES = "y"'),
        (f"{detective}/bot.py", "    def choose(", "    def reset(self): ...\n    def choose("),
        (f"{detective}/hindsight.py", "def sure_on(", "def certain_on("),
    ]
    copy = edited_copy(first_release, tmp_path, edits)
    assert set(python_breaks(first_release, copy)) == {
        "clueless_client.Client.pick_team(team): parameter was removed",
        "clueless_client.Client.pick_team(side): parameter was added as required",
        "the default of clueless_client.Client.__init__(timeout) was '10.0', and is now '5.0'",
        "the type of clueless_client.Client.rematch was 'str', and is now 'int'",
        "whether clueless_client.Client.follow is async was False, and is now True",
        "clueless_client.GameStream.__aiter__ is gone",
        "the import of clueless_client.play_bot is gone",
        "whether clueless_client.play_bot is async is gone",
        "the default of clueless_client.play_bot(pause) is gone",
        "the default of clueless_client.play_bot(rng) is gone",
        "clueless.rules.time_out is gone",
        "clueless.rules.Rulebook.weapons is gone",
        "the field list of clueless.rules.Step was ['state', 'events'],"
        " and is now ['state', 'events', 'n']",
        "clueless.detective.Sheet.holder(n): parameter was added as required",
        "the value of clueless.detective.Verdict.YES was 'yes', and is now 'y'",
        "the method list of clueless.detective.Bot was ['choose', 'observe'],"
        " and is now ['choose', 'observe', 'reset']",
        "clueless.detective.SeatReview.sure_on is gone",
    }


def test_the_check_allows_additions_and_internal_moves(first_release, tmp_path):
    client = "clueless_client/library/client.py"
    edits = [
        (client, "patience: float = 30.0,", "patience: float = _PATIENCE, proxy: str = '',"),
        (client, "class Client:", "_PATIENCE = 30.0\nclass Client:"),
        (client, "    def follow(", "    def ping(self): ...\n    def follow("),
        (client, "_metadata", "_headers"),
        ("clueless_client/library/bots.py", "library.client", "library.guest"),
        ("clueless_client/__init__.py", "library.client", "library.guest"),
        ("clueless/detective/notepad.py", "self.questions", "self.suggestions"),
    ]
    copy = edited_copy(first_release, tmp_path, edits)
    (tmp_path / client).rename(tmp_path / "clueless_client/library/guest.py")
    assert python_breaks(first_release, copy) == []
