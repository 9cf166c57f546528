"""Goes through a finished game with one seat, and judges each turn by what it knew then."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from clueless.coach.argument import Argument
from clueless.coach.remarks import Remarks
from clueless.coach.steps import Steps
from clueless.detective import Notepad
from clueless.detective.deduction import Contradiction
from clueless.detective.evidence import Says
from clueless.problem import Problem
from clueless.rules import Rulebook, visible
from clueless.rules.rulebook import cards_of
from clueless.text import clean
from clueless.v1.coach_pb2 import Coaching, Remark
from clueless.v1.edition_pb2 import Trio
from clueless.v1.event_pb2 import Event, Seen, Showed
from clueless.v1.view_pb2 import Replay

if TYPE_CHECKING:
    from clueless.coach.knowledge import Knowledge

# Only this many of a seat's suggestions are rated, which bounds the work for a very long game.
MAX_RATED = 30


def coach(replay: Replay, seat: str) -> Coaching:
    """Returns the coach's account of a seat's game, or raises a Problem if it has no such seat."""
    if all(hand.seat != seat for hand in replay.deal.hands):
        raise Problem(f'Nobody played "{clean(seat[:40])}" in this game.')
    coaching = _Coach(Rulebook(replay.edition), seat)
    try:
        for event in visible([event for each in replay.updates for event in each.events], seat):
            coaching.observe(event)
    except Contradiction:
        raise Problem("No deal agrees with what happened in this game.") from None
    return coaching.finish()


class _Coach:
    """It sees only the seat's own events, in order, so hindsight cannot colour a remark."""

    def __init__(self, book: Rulebook, seat: str) -> None:
        self._book = book
        self._seat = seat
        self._notepad = Notepad(book, seat)
        self._remarks = Remarks(book)
        self._coaching = Coaching(seat=seat)
        self._latest: Knowledge | None = None
        self._events = self._turn = self._rated = self._won_on = self._sure_on = 0
        self._my_turn = False
        self._hand: list[str] = []
        self._showing = Showed()
        self._place = book.edition.board.starts.get(seat, "")
        self._roll = 0
        # The coach has spoken of these cards, as in the envelope and as not in it.
        self._inside = self._outside = 0

    def observe(self, event: Event) -> None:
        kind = event.WhichOneof("kind")
        # These events follow a moment at which the seat had a choice to make, or close its turn.
        if self._my_turn and kind in _AFTER_A_CHOICE:
            self._take_stock()
        match kind:
            case "hand":
                self._hand = list(event.hand.cards)
            case "turn_began":
                self._end_turn()
                self._turn, self._roll = event.turn_began.number, 0
                self._my_turn = event.turn_began.seat == self._seat
            # Where tokens block, a place within the roll may have been shut off.
            case "rolled" if self._my_turn and not self._book.blocking:
                self._roll += sum(event.rolled.dice)
                self._look_for_a_win(*self._book.reach(self._place, self._roll))
            case "moved" if event.moved.token == self._seat:
                self._place, self._roll = event.moved.destination, 0
            case "suggested" if self._my_turn:
                self._rate(event.suggested.cards)
            case "showed":
                self._showing = event.showed
            case "seen" if event.seen.holder == self._seat:
                self._judge_showing(event.seen)
            case "accused_rightly" if self._my_turn:
                self._won_on = self._turn
                self._judge_accusation(event.accused_rightly.cards, right=True)
            case "accused_wrongly" if self._my_turn:
                self._judge_accusation(event.accused_wrongly.cards, right=False)
            case "resigned" if event.resigned == self._seat:
                self._my_turn = False
        self._notepad.observe(event)
        self._events += 1

    def finish(self) -> Coaching:
        self._end_turn()
        coaching = self._coaching
        coaching.summary.extend(self._remarks.summary(coaching, self._won_on, self._sure_on))
        return coaching

    @property
    def _knowledge(self) -> "Knowledge":
        from clueless.coach.knowledge import Knowledge

        evidence = self._notepad.evidence
        if not self._latest or len(self._latest.evidence.clues) != len(evidence.clues):
            self._latest = Knowledge(evidence)
        return self._latest

    def _say(self, remark: Remark) -> None:
        turns = self._coaching.turns
        if not turns or turns[-1].number != self._turn:
            turns.add(number=self._turn)
        remark.after_events = self._events
        turns[-1].remarks.append(remark)

    def _take_stock(self) -> None:
        if self._sure_on == 0:
            for cards, held in self._new_deductions():
                self._explain(cards, held)
            self._sure_on = self._turn if self._knowledge.sure else 0
        self._look_for_a_win(self._place)

    def _new_deductions(self) -> Iterator[tuple[int, bool]]:
        """Yields what has come to light about the envelope, apart from cards that were seen."""
        known = self._knowledge
        told = {clue.cards for clue in known.evidence.clues if clue.says is Says.HOLDS_ALL}
        for kind in known.evidence.kinds:
            outside = kind & known.outside & ~self._outside
            for cards in told:
                outside &= ~cards
            if kind & known.inside & ~self._inside:
                yield kind & known.inside, True
            elif outside and not kind & known.inside:
                yield outside, False
        self._inside, self._outside = known.inside, known.outside

    def _explain(self, cards: int, held: bool) -> None:
        evidence, name = self._knowledge.evidence, self._book.name
        argument = Argument(evidence)
        if not argument.reach(cards, held):
            argument.take_as_counted(cards, held)
        steps = Steps(argument, self._seat, name, name).leading_to(cards)
        self._say(self._remarks.deduction(evidence.ids(cards), held, steps))

    def _look_for_a_win(self, *places: str) -> None:
        """Notes the first turn on which the seat was sure, and could be where it may accuse."""
        book, coaching = self._book, self._coaching
        may_accuse = book.accuse_anywhere or any(place in book.accuse_from for place in places)
        if self._sure_on and may_accuse and not coaching.could_win_on:
            coaching.could_win_on = self._turn

    def _end_turn(self) -> None:
        if self._turn and self._coaching.could_win_on == self._turn != self._won_on:
            known = self._knowledge
            self._say(self._remarks.missed_win(known.evidence.ids(known.inside)))

    def _rate(self, cards: Trio) -> None:
        from clueless.detective.rating import answering_order

        if self._sure_on or self._rated == MAX_RATED:
            return
        self._rated += 1
        seats = [seat for seat in self._notepad.evidence.sizes if seat in self._book.cards]
        if rated := self._knowledge.compare(cards, answering_order(seats, self._seat)):
            self._say(self._remarks.suggestion(*rated))

    def _judge_showing(self, seen: Seen) -> None:
        # A card drawn at random for a power was not the seat's choice, and answers no suggestion.
        showing = self._showing
        if not showing.HasField("answers") or showing.to != seen.seat:
            return
        known = self._notepad.given_away[seen.seat]
        instead = [card for card in cards_of(showing.answers) if card in known]
        if instead and seen.card not in known:
            self._say(self._remarks.showing(seen.card, instead[0], seen.seat))

    def _judge_accusation(self, cards: Trio, right: bool) -> None:
        self._say(self._remarks.accusation(cards, right, self._knowledge.chance(cards)))
        self._my_turn = False


_AFTER_A_CHOICE = (
    "rolled",
    "moved",
    "suggested",
    "power_used",
    "drew",
    "accused_rightly",
    "accused_wrongly",
    "turn_began",
)
