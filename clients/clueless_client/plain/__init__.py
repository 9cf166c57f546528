"""Play line by line: for screen readers, scripts and terminals that can do no more."""

from clueless_client.plain.replay import step_through
from clueless_client.plain.sitting import ask_name, sit
from clueless_client.plain.terminal import Terminal

__all__ = ["Terminal", "ask_name", "sit", "step_through"]
