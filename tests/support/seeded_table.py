"""A seeded game on the real table and engine, with no server: the same on every run."""

import asyncio
import random
from functools import partial

from clueless.detective import make_bot
from clueless.rules import every_action
from clueless.table import commands, visibility
from clueless.v1 import service_pb2 as api
from clueless.v1.stored_pb2 import Command, GameRecord, Opening
from clueless.v1.table_pb2 import BOT_LEVEL_EASY, Settings
from clueless.v1.view_pb2 import News
from clueless_client.connection.profile import Profile
from clueless_client.connection.session import Session
from clueless_client.tui import navigation
from support.games import rulebook
from support.streams import news_for

CODE = "KXM7PD"


def first_table(edition, condition, *, at_random=False, **options):
    """Tries seeds until Ann's view meets a condition, and returns that game, stopped there."""
    for seed in range(1, 100):
        table = SeededTable(rulebook(edition), seed=seed, **options).deal()
        if table.play_until(condition, at_random=at_random):
            return table
    raise AssertionError("no game came to that")


class SeededTable:
    """A table that Ann hosts. It stands in for both a Client and its GameStream."""

    address = "192.168.1.20:50051"

    def __init__(
        self, book, others=("Bob",), bots=2, *, seed=1, character="", quick=False, **settings
    ):
        self.book = book
        self.record = GameRecord()
        self.log = []
        self.viewer = "ann"
        # Each view passes through this before it is sent, so that a test can change it.
        self.edit_view = lambda view: None
        self._news = asyncio.Queue()
        self._bots = {}
        self._rng = random.Random(seed)
        chosen = Settings(**{"edition": book.edition.id, "clock_seconds": 0, **settings})
        opening = Opening(code=CODE, seed=bytes([seed]) * 32, settings=chosen, character=character)
        opening.quick_wait_ms = 60_000 if quick else 0
        self.command("ann", name="Ann", edition_digest="digest", open=opening)
        for number, name in enumerate(others):
            self.command(f"guest{number}", name=name, join_game={})
        for _ in range(bots):
            self.command("ann", add_bot={"level": BOT_LEVEL_EASY})
        present = [member.player_id for member in self.record.table.members if not member.bot]
        self.command("", attend={"gateway": "one", "player_ids": present})

    def command(self, player_id, **fields):
        fields |= {"player_id": player_id, "request_id": str(len(self.log))}
        _, self.record, entry = commands.apply(self.book, self.record, Command(**fields), 0)
        self.log.append(entry)
        for seat, bot in self._bots.items():
            for event in visibility.visible(entry.events, seat):
                bot.observe(event)
        self._news.put_nowait(self._news_for(entry))
        return entry.seq

    def deal(self):
        self.command("ann", start_game={})
        for seat in self.position.seats:
            bot = self._bots[seat.character] = make_bot(BOT_LEVEL_EASY, self.book, seat.character)
            for event in visibility.visible(self.log[-1].events, seat.character):
                bot.observe(event)
        return self

    @property
    def position(self):
        return self.record.state.position

    @property
    def view(self):
        view = visibility.view_for(self.record, self.viewer, 0)
        self.edit_view(view)
        return view

    def play_until(self, condition, *, at_random=False):
        """Lets bots play every seat until the condition holds.

        Returns False if the game ends first.
        """
        while not condition(self.view):
            if self.position.HasField("ending"):
                return False
            self.play_once(at_random=at_random)
        return True

    def play_once(self, *, at_random=False):
        prompt = self.position.prompt
        member = next(m for m in self.record.table.members if m.character == prompt.seat)
        view = visibility.view_for(self.record, member.player_id, 0)
        if at_random:
            view.legal.accuse = False
            action = self._rng.choice(list(every_action(self.book, view.legal)))
        else:
            action = self._bots[prompt.seat].choose(view, self._rng)
        self.command(member.player_id, act={"prompt": prompt.id, "action": action})

    def session(self):
        return Session(self, api.Player(id=self.viewer, name="Ann"), Profile(), self.address)

    def navigator(self):
        return partial(navigation.show_table, session=self.session(), code=CODE)

    def replay(self):
        return visibility.replay_for(self.record, self.book.edition, self.log, self.viewer)

    def _news_for(self, entry):
        news = news_for(self.record, entry, self.viewer)
        if news.update.HasField("view"):
            self.edit_view(news.update.view)
        return news

    def follow(self, code, on_connection):
        self._news = asyncio.Queue()
        for news in (*map(self._news_for, self.log), News(caught_up=self.view)):
            self._news.put_nowait(news)
        return self

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        pass

    def __aiter__(self):
        return self

    async def __anext__(self):
        return await self._news.get()

    async def act(self, prompt, action, *, patience=None):
        return self.command(self.viewer, act={"prompt": prompt, "action": action})

    async def leave_game(self, code):
        return self.command(self.viewer, leave_game={})

    async def get_server_info(self):
        return api.GetServerInfoResponse(grpc_port=50051, web_port=7350)

    async def get_edition(self, code):
        return api.GetEditionResponse(edition=self.book.edition, digest="digest")

    async def get_view(self, code):
        return api.GetViewResponse(view=self.view)

    async def get_replay(self, code):
        return self.replay()
