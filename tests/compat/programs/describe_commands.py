"""Prints, as JSON, the parameters that every installed command and subcommand declares."""

import json
import re
from enum import EnumType
from importlib.metadata import distribution
from unittest.mock import patch

import typer


def application(entry_point):
    """The Typer application that an entry point runs, wherever it is defined."""
    with patch.object(typer.Typer, "__call__", autospec=True) as call:
        entry_point.load()()
    return typer.main.get_command(call.call_args.args[0])


def commands(name, command):
    parameters = command.get_params(typer.Context(command, **command.context_settings))
    described = {}
    for number, each in enumerate((p for p in parameters if p.param_type_name == "argument"), 1):
        described[f"argument {number}"] = parameter(each)
    for each in (p for p in parameters if p.param_type_name == "option"):
        for flags, sets in ((each.opts, "on"), (each.secondary_opts, "off")):
            switch = {"type": f"switch {sets}"} if each.is_flag else {}
            described |= dict.fromkeys(flags, parameter(each) | switch)
    subcommands = getattr(command, "commands", {})
    runs_alone = not subcommands or command.invoke_without_command
    yield name, {"parameters": described, "runs_alone": runs_alone}
    for word, subcommand in subcommands.items():
        yield from commands(f"{name} {word}", subcommand)


def parameter(declared):
    annotation, info = declared.type_descriptor.annotation, declared.type_descriptor.parameter_info
    variables = declared.envvar or []
    words = choices(annotation, declared.metavar or "")
    return {
        "type": "parsed text" if info.parser else "str" if words else annotation.__name__,
        "default": getattr(declared.default, "value", declared.default),
        "count": "many" if declared.multiple else declared.nargs,
        "required": declared.required,
        "variables": [variables] if isinstance(variables, str) else list(variables),
        "choices": words,
        "ignores_case": not info.case_sensitive,
        "min": declared.min,
        "max": declared.max,
    }


def choices(annotation, metavar):
    if isinstance(annotation, EnumType):
        return [each.value for each in annotation]
    # Some options check their own words, and declare them only as a metavar such as `easy|medium`.
    return metavar.split("|") if re.fullmatch(r"[a-z]+(\|[a-z]+)+", metavar) else []


found = {}
for script in distribution("clueless").entry_points.select(group="console_scripts"):
    found.update(commands(script.name, application(script)))
print(json.dumps(found, default=str))
