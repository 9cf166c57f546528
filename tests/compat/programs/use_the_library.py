"""Plays on the server that the argument names, using only what the first release made public."""

import asyncio
import functools
import sys

from clueless.detective import check_seal, make_bot, review
from clueless.v1.refusal_pb2 import REASON_NOT_HOST
from clueless.v1.service_pb2 import LISTING_MINE_FINISHED
from clueless.v1.table_pb2 import BOT_LEVEL_MEDIUM, STAGE_FINISHED, Settings
from clueless_client import Client, Refused, play_bot


async def set_up(ann, bob, edition):
    code = await ann.create_game(Settings(bot_pause_ms=0))
    await ann.change_settings(code, Settings(edition=edition.id, bot_pause_ms=0))
    await bob.join_game(code)
    await ann.add_bot(code, BOT_LEVEL_MEDIUM)
    try:
        await bob.start_game(code)
    except Refused as refused:
        assert refused.reason == REASON_NOT_HOST, refused
    else:
        raise AssertionError("a guest who is not the host started the game")
    await ann.start_game(code)
    await ann.pause_game(code)
    assert (await bob.get_view(code)).view.table.paused
    await ann.pause_game(code, False)
    await bob.send_chat(code, "Good luck")
    assert (await ann.write_notes(code, notes="Not Plum")).notes == "Not Plum"
    return code


async def play(ann, bob, edition):
    code = await set_up(ann, bob, edition)
    medium = functools.partial(make_bot, BOT_LEVEL_MEDIUM)
    views = await asyncio.gather(play_bot(ann, code, medium), play_bot(bob, code, medium))
    assert [view.table.stage for view in views] == [STAGE_FINISHED] * 2
    replay = await ann.get_replay(code)
    assert not check_seal([event for update in replay.updates for event in update.events])
    assert len(review(replay).seats) == 3
    listed = await bob.list_games(LISTING_MINE_FINISHED)
    assert code in [game.table.code for game in listed.games]
    following = await ann.rematch(code)
    await ann.end_game(following)
    print(edition.id, "won by", views[0].position.ending.winner)


async def main(address):
    async with Client(address) as ann:
        bob = ann.guest()
        await ann.sign_in("Ann")
        await bob.sign_in("Bob")
        for edition in await ann.list_editions():
            await play(ann, bob, edition)
        await bob.leave_game(await bob.quick_match())


asyncio.run(main(sys.argv[1]))
