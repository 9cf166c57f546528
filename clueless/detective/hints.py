"""What the expert would do in a player's place."""

import random
from collections.abc import Callable
from typing import NamedTuple

from clueless.detective.deduction import Contradiction
from clueless.detective.notepad import Notepad
from clueless.refusal import Refused
from clueless.v1.action_pb2 import Action
from clueless.v1.refusal_pb2 import REASON_NOT_YOUR_TURN, REASON_SERVER_FAULT
from clueless.v1.view_pb2 import View


class Hint(NamedTuple):
    action: Action
    reason: str
    """One plain sentence."""


def hint(notepad: Notepad, view: View, seat_name: Callable[[str], str] | None = None) -> Hint:
    """The expert's choice for the notepad's seat. Raises Refused if it is not that seat's move."""
    from clueless.detective.expert import Decision
    from clueless.detective.hunch import Hunch

    if not view.HasField("legal"):
        raise Refused(REASON_NOT_YOUR_TURN, "There is nothing for you to decide just now.")
    names = seat_name or notepad.book.name
    try:
        return Decision(notepad, view, lambda: Hunch(notepad), names, random.Random(0)).best()
    except Contradiction:
        raise Refused(
            REASON_SERVER_FAULT, "No deal agrees with what the server has told."
        ) from None
