"""The error for input that cannot be used, as opposed to a command that a game refuses."""


class Problem(Exception):
    """What was asked cannot be done. The message is written for the user."""
