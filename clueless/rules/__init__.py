"""This package is the rules engine: it takes a state and a command, and returns a `Step`.

A step is the new state and the events that led to it. No exported function changes its arguments,
and each refuses by raising `Refused`. A seat is named by its character's id. The engine imports
only `refusal` and the messages in `v1`.
"""

from clueless.rules.commands import act, answer_for, call_off, deal, resign, time_out
from clueless.rules.context import Step
from clueless.rules.phases import every_action, legal_actions
from clueless.rules.rulebook import Rulebook
from clueless.rules.visibility import view_of, visible

__all__ = [
    "Rulebook",
    "Step",
    "act",
    "answer_for",
    "call_off",
    "deal",
    "every_action",
    "legal_actions",
    "resign",
    "time_out",
    "view_of",
    "visible",
]
