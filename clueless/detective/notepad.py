"""Keeps one viewer's record of a game, from the events that reach that viewer."""

from contextlib import suppress
from typing import NamedTuple

from clueless.detective.deduction import Contradiction, Deduction
from clueless.detective.evidence import ENVELOPE, FACE_DOWN, FACE_UP, Evidence, Says, Source
from clueless.detective.sheet import Sheet
from clueless.rules import Rulebook
from clueless.rules.rulebook import cards_of
from clueless.v1.event_pb2 import Dealt, Event, Named, Seen
from clueless.v1.table_pb2 import ASSIST_FULL, ASSIST_MANUAL, ASSIST_RECORD, Assist


class Suggestion(NamedTuple):
    """Records a suggestion, and what this viewer knows of its answer."""

    asker: str
    cards: tuple[str, ...]
    clues: int
    """This is how many clues there were when the suggestion was made."""
    answerer: str = ""
    shown: str = ""
    passed: tuple[str, ...] = ()


class Notepad:
    """A notepad records every event cheaply, and reasons only when it is asked for a sheet.

    `seat` is empty for a spectator. The end of the game adds nothing, so the last sheet shows how
    far the viewer had got.
    """

    def __init__(self, book: Rulebook, seat: str) -> None:
        self.book = book
        self.seat = seat
        self.evidence = Evidence((book.suspects, book.weapons, book.rooms), {})
        self.questions: list[Suggestion] = []
        """These are the game's suggestions so far, oldest first."""
        self.given_away: dict[str, set[str]] = {}
        """This maps each other seat to those of the viewer's cards that it has seen."""
        self._when = ""
        self._answering = False
        self._sheets: dict[int, tuple[int, Sheet]] = {}

    def observe(self, event: Event) -> None:
        """Records the next event. Kinds that say nothing about the cards are ignored."""
        evidence, when = self.evidence, self._when
        match event.WhichOneof("kind"):
            case "turn_began":
                self._when = f"on turn {event.turn_began.number}"
            case "dealt":
                self._deal(event.dealt)
            case "hand" if event.hand.seat == self.seat:
                rest = set(evidence.cards).difference(event.hand.cards)
                evidence.add(self.seat, Says.HOLDS_ALL, event.hand.cards, Source.DEALT)
                evidence.add(self.seat, Says.HOLDS_NONE, rest, Source.DEALT)
            case "suggested":
                self.questions.append(
                    Suggestion(
                        event.suggested.seat, cards_of(event.suggested.cards), len(evidence.clues)
                    )
                )
            case "passed":
                asked = self.questions[-1]
                self.questions[-1] = asked._replace(passed=(*asked.passed, event.passed))
                evidence.add(event.passed, Says.HOLDS_NONE, asked.cards, Source.PASSED, when)
            case "showed" if event.showed.HasField("answers"):
                seat, cards = event.showed.seat, cards_of(event.showed.answers)
                evidence.add(seat, Says.HOLDS_SOME, cards, Source.ANSWERED, when)
                self.questions[-1] = self.questions[-1]._replace(answerer=seat)
                self._answering = True
                return
            case "seen":
                self._see(event.seen)
            case "named":
                self._name(event.named)
            case "accused_wrongly":
                cards = cards_of(event.accused_wrongly.cards)
                evidence.add(ENVELOPE, Says.LACKS_SOME, cards, Source.ACCUSED, when)
        self._answering = False

    def sheet(self, assist: Assist.ValueType = ASSIST_FULL) -> Sheet:
        """Returns the current sheet, with as much filled in as that level of help allows."""
        clues = len(self.evidence.clues)
        if assist not in self._sheets or self._sheets[assist][0] != clues:
            self._sheets[assist] = clues, self._fill_in(assist)
        return self._sheets[assist][1]

    def _fill_in(self, assist: Assist.ValueType) -> Sheet:
        evidence = self.evidence
        # Only a faulty server can send events that contradict one another. Checking the seal will
        # expose that. Until then the player keeps the marks that still make sense.
        if assist == ASSIST_FULL and len(evidence.sizes) > 1:
            from clueless.detective.odds import odds

            with suppress(Contradiction):
                deduction = Deduction(evidence.only(evidence.clues))
                return Sheet(deduction, odds(deduction), self.seat, self.book.name)
        if assist == ASSIST_RECORD:
            with suppress(Contradiction):
                written = Deduction(evidence.only(evidence.clues), reason=False)
                return Sheet(written, None, self.seat, self.book.name)
        dealt = [clue for clue in evidence.clues if clue.source is Source.DEALT]
        deduction = Deduction(evidence.only(dealt), reason=False)
        if assist != ASSIST_MANUAL:
            seen = [clue for clue in evidence.clues if clue.says is Says.HOLDS_ALL]
            with suppress(Contradiction):
                deduction = Deduction(evidence.only(dealt + seen), reason=False)
        return Sheet(deduction, None, self.seat, self.book.name)

    def _deal(self, dealt: Dealt) -> None:
        sizes = {seat.character: seat.hand_size for seat in dealt.seats}
        self.given_away = {seat: set() for seat in sizes if seat != self.seat}
        if dealt.face_down:
            sizes[FACE_DOWN] = dealt.face_down
        if dealt.face_up:
            sizes[FACE_UP] = len(dealt.face_up)
        self.evidence = Evidence((self.book.suspects, self.book.weapons, self.book.rooms), sizes)
        self._sheets.clear()
        if dealt.face_up:
            self.evidence.add(FACE_UP, Says.HOLDS_ALL, dealt.face_up, Source.DEALT)

    def _see(self, seen: Seen) -> None:
        if self._answering:
            self.questions[-1] = self.questions[-1]._replace(shown=seen.card)
        if seen.seat == self.seat:
            holder = seen.holder or FACE_DOWN
            self.evidence.add(holder, Says.HOLDS_ALL, [seen.card], Source.SEEN, self._when)
        elif seen.holder == self.seat and seen.seat in self.given_away:
            self.given_away[seen.seat].add(seen.card)

    def _name(self, named: Named) -> None:
        if named.holder:
            self.evidence.add(named.holder, Says.HOLDS_ALL, [named.card], Source.NAMED, self._when)
            if named.holder == self.seat:
                for cards in self.given_away.values():
                    cards.add(named.card)
            return
        for holder in self.evidence.sizes:
            if holder not in (ENVELOPE, FACE_DOWN, FACE_UP):
                self.evidence.add(holder, Says.HOLDS_NONE, [named.card], Source.NAMED, self._when)
