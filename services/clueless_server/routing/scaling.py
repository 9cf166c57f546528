"""How many cores the games need, and which workers an autoscaler may therefore take away."""

import math
import time
from collections.abc import Sequence

from clueless_server.routing.placement import Node, usable_nodes
from clueless_server.settings import GatewaySettings, Placement
from clueless_server.store.cluster.leases import Membership

# Games in shared actors are reckoned to need one core for this many.
GAMES_A_CORE = 1000
# Games leave a worker once it has been surplus for this long, so that a dip moves none.
EMPTY_AFTER_SECONDS = 60.0


def cores_needed(settings: GatewaySettings, membership: Membership) -> int:
    """Enough for the loaded games and the next one."""
    dedicated = settings.placement is Placement.DEDICATED
    games = sum(actor.games for actor in membership.actors.values()) + 1
    return math.ceil(games / (settings.actors_per_core if dedicated else GAMES_A_CORE))


def needed_workers(
    settings: GatewaySettings, nodes: Sequence[Node], membership: Membership
) -> list[Node]:
    """Every gateway picks the same ones, so that none undoes the work of another."""
    workers = usable_nodes(nodes, membership)
    if settings.min_workers is None:
        return workers
    cores, needed = cores_needed(settings, membership), list[Node]()
    for node in workers:
        if len(needed) >= settings.min_workers and cores <= 0:
            break
        needed.append(node)
        cores -= node.cores
    return needed


class SurplusWorkers:
    """Remembers since when each worker has not been needed."""

    def __init__(self, settings: GatewaySettings) -> None:
        self._delay = min(EMPTY_AFTER_SECONDS, settings.actors.unload_after)
        self._since: dict[str, float] = {}

    def due(self, surplus: set[str]) -> set[str]:
        """Takes the ids of those that are surplus now, and returns the ones to empty."""
        now = time.monotonic()
        self._since = {node: self._since.get(node, now) for node in surplus}
        return {node for node, since in self._since.items() if now - since >= self._delay}
