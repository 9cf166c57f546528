"""Redraw everything that a viewer cannot know, and nothing that it receives may change.

What a viewer may know is worked out here from the rules, not from the audiences of events, or a
leak would pass for knowledge. The seal is the one exemption.
"""

import random
from collections import Counter
from itertools import pairwise
from unittest.mock import patch

import pytest

from clueless import rules
from clueless.refusal import Refused
from clueless.rules import dealing, suggestions, visibility
from clueless.rules.rulebook import cards_of
from clueless.v1.event_pb2 import Event
from clueless.v1.position_pb2 import PHASE_ANSWER, Deal, Hand
from support.games import (
    Command,
    action,
    every_setting,
    kinds,
    of_kind,
    random_game,
    rulebook,
    trio,
)


class Leak(AssertionError):
    pass


def layout(deal):
    """Each card's place: a seat, a face-down position, "face-up" or "envelope"."""
    places = {card: hand.seat for hand in deal.hands for card in hand.cards}
    places |= {card: position for position, card in enumerate(deal.face_down, 1)}
    places |= dict.fromkeys(deal.face_up, "face-up")
    return places | dict.fromkeys(cards_of(deal.envelope), "envelope")


def knowledge(events, deal, viewer):
    """The cards whose places the viewer knows, and claims (cards, places, how many are there)."""
    known = {card for card, place in layout(deal).items() if place in (viewer, "face-up")}
    known |= {seen.card for seen in of_kind(events, "seen") if seen.seat == viewer}
    claims = []
    for event in events:
        match event.WhichOneof("kind"):
            case "suggested":
                asked = cards_of(event.suggested.cards)
            case "passed":
                claims.append((asked, {event.passed}, {0}))
            case "accused_wrongly":
                claims.append((cards_of(event.accused_wrongly.cards), {"envelope"}, {0, 1, 2}))
            case "named" if event.named.holder:
                known.add(event.named.card)
            case "named":
                claims.append(([event.named.card], {hand.seat for hand in deal.hands}, {0}))
            case "showed" if event.showed.HasField("answers"):
                claims.append((asked, {event.showed.seat}, {1, 2, 3}))
    return known, claims


def redraw(game, viewer, rng):
    """Another deal that agrees with all that the viewer may know."""
    book, deal, last = game.book, game.steps[0].state.deal, game.steps[-1].state.position
    known, claims = knowledge(game.events, deal, viewer)
    if last.prompt.phase == PHASE_ANSWER:
        claims.append((cards_of(last.turn.suggestion), {last.prompt.seat}, {1, 2, 3}))
    places = layout(deal)
    hidden = [card for card in book.cards if card not in known]
    for _ in range(150):
        one, other = rng.sample(hidden, 2)
        swapped = places | {one: places[other], other: places[one]}
        same_kind = book.cards[one].kind == book.cards[other].kind
        if (same_kind or "envelope" not in (places[one], places[other])) and all(
            sum(swapped[card] in where for card in cards) in counts
            for cards, where, counts in claims
        ):
            places = swapped

    def at(place):
        return [card for card in book.cards if places[card] == place]

    return Deal(
        envelope=trio(" ".join(at("envelope"))),
        hands=[Hand(seat=hand.seat, cards=at(hand.seat)) for hand in deal.hands],
        face_up=deal.face_up,
        face_down=[at(position + 1)[0] for position in range(len(deal.face_down))],
        salt=rng.randbytes(32),
    )


def replay(game, deal, viewer, rng):
    """The same game on another deal, with the hidden choices and the deck's order made anew."""
    book = game.book
    with patch.object(dealing, "deal_cards", return_value=deal):
        step = rules.deal(book, game.seats, game.seed, deck=game.deck)
    witnessed = {s.card for s in of_kind(game.events, "seen") if viewer in (s.seat, s.holder)}
    for command, was, became in zip(game.commands, game.steps, game.steps[1:], strict=False):
        state = step.state
        pile = rng.sample(list(state.deck), len(state.deck))
        state.deck[:] = pile
        yield step

        if "drew" in kinds(became.events) and pile:
            state.deck[:] = sorted(pile, key=lambda card: card == was.state.deck[-1])
        shown = [seen.card for seen in of_kind(became.events, "seen")]
        if command.function is rules.act and state.legal.show and shown[0] not in witnessed:
            card = rng.choice(state.legal.show)
            command = Command(rules.act, (command.arguments[0], action("show", card)))
        step = command(book, state)
        if "showed" in kinds(became.events) and shown[0] in witnessed:
            # Which card the server picks is luck. Find the luck that picks the one that was seen.
            for _ in range(200):
                if of_kind(step.events, "seen")[0].card == shown[0]:
                    break
                state.seed = rng.randbytes(32)
                step = command(book, state)
            step.state.seed = game.seed
    yield step


def received(book, step, viewer, probes):
    """All that the engine gives out for a viewer: events, its view, and answers to actions."""
    events = [
        Event.FromString(e.SerializeToString()) for e in visibility.visible(step.events, viewer)
    ]
    for dealt in of_kind(events, "dealt"):
        dealt.ClearField("seal")
    answers = []
    for probe in probes:
        try:
            rules.act(book, step.state, viewer, probe)
            answers.append("accepted")
        except Refused as refused:
            answers.append(refused.args)
    return events, visibility.view_of(step.state, viewer), answers


def check_secrecy(game):
    """Raise Leak, or count which hidden things the redraws really changed."""
    if game.steps[-1].state.position.HasField("ending"):
        game = game._replace(commands=game.commands[:-1], steps=game.steps[:-1])
    book, deal, rng = game.book, game.steps[0].state.deal, random.Random(game.seed)
    changed = Counter()
    for viewer in ("", *game.seats):
        other = redraw(game, viewer, rng)
        changed.update(
            f for f in ("envelope", "hands", "face_down") if getattr(other, f) != getattr(deal, f)
        )
        for real, redrawn in zip(game.steps, replay(game, other, viewer, rng), strict=True):
            probes = [action("show", rng.choice(list(book.cards))), action("use_power")]
            if received(book, real, viewer, probes) != received(book, redrawn, viewer, probes):
                raise Leak(f"{viewer or 'a spectator'} can tell at step {real.state.steps}")
    return changed


@pytest.mark.parametrize(("edition", "seats", "deck"), every_setting())
def test_nothing_that_a_seat_or_spectator_gets_depends_on_hidden_cards(edition, seats, deck):
    changed = Counter()
    for seed, limit in enumerate([15, 40, 90]):
        game = random_game(rulebook(edition), seats, seed, deck=deck, limit=limit)
        changed += check_secrecy(game)
    assert changed["envelope"]
    assert changed["hands"]
    assert changed["face_down"] or not game.steps[0].state.deal.face_down


def test_nothing_leaks_among_ten_seats():
    assert check_secrecy(random_game(rulebook("crowd"), 10, 0, limit=60))["hands"]


def with_raj_and_bernadette(seats):
    characters = ["raj", "bernadette", "amy", "howard"][:seats]
    return [random_game(rulebook("big-bang"), characters, seed, limit=70) for seed in range(6)]


@pytest.mark.parametrize(("seats", "rajs_event"), [(2, "looked"), (3, "peeked"), (4, "peeked")])
def test_rajs_and_bernadettes_powers_tell_nobody_else(seats, rajs_event):
    games = with_raj_and_bernadette(seats)
    events = [event for game in games for event in game.events]
    assert {"raj", "bernadette"} <= set(of_kind(events, "power_used"))
    assert rajs_event in kinds(events)
    for game in games:
        assert check_secrecy(game)["hands"]


def overheard(when):
    """A fault that makes public the `seen` event after one kind of event."""
    visible = visibility.visible

    def faulty(events, seat):
        return visible(events, seat) + [e for last, e in pairwise(events) if last.HasField(when)]

    return patch.object(visibility, "visible", faulty)


def hasty():
    """A fault that answers at once for a seat with only one match."""

    def faulty(play, seat, phase):
        play.prompt(seat.character, phase)
        if seat.resigned or len(suggestions.owed_cards(play)) == 1:
            suggestions.show_for_seat(play)

    return patch.object(suggestions, "demand_card", faulty)


def viewing(secret):
    """A fault that puts something of the state into every view."""
    view_of = visibility.view_of

    def faulty(state, seat):
        view = view_of(state, seat)
        view.hand.extend(map(str, secret(state)))
        return view

    return patch.object(visibility, "view_of", faulty)


@pytest.mark.parametrize(
    ("fault", "seats"),
    [
        pytest.param(overheard("showed"), 3, id="shown card"),
        pytest.param(overheard("peeked"), 4, id="peek"),
        pytest.param(overheard("looked"), 2, id="look"),
        pytest.param(hasty(), 3, id="hasty answer"),
        pytest.param(viewing(lambda state: state.legal.show), 3, id="another's choices"),
        pytest.param(viewing(lambda state: state.deck[-1:]), 3, id="top of the deck"),
        pytest.param(viewing(lambda state: state.deal.face_down[:1]), 2, id="face-down card"),
        pytest.param(viewing(lambda state: [state.deal.envelope.room]), 3, id="envelope"),
    ],
)
def test_the_redraw_catches_a_leak(fault, seats):
    with fault, pytest.raises(Leak):
        for game in with_raj_and_bernadette(seats):
            check_secrecy(game)
