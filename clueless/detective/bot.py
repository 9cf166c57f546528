"""Defines what a bot must do, and makes the three bots that come with the game."""

import random
from typing import Protocol

from clueless.detective.easy import EasyBot
from clueless.rules import Rulebook
from clueless.v1.action_pb2 import Action
from clueless.v1.event_pb2 import Event
from clueless.v1.table_pb2 import BOT_LEVEL_EXPERT, BOT_LEVEL_MEDIUM, BotLevel
from clueless.v1.view_pb2 import View


class Bot(Protocol):
    """A bot plays one seat of one game. Its class is called as `BotClass(book, seat)`."""

    def observe(self, event: Event) -> None:
        """Takes each event that the seat may see, in order, from the first."""

    def choose(self, view: View, rng: random.Random) -> Action:
        """Picks one of `view.legal`.

        It must change nothing that a later choice depends on, so that a bot rebuilt from the
        same events chooses the same.
        """


def make_bot(level: BotLevel.ValueType, book: Rulebook, seat: str) -> Bot:
    """Makes a built-in bot, which is easy by default. Only medium and expert load numpy."""
    if level == BOT_LEVEL_MEDIUM:
        from clueless.detective.medium import MediumBot

        return MediumBot(book, seat)
    if level == BOT_LEVEL_EXPERT:
        from clueless.detective.expert import ExpertBot

        return ExpertBot(book, seat)
    return EasyBot(book, seat)
