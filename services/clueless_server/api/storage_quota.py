"""Bounds how much one address can add to Redis. docs/api.md lists the same figures."""

from google.protobuf.message import Message

from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import REASON_LIMIT_REACHED
from clueless_server.api.limits import Rate
from clueless_server.logs import log

_DAY_SECONDS = 86_400
# This covers a log entry's own fields and its events, or a new guest.
_ENTRY_BYTES = 500
# This covers a game's record, and the moves that its bots make with no further call.
_GAME_BYTES = 100_000

_NEW_GAME = ("CreateGame", "QuickMatch", "Rematch")
# An address that has used its quota can still make these calls, so that its games can end.
_FINISH_A_GAME = (
    *("Act", "Watch", "Resign", "LeaveGame"),
    *("EndGame", "PauseGame", "ReclaimSeat", "SkipToEnd"),
)
# These store a bounded amount for each player, and no neighbour may use them up.
_KEEP_A_PLAYER_SAFE = (
    *("LogIn", "Recover", "ChangePassword", "UseDeviceCode"),
    *("SignOut", "DeleteAccount", "SetRelation"),
)
_MESSAGE = "Your network has stored as much on this server as it may for now. Try again later."


class StorageQuota:
    """An address may store `bytes_a_day` at once, and earns that back over a day.

    The sizes are estimates, made from each request so that a move costs no more to count.
    """

    def __init__(self, bytes_a_day: int, *, enforced: bool) -> None:
        self._bytes_a_day = bytes_a_day
        self._enforced = enforced
        self._used = Rate(bytes_a_day / _DAY_SECONDS, bytes_a_day, _MESSAGE, enforced=enforced)
        self._warned = False

    def check(self, address: str, method: str) -> None:
        if not self._enforced or _is_exempt(method):
            return
        overdraft = self._bytes_a_day if method in _FINISH_A_GAME else 0
        if self._used.allows(address, overdraft):
            return
        if not self._warned:
            self._warned = True
            log.warning(
                "an address has used its storage quota; if players come through a proxy, name it"
                " with --trusted-proxy, and otherwise see --address-quota"
            )
        raise Refused(REASON_LIMIT_REACHED, _MESSAGE)

    def charge(self, address: str, method: str, request: Message) -> None:
        """Counts a call that has succeeded. A stream counts for its arrival and its departure."""
        if not self._enforced or _is_exempt(method):
            return
        # Text is stored twice: in the command, and in its event.
        size = _GAME_BYTES if method in _NEW_GAME else _ENTRY_BYTES + 2 * request.ByteSize()
        self._used.charge(address, size)

    def charge_games(self, address: str, games: int) -> None:
        self._used.charge(address, games * _GAME_BYTES)

    async def prune(self) -> None:
        self._used.prune()
        self._warned = self._warned and self._used.any_exhausted()


def _is_exempt(method: str) -> bool:
    return method.startswith(("Get", "List", "Export")) or method in _KEEP_A_PLAYER_SAFE
