"""The client's own error, as opposed to a server's refusal."""


class Problem(Exception):
    """The client cannot do what was asked. The message is written for the user."""
