"""Checks that a Redis user may do all that the server does.

Redis checks a command's permissions when it is queued in a transaction. The transaction here is
never executed, so nothing is changed.
"""

import re
from pathlib import Path

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import NoPermissionError, ResponseError

from clueless_server import store
from clueless_server.store import keys

# The store sends these itself. The commands of its scripts are read from their source.
SENT_DIRECTLY = {
    *("DEL", "EXISTS", "GET", "HEXISTS", "HGET", "HMGET", "HSET", "LRANGE", "SMEMBERS"),
    *("ZREM", "ZREVRANGEBYLEX", "ZSCORE", "ZADD", "ZCARD", "ZRANGE", "ZREVRANK"),
    *("HDEL", "HLEN", "HVALS", "PERSIST", "PEXPIRE", "PTTL", "RPUSH"),
}
_PROBE = "permission-check"
_FIXED_PROBES = [
    ("PING",),
    ("INFO",),
    ("TIME",),
    ("SCRIPT LOAD", "return"),
    ("EVALSHA", "0" * 40, "0"),
    ("EVAL", "return", "0"),
    ("WAIT", "0", "1"),
]
_CHANNEL_PROBES = [
    ("PUBLISH", keys.CHANNEL + _PROBE, ""),
    ("SUBSCRIBE", keys.CHANNEL + _PROBE),
    ("UNSUBSCRIBE", keys.CHANNEL + _PROBE),
]
_CLUSTER_PROBES = [
    ("CLUSTER SLOTS",),
    ("CLUSTER NODES",),
    *((f"S{name}", *arguments) for name, *arguments in _CHANNEL_PROBES),
]
_MOST_ARGUMENTS = 6


async def missing_permissions(connection: AbstractConnection, *, sharded: bool) -> list[str]:
    """The ACL rules that the user lacks, such as +publish. Close the connection afterwards."""
    for name in ("MULTI", "EXEC", "MULTI"):
        if refusal := await _refusal(connection, name):
            # A refused EXEC comes as an aborted transaction.
            if isinstance(refusal, NoPermissionError) or "NOPERM" in str(refusal):
                return ["+multi", "+exec"]
            raise refusal
    probes = [*_FIXED_PROBES, *(_CLUSTER_PROBES if sharded else _CHANNEL_PROBES)]
    for key in keys.ALL.values():
        if key != keys.CHANNEL:
            probes += [("HGET", key, _PROBE), ("HDEL", key, _PROBE)]
    refusals = [(probe[0], await _refusal(connection, *probe)) for probe in probes]
    for name in (SENT_DIRECTLY | in_scripts()) - {probe[0] for probe in probes}:
        # Redis counts the arguments before it looks at permissions.
        for count in range(1, _MOST_ARGUMENTS):
            refusal = await _refusal(connection, name, *[keys.GAME + _PROBE] * count)
            if "wrong number of arguments" not in str(refusal):
                break
        refusals.append((name, refusal))
    denied = [(name, error) for name, error in refusals if isinstance(error, NoPermissionError)]
    return sorted({_rule(name, str(error)) for name, error in denied})


async def _refusal(connection: AbstractConnection, *command: str) -> ResponseError | None:
    await connection.send_command(*command)
    try:
        await connection.read_response()
    except ResponseError as error:
        return error
    return None


def in_scripts() -> set[str]:
    """A server that may not take backups can still play."""
    paths = Path(store.__file__).parent.rglob("*.lua")
    sources = [path.read_text() for path in paths if path.parent.parent.name != "backup"]
    return set(re.findall(r"call\w*\('([A-Z]+)'", "\n".join(sources)))


def _rule(command: str, refusal: str) -> str:
    if "to run the" in refusal:
        return "+" + command.lower().replace(" ", "|")
    return "&clueless:*" if command.endswith(("PUBLISH", "SUBSCRIBE")) else "~clueless:*"
