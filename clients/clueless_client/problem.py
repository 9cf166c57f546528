"""What the client says when it cannot do what it was asked."""


class Problem(Exception):
    """Something on this side of the connection is wrong. The message is one for people."""
