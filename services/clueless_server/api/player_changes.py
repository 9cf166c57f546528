"""Brings a ban, a sign-out or a mute to this gateway's cache and its open streams."""

from redis.exceptions import RedisError

from clueless.refusal import Refused
from clueless_server.api.auth import Authenticator
from clueless_server.store.players.cache import PlayerCache
from clueless_server.store.players.tokens import Credential
from clueless_server.streaming.feeds import Feeds
from clueless_server.streaming.watcher import Watcher

POLL_SECONDS = 0.25


class PlayerChanges:
    def __init__(self, players: PlayerCache, auth: Authenticator, feeds: Feeds) -> None:
        self._players = players
        self._auth = auth
        self._feeds = feeds
        self._unchecked: set[Watcher] = set()

    async def poll(self) -> None:
        changed = await self._players.evict_changed()
        if changed is None:
            self._unchecked.update(self._feeds.watchers())
        elif changed:
            self._unchecked.update(w for w in self._feeds.watchers() if w.player_id in changed)
        for watcher in list(self._unchecked):
            try:
                await self.check(watcher)
            except RedisError:
                continue
            self._unchecked.discard(watcher)

    async def check(self, watcher: Watcher) -> None:
        try:
            player = await self._auth.identify(Credential(watcher.player_id, watcher.device))
        except Refused as refusal:
            watcher.end(refusal)
        else:
            watcher.muted = player.muted
