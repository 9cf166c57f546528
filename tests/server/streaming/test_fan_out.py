import asyncio

from clueless.table.visibility import Viewers, basis_of, update_parts
from clueless.v1.service_pb2 import WatchResponse
from clueless_server.streaming.fan_out import CROWD, FanOut
from clueless_server.streaming.watcher import Watcher
from support.tables import Hosted
from support.waiting import until


class Audience:
    def __init__(self, background, spectators):
        self.game = Hosted.playing("ann bob")
        self.watchers = set()
        self.fan_out = FanOut(self.watchers, background)
        self.players = [self.add(name) for name in ("ann", "bob")]
        self.spectators = [self.add(f"fan {number}") for number in range(spectators)]

    def add(self, player_id):
        watcher = Watcher(player_id, self.game.record.seq)
        watcher.live = True
        self.watchers.add(watcher)
        return watcher

    def chat(self):
        self.game.do("ann", "send_chat", {"text": "hello"})
        record = self.game.record
        self.fan_out.send(update_parts(record, self.game.log[-1]), Viewers(basis_of(record)))
        return record.seq


def told(watcher):
    return [WatchResponse.FromString(each).news.update.seq for each in watcher.queue]


async def test_a_few_spectators_are_told_with_the_players(background):
    audience = Audience(background, CROWD - 2)
    seq = audience.chat()
    assert all(told(watcher) == [seq] for watcher in audience.watchers)


async def test_players_are_told_before_a_crowd_which_then_gets_everything_in_order(background):
    audience = Audience(background, 10 * CROWD)
    seqs = [audience.chat(), audience.chat()]
    assert [told(player) for player in audience.players] == [seqs, seqs]
    assert not any(map(told, audience.spectators))

    # The third update arrives when only part of the crowd has the first two.
    while not any(map(told, audience.spectators)):
        await asyncio.sleep(0)
    assert not all(map(told, audience.spectators))
    seqs.append(audience.chat())
    await until(lambda: not audience.fan_out.unsent)
    assert all(told(watcher) == seqs for watcher in audience.watchers)


async def test_a_spectator_who_arrives_meanwhile_is_told_only_what_is_new(background):
    audience = Audience(background, CROWD)
    audience.chat()
    late = audience.add("latecomer")
    seq = audience.chat()
    await until(lambda: not audience.fan_out.unsent)
    assert told(late) == [seq]
