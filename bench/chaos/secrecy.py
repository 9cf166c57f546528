"""Finds anything that a client received although the rules keep it secret from that client.

This reasons from the deal and from what the whole table saw. It trusts neither the audiences that
the server gives to events, nor the server's code for hiding them.
"""

from collections.abc import Iterator
from math import inf

from bench.chaos.history import ClientHistory, History, Violation
from clueless.v1.event_pb2 import Event
from clueless.v1.position_pb2 import Deal
from clueless.v1.view_pb2 import News, View

# Everyone may see these kinds of event. A new kind counts as a leak until this file allows it.
_PUBLIC_EVENTS = {
    *("rolled", "turn_began", "moved", "suggested", "passed", "showed", "unanswered"),
    *("accused_wrongly", "accused_rightly", "resigned", "timed_out", "power_used"),
    *("drew", "looked", "peeked", "named", "notice", "chat"),
}


def leaks(history: History, client: ClientHistory) -> Iterator[Violation]:
    record, seat = history.record, history.seat_of(client)
    deal = record.state.deal
    endings = (entry.seq for entry in history.log if any(e.HasField("ended") for e in entry.events))
    ended_at = next(endings, inf)
    seeds = [seed for seed in (record.seed, record.state.seed) if seed]
    for data in client.received:
        news = News.FromString(data)
        view = news.caught_up if news.HasField("caught_up") else news.update.view
        seq = news.update.seq or view.seq
        secrets = ["the seed"] if any(seed in data for seed in seeds) else []
        if seq < ended_at:
            secrets += ["the seal's salt"] if deal.salt and deal.salt in data else []
            secrets += _secrets_in_view(view, seat, deal)
            before = Event()
            for event in news.update.events:
                if not _may_receive(event, before, seat, deal):
                    secrets.append(f"a `{event.WhichOneof('kind')}` event")
                before = event
        for secret in secrets:
            yield Violation(
                "leaked", f"{seat or 'The spectator'} was sent {secret} at update {seq}."
            )


def _hand(deal: Deal, seat: str) -> set[str]:
    return {card for hand in deal.hands if hand.seat == seat for card in hand.cards}


def _secrets_in_view(view: View, seat: str, deal: Deal) -> Iterator[str]:
    if not {*view.hand, *view.legal.show} <= _hand(deal, seat):
        yield "cards that are not its own"
    if view.HasField("legal") and not (seat and view.position.prompt.seat == seat):
        yield "another seat's choices"
    if not set(view.position.face_up) <= set(deal.face_up):
        yield "a hidden card as if face up"
    if view.position.HasField("ending"):
        yield "the envelope"


def _may_receive(event: Event, before: Event, seat: str, deal: Deal) -> bool:
    """Whether the seat may see the event. For a `seen` event, the one `before` says who may."""
    match event.WhichOneof("kind"):
        case "dealt":
            return set(event.dealt.face_up) <= set(deal.face_up)
        case "hand":
            return set(event.hand.cards) <= _hand(deal, seat)
        case "seen" if not seat:
            return False
        case "seen" if before.HasField("showed"):
            showed = before.showed
            return seat in (showed.seat, showed.to) and event.seen.card in _hand(deal, showed.seat)
        case "seen" if before.HasField("peeked"):
            holder = before.peeked.showing.seat
            return seat == before.peeked.seat and event.seen.card in _hand(deal, holder)
        case "seen" if before.HasField("looked"):
            position = before.looked.position
            there = deal.face_down[position - 1 : position]
            return seat == before.looked.seat and event.seen.card in there
        case kind:
            return kind in _PUBLIC_EVENTS
