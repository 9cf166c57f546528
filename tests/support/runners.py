"""Sends commands straight to a GameRunner, as a gateway would."""

from clueless.v1 import service_pb2 as api
from clueless.v1.stored_pb2 import Command, Opening
from clueless.v1.table_pb2 import Settings
from clueless_server.store.games import ownership, reservations
from clueless_server.store.games.editions import EditionStore
from clueless_server.store.games.records import read_log, read_record
from support.games import rulebook


async def send(runner, code, *commands):
    report = await runner.submit([(code, command.SerializeToString()) for command in commands])
    return report.replies


def by(player, request_id="", **kind):
    return Command(player_id=player, name=player, request_id=request_id, **kind)


def chat(text, request_id=""):
    return by("ann", request_id, send_chat=api.SendChatRequest(text=text))


START = by("ann", start_game=api.StartGameRequest())
BOB_JOINS = by("bob", join_game=api.JoinGameRequest())


async def open_game(store, runner, actor_id, *more, **settings):
    code = await reservations.reserve(store, f"test:{await store.redis.incr('games')}")
    await ownership.claim(store, code, actor_id)
    opening = by("ann", open=Opening(code=code, seed=b"seed", settings=Settings(**settings)))
    opening.edition_digest = await EditionStore(store).put(rulebook("clue-less").edition)
    assert not any(outcome.reason for outcome in await send(runner, code, opening, *more))
    return code


async def events_of(store, code):
    log = await read_log(store, code, 0, (await read_record(store, code)).seq)
    return [event for entry in log for event in entry.events]


async def owns_only(store, actor_id, codes):
    return await ownership.owned_by(store, actor_id) == codes
