"""Assembles the Lua scripts, and encodes their arguments."""

import re
from importlib.resources import files

import msgpack

from clueless_server.store import keys

LEASE_MS = 6000
# If no gateway has reached Redis for this long, there has been an outage.
SILENCE_MS = 3000

_CONSTANTS = [
    f"local {name} = {value!r}"
    for name, value in (vars(keys) | {"LEASE_MS": LEASE_MS, "SILENCE_MS": SILENCE_MS}).items()
    if re.fullmatch("[A-Z_]+", name)
]


def load_script(folder: str, name: str) -> str:
    """The source of FOLDER/lua/NAME.lua, after the constants and the preludes that it may use."""
    store = files(__package__)
    shebang, body = (store / folder / "lua" / f"{name}.lua").read_text().split("\n", 1)
    preludes = (store / "prelude.lua", store / folder / "lua" / "prelude.lua")
    shared = [prelude.read_text() for prelude in preludes if prelude.is_file()]
    return "\n".join([shebang, *_CONSTANTS, *shared, body])


def encode_arguments(arguments: object) -> bytes:
    # Redis's MessagePack has one type for both text and bytes.
    encoded: bytes = msgpack.packb(arguments, use_bin_type=False)
    return encoded


def decode_all(items: list[bytes]) -> list[str]:
    return [item.decode() for item in items]
