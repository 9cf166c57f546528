"""A token is "ID.SECRET". Each device has its own, and only a hash of the secret is stored."""

import re
import secrets
from hashlib import sha256
from typing import NamedTuple

from clueless.v1.stored_club_pb2 import DeviceRecord, PlayerRecord
from clueless_server.store.players.records import ID
from clueless_server.timing import now_ms

MAX_DEVICES = 20

_TOKEN = re.compile(rf"({ID.pattern})\.([\w-]{{43}})", re.ASCII)


class Credential(NamedTuple):
    player_id: str
    # This is the hash of the token's secret.
    device: str


def hashed(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def read_token(token: str) -> Credential | None:
    parts = _TOKEN.fullmatch(token)
    return Credential(parts[1], hashed(parts[2])) if parts else None


def new_token(player_id: str, label: str) -> tuple[str, DeviceRecord]:
    secret = secrets.token_urlsafe(32)
    device = DeviceRecord(secret=hashed(secret), label=label, since_ms=now_ms())
    return f"{player_id}.{secret}", device


def add_device(record: PlayerRecord, device: DeviceRecord) -> None:
    record.devices.append(device)
    del record.devices[:-MAX_DEVICES]


def has_device(record: PlayerRecord, device: str) -> bool:
    return any(each.secret == device for each in record.devices)


def keep_devices(record: PlayerRecord, kept: set[str]) -> None:
    for at in reversed(range(len(record.devices))):
        if record.devices[at].secret not in kept:
            del record.devices[at]
