"""Assembles the Lua scripts, and encodes their arguments."""

import re
from importlib.resources import files

import msgpack

from clueless_server.store import keys
from clueless_server.store.topology.partitions import NAMESPACE, Call, Partition, Script

LEASE_MS = 6000
# If no gateway has reached Redis for this long, there has been an outage.
SILENCE_MS = 3000
# A gateway that misses more changes to players than this forgets them all.
CHANGES_KEPT = 10_000

_NUMBERS = {"LEASE_MS": LEASE_MS, "SILENCE_MS": SILENCE_MS, "CHANGES_KEPT": CHANGES_KEPT}
_CONSTANTS = {name: str(number) for name, number in _NUMBERS.items()} | {
    name: f"KEYS[1] .. {key.removeprefix(NAMESPACE)!r}" for name, key in keys.ALL.items()
}


def load_script(folder: str, name: str, *includes: str) -> Script:
    """FOLDER/lua/NAME.lua, after the preludes, any other files, and the constants that they use."""
    store = files(__package__)
    shebang, body = (store / folder / "lua" / f"{name}.lua").read_text().split("\n", 1)
    preludes = (store / "prelude.lua", store / folder / "lua" / "prelude.lua")
    shared = [prelude for prelude in preludes if prelude.is_file()]
    shared += [store / include for include in includes]
    source = "\n".join([*(path.read_text() for path in shared), body])
    constants = [
        f"local {constant} = {value}"
        for constant, value in _CONSTANTS.items()
        if re.search(rf"\b{constant}\b", source)
    ]
    return Script("\n".join([shebang, *constants, source]))


def script_call(partition: Partition, script: Script, *arguments: object) -> Call:
    return partition.script(script, pack(arguments))


def pack(value: object) -> bytes:
    # Redis's MessagePack has one type for both text and bytes.
    encoded: bytes = msgpack.packb(value, use_bin_type=False)
    return encoded


def decode_all(items: list[bytes]) -> list[str]:
    return [item.decode() for item in items]
