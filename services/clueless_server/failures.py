"""What a caller is told when something goes wrong. An exception's own text never reaches them."""

from redis.exceptions import OutOfMemoryError, RedisError

from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import (
    REASON_RATE_LIMITED,
    REASON_SERVER_FAULT,
    REASON_SERVER_FULL,
    REASON_UNAVAILABLE,
)
from clueless_server.store.errors import damaged, is_wrong_type, storage_full, unreachable

# A request that was refused for one of these reasons may succeed later.
RETRYABLE = (REASON_UNAVAILABLE, REASON_RATE_LIMITED, REASON_SERVER_FULL)


def refusal_for(error: Exception) -> Refused:
    if isinstance(error, Refused):
        return error
    if not isinstance(error, RedisError):
        return Refused(REASON_SERVER_FAULT, "The server hit a fault. Nothing was changed.")
    if is_wrong_type(error):
        return damaged()
    # Inside a transaction, redis-py reports this as a plain error.
    if isinstance(error, OutOfMemoryError) or "maxmemory" in str(error):
        return storage_full()
    return unreachable()
