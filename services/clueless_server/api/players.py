"""Describes a player, and a player's devices, to themselves."""

from clueless.table.text import read_line
from clueless.v1.service_pb2 import Player
from clueless_server.api.auth import Caller
from clueless_server.store.connection import Store
from clueless_server.store.players.cache import Identity
from clueless_server.store.players.history import read_totals

MAX_DEVICE_LABEL = 60


async def describe_player(store: Store, player: Identity | Caller) -> Player:
    totals = await read_totals(store, player.id)
    return Player(
        id=player.id, name=player.name, account=player.account, games=totals.games, wins=totals.wins
    )


def read_device_label(text: str) -> str:
    return read_line(text, "A device's name", MAX_DEVICE_LABEL) if text else ""


def device_id(hashed_secret: str) -> str:
    return hashed_secret[:8]
