"""Works out what each seat of a finished game could have known, turn by turn."""

from dataclasses import dataclass

from clueless.detective.deduction import Deduction
from clueless.detective.notepad import Notepad
from clueless.rules import Rulebook, visible
from clueless.v1.event_pb2 import Event
from clueless.v1.view_pb2 import Replay


@dataclass(frozen=True)
class SeatReview:
    seat: str
    hand: tuple[str, ...]
    candidates: tuple[int, ...]
    """These count the envelopes that the seat could not rule out, after the deal and each turn."""
    exact: bool
    """This is false if there was too much to count, so some candidates are upper bounds."""

    @property
    def sure_on(self) -> int | None:
        """Returns the first turn in which only one envelope was left."""
        return self.candidates.index(1) if 1 in self.candidates else None


@dataclass(frozen=True)
class Review:
    book: Rulebook
    replay: Replay
    seats: tuple[SeatReview, ...]
    """The seats are in turn order."""


def review(replay: Replay) -> Review:
    """Works through a finished game as a perfect detective in each seat would have."""
    book = Rulebook(replay.edition)
    events = [event for update in replay.updates for event in update.events]
    seats = (
        _review_seat(book, hand.seat, tuple(hand.cards), visible(events, hand.seat))
        for hand in replay.deal.hands
    )
    return Review(book, replay, tuple(seats))


def _review_seat(
    book: Rulebook, seat: str, hand: tuple[str, ...], events: list[Event]
) -> SeatReview:
    from clueless.detective.odds import candidates, countable

    notepad = Notepad(book, seat)
    counts: list[int] = []
    clues, count, exact = 0, 0, True
    for event in events:
        if event.WhichOneof("kind") in ("turn_began", "ended"):
            if count != 1 and clues != len(notepad.evidence.clues):
                clues, deduction = len(notepad.evidence.clues), Deduction(notepad.evidence)
                _, count = candidates(deduction)
                exact &= countable(deduction)
            counts.append(count)
        notepad.observe(event)
    return SeatReview(seat, hand, tuple(counts), exact)
