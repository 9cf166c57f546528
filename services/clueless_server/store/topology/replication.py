"""What a primary says of its replicas, and how many of them a write must reach."""

import re
from typing import NamedTuple, Self

from redis.exceptions import RedisError

# A replica reports every second. One that has missed two reports is not keeping up.
_MOST_LAG_SECONDS = 1
# A primary that has only just restarted may be in the middle of being replaced.
_SETTLED_SECONDS = 15


class TooFewReplicasError(RedisError):
    """A write could be lost in a failover, so nobody may hear of it."""

    def __init__(self, message: str = "its replicas did not confirm in time") -> None:
        super().__init__(message)


class Replication(NamedTuple):
    is_primary: bool = True
    # These have had their first copy. One that has gone silent counts until Redis drops it.
    online: int = 0
    # These are online and keeping up.
    in_sync: int = 0
    # These are still getting their first copy.
    syncing: int = 0
    uptime_seconds: int = 0

    @classmethod
    def of(cls, info: dict[str, str]) -> Self:
        replicas = [
            dict(re.findall(r"(\w+)=([^,]*)", value))
            for name, value in info.items()
            if re.fullmatch(r"slave\d+", name)
        ]
        online = [replica for replica in replicas if replica["state"] == "online"]
        return cls(
            info.get("role", "master") == "master",
            len(online),
            sum(int(replica["lag"]) <= _MOST_LAG_SECONDS for replica in online),
            len(replicas) - len(online),
            int(info.get("uptime_in_seconds", 0)),
        )

    def arrivals_since(self, earlier: Self) -> int:
        """How many replicas have come online, or have caught up again."""
        return max(0, self.online - earlier.online, self.in_sync - earlier.in_sync)

    def awaited(self, promotable: int) -> int:
        """A failover may choose any of `promotable` replicas, so a write waits for them all.

        It does not wait for a first copy, which can take minutes.
        """
        excused = self.syncing if self.uptime_seconds >= _SETTLED_SECONDS else 0
        return max(self.in_sync, promotable - excused)
