"""Finds the edition for a command that needs no server."""

from pathlib import Path

from clueless import editions
from clueless.rules import Rulebook
from clueless_client.presenter.names import match
from clueless_client.problem import Problem


def local_rulebook(typed: str) -> Rulebook:
    """Loads a built-in edition by its name, or an edition file by its path."""
    if Path(typed).suffix.lower() == ".toml":
        try:
            return Rulebook(editions.load(Path(typed)))
        except editions.EditionError as error:
            raise Problem(str(error)) from None
    builtin = editions.builtin()
    names = {key: (key, edition.title) for key, edition in builtin.items()}
    return Rulebook(builtin[match(typed, names, "edition")])
