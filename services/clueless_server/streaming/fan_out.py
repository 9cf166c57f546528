"""Sends a game's updates to its live streams, with its players' ahead of any crowd."""

import asyncio

from clueless.table.visibility import UpdateParts, Viewers
from clueless_server.background import Background
from clueless_server.streaming.watcher import Watcher

# With more streams than this, the spectators are served in the background.
CROWD = 32
# The players' updates have this long to arrive before the crowd's compete with them.
CROWD_DELAY_SECONDS = 0.005
# Whatever else the gateway has to do waits for no more than this many writes.
AT_ONCE = 4


class FanOut:
    __slots__ = ("_background", "_watchers", "unsent")

    def __init__(self, watchers: set[Watcher], background: Background) -> None:
        self._watchers = watchers
        self._background = background
        # Some spectators have yet to get these updates.
        self.unsent: list[tuple[UpdateParts, Viewers]] = []

    def send(self, update: UpdateParts, viewers: Viewers) -> None:
        if len(self._watchers) <= CROWD and not self.unsent:
            for watcher in self._watchers:
                _send_if_next(watcher, update, viewers)
            return
        if not self.unsent:
            self._background.start(self._serve_crowd())
        self.unsent.append((update, viewers))
        for watcher in self._watchers:
            if viewers.is_seated(watcher.player_id):
                self._send_unsent(watcher)

    async def _serve_crowd(self) -> None:
        await asyncio.sleep(CROWD_DELAY_SECONDS)
        while covered := len(self.unsent):
            for number, watcher in enumerate(list(self._watchers), 1):
                self._send_unsent(watcher)
                if number % AT_ONCE == 0:
                    await asyncio.sleep(0)
            del self.unsent[:covered]

    def _send_unsent(self, watcher: Watcher) -> None:
        for update, viewers in self.unsent:
            _send_if_next(watcher, update, viewers)


def _send_if_next(watcher: Watcher, update: UpdateParts, viewers: Viewers) -> None:
    if watcher.live and watcher.seq + 1 == update.seq:
        watcher.seq = update.seq
        response = viewers.response_for(watcher.player_id, update)
        if update.sender in watcher.muted:
            response = watcher.without_muted(response)
        watcher.send(response)
        if watcher.ping_due:
            watcher.ping()
