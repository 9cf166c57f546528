"""Chooses legal actions that resemble real play and take almost no CPU."""

import random

from clueless.rules import Rulebook, every_action
from clueless.v1.action_pb2 import Action, LegalActions
from clueless.v1.edition_pb2 import Trio

_END_TURN = Action(end_turn=Action.Plain())


def choose(book: Rulebook, legal: LegalActions, rng: random.Random, *, accuse: bool) -> Action:
    """Moves, suggests, shows and ends the turn; or, if told to, accuses as soon as it may."""
    if legal.show:
        return Action(show=legal.show[0])
    if accuse and legal.accuse:
        return Action(accuse=_guess(book, rng.choice(book.rooms), rng))
    if moves := legal.move:
        return Action(move=rng.choice(moves))
    if legal.suggest:
        return Action(suggest=_guess(book, legal.suggest[0], rng))
    return _END_TURN if legal.end_turn else next(every_action(book, legal))


def _guess(book: Rulebook, room: str, rng: random.Random) -> Trio:
    return Trio(suspect=rng.choice(book.suspects), weapon=rng.choice(book.weapons), room=room)
