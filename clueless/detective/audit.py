"""Checks a finished game against the deal that was sealed before it began."""

from collections.abc import Callable, Iterable, Iterator

from clueless.detective.reasons import join_names
from clueless.rules.rulebook import cards_of
from clueless.rules.seal import seal
from clueless.v1.event_pb2 import Dealt, Event
from clueless.v1.position_pb2 import Deal


def check_seal(events: Iterable[Event], name: Callable[[str], str] = str) -> list[str]:
    """Returns a sentence for each thing in a viewer's events that contradicts the revealed deal.

    An empty list means that the deal is the sealed one and that all play agreed with it.
    `name` gives the name of a card or a seat, such as `Rulebook.name`.
    """
    events = list(events)
    dealt = next((event.dealt for event in events if event.HasField("dealt")), None)
    deal = next((event.unsealed for event in events if event.HasField("unsealed")), None)
    if dealt is None:
        return ["No seal was given at the deal."]
    if deal is None:
        return ["The deal was never revealed."]
    audit = _Audit(deal, name)
    problems = list(audit.of_deal(dealt))
    for event in events:
        problems.extend(audit.of_event(event))
    return problems


class _Audit:
    def __init__(self, deal: Deal, name: Callable[[str], str]) -> None:
        self._deal = deal
        self._known_name = name
        self._hands = {hand.seat: set(hand.cards) for hand in deal.hands}
        self._turn = 0
        self._asked: tuple[str, ...] = ()

    def of_deal(self, dealt: Dealt) -> Iterator[str]:
        deal = self._deal
        if seal(deal) != dealt.seal:
            yield "The revealed deal is not the one that was sealed."
        cards = [*cards_of(deal.envelope), *deal.face_up, *deal.face_down]
        cards += [card for hand in deal.hands for card in hand.cards]
        if twice := sorted({card for card in cards if cards.count(card) > 1}):
            yield f"The revealed deal has more than one {self._names(twice)}."
        sizes = [(hand.seat, len(hand.cards)) for hand in deal.hands]
        if sizes != [(seat.character, seat.hand_size) for seat in dealt.seats]:
            yield "The revealed hands are not of the sizes that were dealt."
        if sorted(deal.face_up) != sorted(dealt.face_up):
            yield "The revealed face-up cards are not those that lay on the table."
        if len(deal.face_down) != dealt.face_down:
            yield "The revealed deal has the wrong number of face-down cards."

    def of_event(self, event: Event) -> Iterator[str]:
        envelope = self._deal.envelope
        match event.WhichOneof("kind"):
            case "turn_began":
                self._turn = event.turn_began.number
            case "hand" if set(event.hand.cards) != self._hand(event.hand.seat):
                yield f"{self._name(event.hand.seat)} was dealt other cards than those revealed."
            case "suggested":
                self._asked = cards_of(event.suggested.cards)
            case "passed" if held := self._hand(event.passed).intersection(self._asked):
                yield self._did(event.passed, f"passed while holding {self._names(sorted(held))}")
            case "unanswered":
                claim = event.unanswered
                for seat, hand in self._hands.items():
                    if seat != claim.seat and hand.intersection(cards_of(claim.cards)):
                        yield self._did(seat, "could have answered, but nobody did")
            case "showed" if event.showed.HasField("answers"):
                if self._hand(event.showed.seat).isdisjoint(cards_of(event.showed.answers)):
                    yield self._did(event.showed.seat, "answered without any of the cards")
            case "seen" if event.seen.holder:
                yield from self._of_showing(event.seen.holder, event.seen.card)
            case "seen":
                seen, row = event.seen, dict(enumerate(self._deal.face_down, 1))
                if row.get(seen.position) != seen.card:
                    wrong = f"as face-down card {seen.position}, which it was not"
                    yield self._did(seen.seat, f"saw {self._name(seen.card)} {wrong}")
            case "named" if event.named.holder:
                yield from self._of_showing(event.named.holder, event.named.card)
            case "named":
                for seat, hand in self._hands.items():
                    if event.named.card in hand:
                        card = self._name(event.named.card)
                        yield self._did(seat, f"held {card} but did not show it when it was named")
            case "accused_wrongly" if event.accused_wrongly.cards == envelope:
                yield self._did(event.accused_wrongly.seat, "accused rightly but was put out")
            case "accused_rightly" if event.accused_rightly.cards != envelope:
                yield self._did(event.accused_rightly.seat, "accused wrongly but won")
            case "ended" if event.ended.envelope != envelope:
                yield "The envelope shown at the end is not the one in the revealed deal."

    def _of_showing(self, seat: str, card: str) -> Iterator[str]:
        if card not in self._hand(seat):
            yield self._did(seat, f"showed {self._name(card)} without holding it")

    def _did(self, seat: str, what: str) -> str:
        return f"On turn {self._turn}, {self._name(seat)} {what}."

    def _hand(self, seat: str) -> set[str]:
        return self._hands.get(seat, set())

    def _names(self, cards: Iterable[str]) -> str:
        return join_names([self._name(card) for card in cards])

    def _name(self, card: str) -> str:
        # A forged deal may hold cards that are not in the edition.
        try:
            return self._known_name(card)
        except KeyError:
            return card
