"""Reads passwords and codes from a prompt or from standard input, where `ps` cannot see them."""

import getpass
import sys

from clueless_client.presenter.text import clean
from clueless_client.problem import Problem

_MAX_BYTES = 4096


def read_secret(what: str, whose: str = "", *, twice: bool = False) -> str:
    """Asks on the terminal without showing what is typed, or else takes the next piped line."""
    if not (sys.stdin and sys.stdin.isatty()):
        return _piped(what)
    try:
        prompt = f"{what.capitalize()} for {clean(whose)}" if whose else what.capitalize()
        secret = getpass.getpass(f"{prompt}: ")
        if secret and twice and getpass.getpass("The same again: ") != secret:
            raise Problem("The two passwords differ. Nothing was done.")
        secret.encode()
    except EOFError:
        secret = ""
    except UnicodeError:
        raise Problem(f"The {what} is not valid text in this terminal's encoding.") from None
    if not secret:
        raise Problem(f"No {what} was given.")
    return secret


def _piped(what: str) -> str:
    line = sys.stdin.buffer.readline(_MAX_BYTES) if sys.stdin else b""
    if len(line) == _MAX_BYTES:
        raise Problem(f"The {what} on standard input is too long.")
    try:
        secret = line.decode("utf-8-sig").rstrip("\r\n")
    except UnicodeDecodeError:
        raise Problem(f"The {what} on standard input is not UTF-8 text.") from None
    if not secret:
        raise Problem(
            f"Standard input has no line with the {what}. Pipe it in, or run this in a terminal. "
            "(--password is the server's password, not yours.)"
        )
    return secret
