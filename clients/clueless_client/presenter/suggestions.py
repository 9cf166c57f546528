"""The table of suggestions: who asked what, who passed, and who showed a card."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from clueless.v1.edition_pb2 import Trio
from clueless.v1.event_pb2 import Event


@dataclass
class Asked:
    turn: int
    asker: str
    cards: Trio
    passed: list[str] = field(default_factory=list)
    answerer: str = ""
    # This is the card that was shown, if the viewer saw it.
    shown: str = ""
    unanswered: bool = False


class Suggestions:
    def __init__(self) -> None:
        self.all: list[Asked] = []
        self._turn = 0

    def observe(self, events: Iterable[Event]) -> None:
        """Takes the events of one update."""
        answering = False
        for event in events:
            kind = event.WhichOneof("kind")
            if kind == "turn_began":
                self._turn = event.turn_began.number
            elif kind == "suggested":
                self.all.append(Asked(self._turn, event.suggested.seat, event.suggested.cards))
            elif kind == "passed":
                self.all[-1].passed.append(event.passed)
            elif kind == "unanswered":
                self.all[-1].unanswered = True
            elif kind == "seen" and answering:
                self.all[-1].shown = event.seen.card
            if answering := kind == "showed" and event.showed.HasField("answers"):
                self.all[-1].answerer = event.showed.seat

    def last_round(self) -> list[Asked]:
        """Returns the latest suggestions, as far back as each is by a different seat."""
        askers: list[str] = []
        for asked in reversed(self.all):
            if asked.asker in askers:
                break
            askers.append(asked.asker)
        return self.all[len(self.all) - len(askers) :]
