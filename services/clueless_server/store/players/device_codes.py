"""One-time codes that carry a player to another device."""

from clueless.table.codes import as_stored, in_groups, new_code
from clueless_server.store import keys
from clueless_server.store.connection import Store
from clueless_server.store.players.tokens import Credential, hashed
from clueless_server.store.transactions.transaction import Transaction

LENGTH = 12
VALID_SECONDS = 600


async def issue(store: Store, issuer: Credential) -> str:
    code = new_code(LENGTH)
    name = hashed(code)
    transaction = Transaction(store, name)
    transaction.write("HSET", keys.DEVICE_CODE + name, "issuer", ".".join(issuer))
    transaction.write("PEXPIRE", keys.DEVICE_CODE + name, VALID_SECONDS * 1000)
    await transaction.commit()
    return in_groups(code)


async def redeem(store: Store, typed: str) -> Credential | None:
    """Returns the device that issued the code, to one caller only."""
    name = hashed(as_stored(typed))
    key, transaction = keys.DEVICE_CODE + name, Transaction(store, name)
    issuer: bytes | None = await store.command(name, "HGET", key, "issuer")
    transaction.expect(key, "issuer", issuer)
    transaction.write("DEL", key)
    if issuer and await transaction.commit():
        return Credential(*issuer.decode().split("."))
    return None
