"""Notices a proxy that the operator has not named, behind which all callers share their limits."""

import logging

from clueless_server.logs import log_rarely

# More people than this seldom play from one home.
MANY_PLAYERS = 12


class SharedAddressMonitor:
    def __init__(self) -> None:
        self._address = ""
        # These have called since the last call from any other address.
        self._players: set[str] = set()

    def saw(self, player_id: str, address: str) -> None:
        if address != self._address:
            self._address, self._players = address, set()
        self._players.add(player_id)
        if len(self._players) > MANY_PLAYERS:
            self._players = set()
            log_rarely(
                "all callers seem to share one address, so one player's wrong codes can lock"
                " everyone out; if it is a proxy's, have the proxy set x-forwarded-for, and name"
                " it with --trusted-proxy",
                logging.WARNING,
                address=address,
            )
