"""One open stream: where it has got to, and what waits to be written to it."""

import asyncio
from collections.abc import Callable

from clueless.refusal import Refused
from clueless.table.muting import muted_response
from clueless.v1.refusal_pb2 import REASON_FELL_BEHIND
from clueless.v1.service_pb2 import WatchResponse
from clueless.v1.view_pb2 import News

MAX_WAITING = 256
# A stream that fell behind has this long to read why it ended, and is then cancelled.
CLOSE_GRACE_SECONDS = 30.0

# This sends a message if that takes no waiting, and says whether it did.
TryWrite = Callable[[bytes], bool]


def encode(news: News) -> bytes:
    """A WatchResponse and a PlayResponse are the same on the wire."""
    return WatchResponse(news=news).SerializeToString()


_PING = encode(News(ping=True))


class Watcher:
    __slots__ = (
        "_woken",
        "_writer",
        "desk_revision",
        "desk_stale",
        "device",
        "ended",
        "idle_rounds",
        "live",
        "muted",
        "ping_due",
        "player_id",
        "queue",
        "seq",
        "silent_rounds",
        "takes_backlogs",
        "try_write",
        "waiting_rounds",
    )

    def __init__(self, player_id: str, seq: int) -> None:
        self.player_id = player_id
        self.device = ""
        self.muted: tuple[str, ...] = ()
        # This is the last update that has been written to it, or queued for it.
        self.seq = seq
        # A live watcher gets updates as they are published. Any other is reading the log.
        self.live = False
        self.takes_backlogs = False
        self.try_write: TryWrite | None = None
        self.desk_revision = 0
        self.desk_stale = True
        # This counts the heartbeat rounds since anything was written.
        self.idle_rounds = 0
        # This counts the rounds since the client sent anything. It is None unless it answers pings.
        self.silent_rounds: int | None = None
        self.ping_due = False
        # This counts the rounds that the client's action has waited. It is None without one.
        self.waiting_rounds: int | None = None
        self.ended: Refused | None = None
        # An empty deque would take ten times the memory.
        self.queue: list[bytes] = []
        self._writer = asyncio.current_task()
        # This is set only while the stream's task has nothing to write.
        self._woken: asyncio.Future[None] | None = None

    def send(self, response: bytes) -> None:
        """Waking the stream's task costs more than a write, so it is spared where possible."""
        if self.ended:
            return
        if self._woken and self.try_write and self.try_write(response):
            self.idle_rounds = 0
        elif len(self.queue) < MAX_WAITING:
            self.queue.append(response)
            self.wake()
        else:
            self.cut_off("This stream fell too far behind. Resume it.")

    def without_muted(self, response: bytes) -> bytes:
        return muted_response(response, self.muted) if self.muted else response

    def cut_off(self, message: str) -> None:
        """Ends the stream of a client that is not reading, whose write may never return."""
        self.end(Refused(REASON_FELL_BEHIND, message))
        if self._writer:
            asyncio.get_running_loop().call_later(CLOSE_GRACE_SECONDS, self._writer.cancel)

    def ping(self) -> None:
        self.ping_due = False
        self.send(_PING)

    def heard_from(self) -> None:
        if self.silent_rounds:
            self.silent_rounds, self.ping_due = 0, False

    def take(self) -> bytes:
        self.idle_rounds = 0
        return self.queue.pop(0)

    def end(self, refusal: Refused) -> None:
        self.ended = self.ended or refusal
        self.queue.clear()
        self.wake()

    def close(self) -> None:
        """Lets go of its task and its traceback. Their cycles would wait for a full collection."""
        self._writer = None
        if self.ended:
            self.ended = Refused(self.ended.reason, self.ended.message)

    def wake(self) -> None:
        woken, self._woken = self._woken, None
        if woken and not woken.done():
            woken.set_result(None)

    def wait(self) -> asyncio.Future[None]:
        self._woken = asyncio.get_running_loop().create_future()
        return self._woken
