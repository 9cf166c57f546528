"""Plays whole games on the engine, for the detective's tests."""

import random
from functools import partial

from clueless.detective import ENVELOPE, FACE_DOWN, FACE_UP, Notepad, make_bot
from clueless.detective.arena import match_games, play
from clueless.rules import Rulebook, view_of, visible
from clueless.rules.rulebook import cards_of
from clueless.v1.edition_pb2 import CARD_KIND_WEAPON, Edition
from clueless.v1.table_pb2 import BOT_LEVEL_EASY, BOT_LEVEL_EXPERT, BOT_LEVEL_MEDIUM
from clueless.v1.view_pb2 import Replay, Update
from support.games import Game, rulebook

EASY = partial(make_bot, BOT_LEVEL_EASY)
MEDIUM = partial(make_bot, BOT_LEVEL_MEDIUM)
EXPERT = partial(make_bot, BOT_LEVEL_EXPERT)


def games(book, makers, count, *, seed=0, deck=True):
    """Yields the steps of each game."""
    for match_game in match_games(book, len(makers), count, seed):
        yield list(play(book, match_game, makers, deck=deck))


def events_of(steps, seat=None):
    events = [event for step in steps for event in step.events]
    return events if seat is None else visible(events, seat)


def replay_of(book, steps):
    state = steps[-1].state
    updates = [Update(events=step.events) for step in steps]
    return Replay(edition=book.edition, position=state.position, deal=state.deal, updates=updates)


def large_book():
    """Returns Clue-Less with six more weapons, which at six seats is too much to count at first."""
    edition = Edition()
    edition.CopyFrom(rulebook("clue-less").edition)
    for name in ("Anvil", "Brick", "Cleaver", "Dart", "Epee", "Flail"):
        edition.cards.add(id=name.lower(), name=name, short_name=name, kind=CARD_KIND_WEAPON)
    return Rulebook(edition)


def listening(listener, events):
    """Returns a bot or a notepad once it has observed the events."""
    for event in events:
        listener.observe(event)
    return listener


def holders_in(deal):
    """Maps each card to its true holder."""
    piles = {hand.seat: hand.cards for hand in deal.hands}
    piles |= {FACE_UP: deal.face_up, FACE_DOWN: deal.face_down, ENVELOPE: cards_of(deal.envelope)}
    return {card: holder for holder, cards in piles.items() for card in cards}


class Scene(Game):
    """This game keeps all its events, as if the cards that the test laid out had been dealt."""

    def __init__(self, edition, seats, envelope, **piles):
        super().__init__(edition, seats)
        self.lay(envelope, **piles)
        self.history = self.events
        for event in self.history:
            if event.HasField("hand"):
                event.hand.cards[:] = self.hand(event.hand.seat)
            if event.HasField("dealt"):
                event.dealt.face_up[:] = self.position.face_up

    def run(self, command, *arguments):
        super().run(command, *arguments)
        self.history += self.events
        return self

    def ask(self, seat, cards, shown=None):
        """The seat walks in and suggests, on this turn if it has not moved and else on its next."""
        if self.position.turn.seat != seat or self.position.turn.moved:
            self.skip_to(seat)
        self.enter(cards.split()[2]).do("suggest", cards)
        return self.do("show", shown) if shown else self

    def notepad(self, seat):
        return listening(Notepad(self.book, seat), visible(self.history, seat))

    def choice(self, make, seed=0):
        """Returns what a bot would do in the prompted seat."""
        seat = self.position.prompt.seat
        bot = listening(make(self.book, seat), visible(self.history, seat))
        return bot.choose(view_of(self.state, seat), random.Random(seed))
