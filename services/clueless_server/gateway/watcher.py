"""One open stream: where it has got to, and what waits to be written to it."""

import asyncio
from collections import deque

from clueless.refusal import Refused
from clueless.table.visibility import UpdateEncoder
from clueless.v1.refusal_pb2 import REASON_FELL_BEHIND
from clueless.v1.view_pb2 import News

MAX_WAITING = 256
# How long a stream that fell behind has in which to read why it ended.
PARTING_SECONDS = 30.0


class Watcher:
    __slots__ = (
        "_stirred",
        "_writer",
        "desk_revision",
        "desk_stale",
        "ended",
        "live",
        "player_id",
        "quiet",
        "seq",
        "waiting",
    )

    def __init__(self, player_id: str, seq: int) -> None:
        self.player_id = player_id
        # The last update that it has, or that waits for it.
        self.seq = seq
        # It is given updates as they are published. Otherwise it is reading the log.
        self.live = False
        self.desk_revision = 0
        self.desk_stale = True
        # Heartbeat rounds since anything was written.
        self.quiet = 0
        self.ended: Refused | None = None
        self.waiting: deque[UpdateEncoder | News] = deque()
        self._writer = asyncio.current_task()
        self._stirred: asyncio.Future[None] | None = None

    def give(self, item: UpdateEncoder | News) -> None:
        if self.ended:
            return
        if len(self.waiting) < MAX_WAITING:
            self.waiting.append(item)
            self.stir()
        else:
            self.end(Refused(REASON_FELL_BEHIND, "This stream fell too far behind. Resume it."))
            if self._writer:
                asyncio.get_running_loop().call_later(PARTING_SECONDS, self._writer.cancel)

    def take(self) -> bytes:
        """The next message, as a serialised News."""
        self.quiet = 0
        item = self.waiting.popleft()
        if isinstance(item, UpdateEncoder):
            return item.news_for(self.player_id)
        return item.SerializeToString()

    def end(self, refusal: Refused) -> None:
        self.ended = self.ended or refusal
        self.waiting.clear()
        self.stir()

    def stir(self) -> None:
        if self._stirred and not self._stirred.done():
            self._stirred.set_result(None)

    def stirred(self) -> asyncio.Future[None]:
        self._stirred = asyncio.get_running_loop().create_future()
        return self._stirred
