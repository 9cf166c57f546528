import pytest

from clueless.refusal import Refused
from clueless.table.commands import FORMAT
from clueless.v1 import refusal_pb2 as why
from clueless.v1.service_pb2 import LISTING_RUNNING
from clueless.v1.stored_pb2 import GameRecord
from clueless_server.store import keys
from support.live_games import live_game
from support.waiting import until


def garbled(stored):
    return b"\xff" + stored[:40]


def from_the_future(stored):
    record = GameRecord.FromString(stored)
    record.format = FORMAT + 1
    return record.SerializeToString()


def without_tokens(stored):
    """It can be read, but the engine cannot play it."""
    record = GameRecord.FromString(stored)
    record.state.position.tokens.clear()
    return record.SerializeToString()


def replace_record(rig, code, record):
    """Raising the epoch makes the game's actor read it again."""
    rig.redis.hset(keys.GAME + code, "record", record)
    rig.redis.hincrby(keys.GAME + code, "epoch")


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (garbled, why.REASON_GAME_DAMAGED),
        (from_the_future, why.REASON_NEWER_FORMAT),
        (without_tokens, why.REASON_SERVER_FAULT),
    ],
)
async def test_a_broken_game_reports_it_and_is_kept_while_others_play_on(rig, spoil, reason):
    async with (
        live_game(rig.address, rig.address) as broken,
        live_game(rig.address, rig.address) as other,
    ):
        sound = rig.redis.hget(keys.GAME + broken.code, "record")
        replace_record(rig, broken.code, spoil(sound))
        spoilt = rig.redis.hget(keys.GAME + broken.code, "record")
        follower, prompt, action = broken.choose()

        with pytest.raises(Refused) as refused:
            await follower.client.act(broken.code, prompt, action)
        assert refused.value.reason == reason
        assert f"game={broken.code}" in rig.server.stderr
        await other.step()
        listed = (await other.host.list_games(LISTING_RUNNING)).games
        assert other.code in [game.table.code for game in listed]
        assert rig.redis.hget(keys.GAME + broken.code, "record") == spoilt

        replace_record(rig, broken.code, sound)

        async def plays_again():
            try:
                return await follower.client.act(broken.code, prompt, action)
            except Refused:
                return None

        await broken.reach(await until(plays_again))
