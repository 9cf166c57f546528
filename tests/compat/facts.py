"""Compares two descriptions of a public surface, each a dict from a thing's name to its value."""


def broken(old, new):
    """A sentence for each thing that is gone or has changed. Additions are not reported."""
    return [
        f"{name} is gone" if name not in new else f"{name} was {value!r}, and is now {new[name]!r}"
        for name, value in old.items()
        if name not in new or new[name] != value
    ]


def assert_none(breaks):
    assert not breaks, "\n  ".join(["Programs written for the release would break:", *breaks])
