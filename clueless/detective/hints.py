"""Tells a player what the expert bot would do in their place."""

import random
from collections.abc import Callable

from clueless.detective.advice import Hint
from clueless.detective.deduction import Contradiction
from clueless.detective.notepad import Notepad
from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import REASON_NOT_YOUR_TURN, REASON_SERVER_FAULT
from clueless.v1.view_pb2 import View


def hint(notepad: Notepad, view: View, seat_name: Callable[[str], str] | None = None) -> Hint:
    """Returns the expert's choice for the notepad's seat, or raises Refused if it has no move."""
    from clueless.detective.belief import Belief
    from clueless.detective.expert import Decision

    if not view.HasField("legal"):
        raise Refused(REASON_NOT_YOUR_TURN, "There is nothing for you to decide just now.")
    names = seat_name or notepad.book.name
    try:
        return Decision(notepad, view, lambda: Belief(notepad), names, random.Random(0)).best()
    except Contradiction:
        raise Refused(
            REASON_SERVER_FAULT, "No deal agrees with what the server has told."
        ) from None
