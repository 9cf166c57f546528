"""This module holds `Hint` alone, so that it can be imported without the expert and numpy."""

from typing import NamedTuple

from clueless.v1.action_pb2 import Action


class Hint(NamedTuple):
    """A hint is an action that the expert chose, with its reason."""

    action: Action
    reason: str
    """The reason is one plain sentence."""
