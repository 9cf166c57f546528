"""A bot of your own: it plays as `medium` does, but accuses as soon as the odds are good."""

import asyncio
import sys

from clueless.detective import ENVELOPE, Notepad, make_bot
from clueless.v1.action_pb2 import Action
from clueless.v1.edition_pb2 import Trio
from clueless.v1.table_pb2 import BOT_LEVEL_MEDIUM
from clueless_client import Client, play_bot


class Hasty:
    def __init__(self, book, seat):
        self.kinds = {"suspect": book.suspects, "weapon": book.weapons, "room": book.rooms}
        self.notepad = Notepad(book, seat)
        self.medium = make_bot(BOT_LEVEL_MEDIUM, book, seat)

    def observe(self, event):
        self.notepad.observe(event)
        self.medium.observe(event)

    def choose(self, view, rng):
        if view.legal.accuse:
            sheet = self.notepad.sheet()
            odds = {card: sheet.probability(card, ENVELOPE) for card in self.notepad.book.cards}
            guess = {kind: max(cards, key=odds.get) for kind, cards in self.kinds.items()}
            if all(odds[card] > 0.7 for card in guess.values()):
                return Action(accuse=Trio(**guess))
        return self.medium.choose(view, rng)


async def main(server, code):
    async with Client(server) as client:
        await client.sign_in("Hasty")
        await client.join_game(code)
        view = await play_bot(client, code, Hasty)
        print("Winner:", view.position.ending.winner or "nobody")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
