"""Deduction from one seat's view: the notepad, the bots, and the checks after a game.

Importing this does not import numpy; counting does, the first time that it is needed.
"""

from clueless.detective.audit import check_seal
from clueless.detective.bot import Bot, make_bot
from clueless.detective.evidence import ENVELOPE, FACE_DOWN, FACE_UP
from clueless.detective.hindsight import Review, SeatReview, review
from clueless.detective.hints import Hint, hint
from clueless.detective.notepad import Notepad
from clueless.detective.sheet import Sheet, Verdict

__all__ = [
    "ENVELOPE",
    "FACE_DOWN",
    "FACE_UP",
    "Bot",
    "Hint",
    "Notepad",
    "Review",
    "SeatReview",
    "Sheet",
    "Verdict",
    "check_seal",
    "hint",
    "make_bot",
    "review",
]
