"""Makes and reads the short codes that name games."""

import re
import secrets

from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import REASON_BAD_REQUEST

# The alphabet has no vowels, so codes spell no words. Of characters that look or sound alike, it
# has only one.
ALPHABET = "CFHJKLMQRWXY2345679"
LENGTH = 6

_SHAPE = re.compile(f"[A-Z0-9]{{{LENGTH}}}")
_SEPARATORS = re.compile(r"[\s\u2010-\u2015\u2212-]")


def new_code(length: int = LENGTH) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def in_groups(code: str) -> str:
    """Returns a long code as it is best read and typed."""
    return "-".join(code[start : start + 4] for start in range(0, len(code), 4))


def as_stored(typed: str) -> str:
    return _SEPARATORS.sub("", typed).upper()


def read_code(typed: str) -> str:
    """Returns the code that someone typed, in any case and with any spaces or dashes."""
    code = as_stored(typed)
    if not _SHAPE.fullmatch(code):
        raise Refused(REASON_BAD_REQUEST, f"A game's code is {LENGTH} letters and digits.")
    return code
