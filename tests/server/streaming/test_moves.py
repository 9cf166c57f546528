"""Most moves are published without the record, and streams must be none the worse for it."""

import asyncio

import pytest
from redis.exceptions import RedisError

from clueless.table.visibility import view_for
from clueless.v1.service_pb2 import WatchResponse
from clueless_server.store.games import publications
from clueless_server.store.scripts import pack
from clueless_server.streaming import feeds
from support.local_gateway import idle_action, watching
from support.waiting import until


class Game:
    """A game of two. While `dropping` is set, its gateway loses what is published."""

    def __init__(self, gateway, code, guests):
        self.gateway, self.code, self.guests = gateway, code, guests
        self.published, self.dropping = [], False
        self._deliver = gateway.feeds._on_message
        gateway.feeds._subscriptions._on_message = self._hear

    def _hear(self, code, message):
        self.published.append(message)
        if not self.dropping:
            self._deliver(code, message)

    @property
    def feed(self):
        return self.gateway.feeds._feeds[self.code]

    async def record(self):
        return await self.gateway.record(self.code)

    async def call(self, method, guest, **fields):
        """Returns once the gateway has heard of the change, or has lost it."""
        heard = len(self.published)
        answer = await self.gateway.call(method, guest, code=self.code, **fields)
        await until(lambda: self.published[heard:])
        return answer.seq

    async def move(self):
        record = await self.record()
        prompt = record.state.position.prompt
        [mover] = (m.player_id for m in record.table.members if m.character == prompt.seat)
        [guest] = (guest for guest in self.guests if guest.id == mover)
        return await self.call(
            "Act", guest, prompt=prompt.id, action=idle_action(record.state.legal)
        )

    async def follow(self, player_id):
        """Returns the list of a new stream's news, once it has caught up."""
        sent = []

        async def write(response):
            sent.append(WatchResponse.FromString(response).news)

        async def stream():
            async with watching(self.gateway.feeds, self.code, player_id, 0) as (feed, own):
                await feed.stream(own, write)

        self.gateway.background.start(stream())
        await until(lambda: any(news.HasField("caught_up") for news in sent))
        return sent

    async def assert_up_to_date(self, sent, player_id):
        record = await self.record()
        await until(lambda: updates_in(sent)[-1].seq == record.seq)
        updates = updates_in(sent)
        assert [update.seq for update in updates] == list(range(1, record.seq + 1))
        assert updates[-1].view == view_for(record, player_id, updates[-1].view.now_ms)


def updates_in(sent):
    return [news.update for news in sent if news.HasField("update")]


@pytest.fixture
async def game(gateway, monkeypatch):
    """The streams begin with Ann's, as `game.sent`, and only a publication can move them on."""

    async def read_no_versions(store, codes):
        return {}

    monkeypatch.setattr(feeds, "read_versions", read_no_versions)
    guests = [await gateway.sign_in(name) for name in ("Ann", "Bob")]
    game = Game(gateway, await gateway.new_game(*guests), guests)
    game.sent = await game.follow(guests[0].id)
    await until(lambda: game.published and not game.feed.refreshing)
    await until(lambda: game.feed.last_record().attendance)
    await game.move()
    return game


async def test_a_move_is_published_without_the_record_and_each_viewer_gets_their_own_view(game):
    fan = await game.follow("spectator")
    for _ in range(4):
        await game.move()
        kind, *fields = game.published[-1]
        assert kind == publications.MOVE
        assert (await game.record()).seed not in pack(fields)
        await game.assert_up_to_date(game.sent, game.guests[0].id)
        await game.assert_up_to_date(fan, "spectator")


async def test_a_stream_that_opens_after_some_moves_starts_from_the_last(game):
    await game.move()
    record = await game.record()
    assert game.feed.last_record().seq < record.seq
    for player_id in (game.guests[0].id, "spectator"):
        sent = await game.follow(player_id)
        [view] = (news.caught_up for news in sent if news.HasField("caught_up"))
        assert view == view_for(record, player_id, view.now_ms)
        assert view.now_ms >= record.active_ms
        await game.assert_up_to_date(sent, player_id)


async def test_a_move_after_a_lost_change_to_the_table_is_not_sent_with_the_old_table(game):
    ann = game.guests[0]
    game.dropping = True
    await game.call("SetAutoAnswer", ann, enabled=True)
    game.dropping = False
    await game.move()
    assert game.published[-1][0] == publications.MOVE
    await game.assert_up_to_date(game.sent, ann.id)
    assert updates_in(game.sent)[-1].view.table.members[0].auto_answer


async def test_a_move_that_comes_while_the_record_is_being_read_is_not_missed(game, monkeypatch):
    read, may_return = asyncio.Event(), asyncio.Event()

    async def read_slowly(store, code, read_record=feeds.read_record):
        record = await read_record(store, code)
        read.set()
        await may_return.wait()
        return record

    monkeypatch.setattr(feeds, "read_record", read_slowly)
    game.dropping = True
    await game.move()
    game.dropping = False
    await game.move()
    await read.wait()
    await game.move()
    may_return.set()
    await game.assert_up_to_date(game.sent, game.guests[0].id)


@pytest.mark.parametrize("failed_reads", [0, 1])
async def test_no_move_is_sent_with_the_table_from_before_a_restore(
    game, monkeypatch, failed_reads
):
    """The feed holds another history of the same length, in which the hands are swapped."""
    ann, other_history = game.guests[0], await game.record()
    first, second = other_history.state.deal.hands
    first.seat, second.seat = second.seat, first.seat
    game.feed.skip_to(other_history)
    failures, may_read = [RedisError()] * failed_reads, asyncio.Event()

    async def read_late(store, code, read_record=feeds.read_record):
        if failures:
            raise failures.pop()
        await may_read.wait()
        return await read_record(store, code)

    monkeypatch.setattr(feeds, "read_record", read_late)
    game.gateway.feeds._on_message(game.code, [b"subscribed"])
    await until(lambda: not failures)
    await game.move()
    await game.move()
    may_read.set()
    await game.assert_up_to_date(game.sent, ann.id)
    hand = updates_in(game.sent)[-1].view.hand
    assert all(update.view.hand in ([], hand) for update in updates_in(game.sent))


async def test_a_restored_record_of_the_same_number_replaces_the_table(game):
    restored = await game.record()
    restored.table.members[0].name = "Anne"
    game.feed.skip_to(restored)
    seq = await game.move()
    await until(lambda: updates_in(game.sent)[-1].seq == seq)
    assert updates_in(game.sent)[-1].view.table.members[0].name == "Anne"
