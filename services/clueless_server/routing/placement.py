"""Which actor gets the next game."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from clueless_server.settings import Placement
from clueless_server.store.cluster.leases import ActorInfo, Membership

# A node fills one shared actor this far before it uses another, as larger batches cost less.
FILL_GAMES = 5000
MAX_GAMES_AN_ACTOR = 10_000


class Node(NamedTuple):
    id: str
    address: str
    cores: int


class Vacancy(NamedTuple):
    """Room on a node for an actor that is not yet started."""

    node: Node
    shared: bool
    # The node may have this many actors of that kind.
    budget: int


def usable_nodes(nodes: Sequence[Node], membership: Membership) -> list[Node]:
    """The nodes that take games, the most trusted first.

    Ray takes a minute to notice a frozen node, which meanwhile looks like the emptiest.
    A node that failed earlier may have come back since, so it comes before a later one.
    """
    doubt = {node_id: rank for rank, node_id in enumerate(membership.suspect, 1)}
    usable = (node for node in nodes if node.cores and node.id not in membership.draining)
    return sorted(usable, key=lambda node: (doubt.get(node.id, 0), node.id))


def choose(
    placement: Placement,
    actors_per_core: int,
    nodes: Sequence[Node],
    membership: Membership,
    arriving: int = 1,
) -> ActorInfo | Vacancy | None:
    """None if the cluster is full. Gateways that see the same membership make the same choice.

    `arriving` counts this game and those queued behind it. A rush that will overflow anyway goes
    straight to shared actors, rather than waiting for a process each.
    """
    for pool in _pools(nodes, membership):
        actors = _actors_on(pool, membership)
        budget = actors_per_core * sum(node.cores for node in pool)
        overflowing = sum(actor.games for actor in actors) + arriving > budget
        choice = None
        if placement is Placement.DEDICATED or (placement is Placement.AUTO and not overflowing):
            choice = _idle_or_vacancy(pool, actors, shared=False, per_core=actors_per_core)
        if choice is None and placement is not Placement.DEDICATED:
            choice = _shared(pool, actors)
        if choice:
            return choice
    return None


def failover_target(
    placement: Placement, nodes: Sequence[Node], membership: Membership
) -> ActorInfo | None:
    """Any actor that is running already and has room."""
    healthy = next(_pools(nodes, membership))
    running = [actor for actor in _actors_on(healthy, membership) if actor.pid]
    idle = next((actor for actor in running if not actor.shared and not actor.games), None)
    return idle if placement is Placement.DEDICATED else _least_loaded(running) or idle


def standby(nodes: Sequence[Node], membership: Membership) -> ActorInfo | Vacancy | None:
    """A second shared actor, if there is only one, so that its games have somewhere to go.

    It may go to a suspect node, as no game waits for it, and its start would clear the node.
    """
    actors = _actors_on(usable_nodes(nodes, membership), membership)
    if sum(actor.shared and actor.games > 0 for actor in actors) != 1:
        return None
    for pool in _pools(nodes, membership):
        if choice := _idle_or_vacancy(pool, _actors_on(pool, membership), shared=True, per_core=1):
            return choice
    return None


def last_resort(nodes: Sequence[Node], membership: Membership) -> ActorInfo | Vacancy | None:
    """A shared actor, however full, for a game that exists when there is no room for a new one."""
    usable = usable_nodes(nodes, membership)
    shared = [actor for actor in _actors_on(usable, membership) if actor.shared]
    return _shared(usable, shared) or min(shared, key=lambda a: (a.games, a.id), default=None)


def _pools(nodes: Sequence[Node], membership: Membership) -> Iterator[list[Node]]:
    """The usable nodes that are not suspect, and then those with one more suspect each time."""
    usable = usable_nodes(nodes, membership)
    healthy = sum(node.id not in membership.suspect for node in usable)
    return (usable[:count] for count in range(healthy, len(usable) + 1))


def _actors_on(nodes: Sequence[Node], membership: Membership) -> list[ActorInfo]:
    ids = {node.id for node in nodes}
    return [actor for actor in membership.actors.values() if actor.node in ids]


def _shared(nodes: Sequence[Node], actors: list[ActorInfo]) -> ActorInfo | Vacancy | None:
    def games_a_core(node: Node) -> float:
        return sum(a.games for a in actors if a.shared and a.node == node.id) / node.cores

    for node in sorted(nodes, key=lambda node: (games_a_core(node), node.id)):
        here = [actor for actor in actors if actor.shared and actor.node == node.id]
        filling = _least_loaded([actor for actor in here if 0 < actor.games < FILL_GAMES])
        if (
            choice := filling
            or _idle_or_vacancy([node], here, shared=True, per_core=1)
            or _least_loaded(here)
        ):
            return choice
    return None


def _idle_or_vacancy(
    nodes: Sequence[Node], actors: list[ActorInfo], *, shared: bool, per_core: int
) -> ActorInfo | Vacancy | None:
    """An idle actor of one kind on the least busy node or, failing that, room to start one."""
    kind = [actor for actor in actors if actor.shared == shared]
    busy = {n.id: sum(a.games for a in kind if a.node == n.id) / n.cores for n in nodes}
    if idle := [actor for actor in kind if not actor.games]:
        return min(idle, key=lambda actor: (not actor.pid, busy[actor.node], actor.id))
    free = [n for n in nodes if sum(a.node == n.id for a in kind) < n.cores * per_core]
    node = min(free, key=lambda node: (busy[node.id], node.id), default=None)
    return node and Vacancy(node, shared, node.cores * per_core)


def _least_loaded(actors: list[ActorInfo]) -> ActorInfo | None:
    shared = [actor for actor in actors if actor.shared and actor.games < MAX_GAMES_AN_ACTOR]
    return min(shared, key=lambda actor: (actor.games, actor.id), default=None)
