"""Reads typed lines, for a command that has nothing else to do while it waits."""

import io
import sys
from contextlib import suppress
from importlib import import_module

from clueless_client.commands.shared.running import notify, say
from clueless_client.presenter.text import clean
from clueless_client.problem import Problem


def ask(prompt: str) -> str | None:
    """Returns the next line, or None at the end of the input or on Ctrl-C."""
    if not sys.stdin:
        return None
    if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.errors != "replace":
        sys.stdin.reconfigure(errors="replace")
    if typed := sys.stdin.isatty():
        # Importing this gives `input` its editing keys and its history. Windows has its own.
        with suppress(ImportError):
            import_module("readline")
    try:
        line = input(clean(prompt) if typed else "")
    except (EOFError, KeyboardInterrupt):
        if typed:
            say()
        return None
    line = clean(line.replace("\t", ", ")).strip("\ufeff ")
    if not typed:
        # No terminal has echoed piped input, and a transcript should show it.
        say(f"{prompt}{line}")
    return line


def confirm(warning: str, *, yes: bool) -> None:
    """Raises a Problem unless the user accepts the warning, now or beforehand with --yes."""
    if yes:
        return
    if not (sys.stdin and sys.stdin.isatty()):
        raise Problem(f"{warning} To go ahead, add --yes.")
    notify(warning)
    if (ask("Go ahead? (yes or no) ") or "").casefold() not in ("y", "yes"):
        raise Problem("Nothing was done.")
