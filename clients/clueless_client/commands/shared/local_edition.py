"""Finds the edition for a command that needs no server."""

from clueless.editions import builtin
from clueless.rules import Rulebook
from clueless_client.presenter.game_options import edition_file, load_edition, read_edition


def local_rulebook(typed: str) -> Rulebook:
    """Loads a built-in edition by its name, or an edition file by its path."""
    file = edition_file(typed)
    return Rulebook(load_edition(file) if file else read_edition(typed, builtin().values()))
