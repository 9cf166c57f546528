"""This package reasons about the cards from what one seat has seen.

It holds the notepad, the bots, and the checks after a game. It uses `rules` and the messages in
`v1`. Importing it does not import numpy, which is loaded the first time that deals are counted.
"""

from clueless.detective.advice import Hint
from clueless.detective.audit import check_seal
from clueless.detective.bot import Bot, make_bot
from clueless.detective.evidence import ENVELOPE, FACE_DOWN, FACE_UP
from clueless.detective.hints import hint
from clueless.detective.notepad import Notepad
from clueless.detective.reviews import Review, SeatReview, review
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
