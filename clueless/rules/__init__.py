"""The rules engine: a state and a command go in, a new state and its events come out.

No function here changes its arguments, and each says no by raising `Refused`. A seat is named
by its character's id.
"""

from clueless.rules.commands import act, answer_for, call_off, deal, resign, time_out
from clueless.rules.phases import every_action, legal_actions
from clueless.rules.play import Step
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
