"""The client's own error, as opposed to a server's refusal."""

from clueless.problem import Problem

__all__ = ["Problem"]
