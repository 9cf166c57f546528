"""Makes tables of those who are looking for a rated game, with ratings as near as may be."""

from clueless.v1.stored_club_pb2 import RatedQueue, Seeker

# At first, opponents must be within this many points. That grows fourfold with each usual wait.
NEAR = 100
# Someone who has not asked for this long has given up.
STALE_MS = 5000
# A match is remembered for longer than any client retries.
MATCHED_MS = 60_000

_MOST_WAITS = 5


def enter(queue: RatedQueue, seeker: Seeker) -> None:
    """Adds someone, or notes that they are still looking, as of their `seen_ms`."""
    for at in reversed(range(len(queue.seekers))):
        each = queue.seekers[at]
        if seeker.seen_ms - each.seen_ms > (MATCHED_MS if each.match else STALE_MS):
            del queue.seekers[at]
    known = find(queue, seeker.member.player_id)
    if known and known.match and known.request_id != seeker.request_id:
        queue.seekers.remove(known)
        known = None
    if known:
        known.seen_ms, known.request_id = seeker.seen_ms, seeker.request_id
        known.blocked[:] = seeker.blocked
    else:
        queue.seekers.append(seeker)


def find(queue: RatedQueue, player_id: str) -> Seeker | None:
    return next((each for each in queue.seekers if each.member.player_id == player_id), None)


def match(queue: RatedQueue, now_ms: int, wait_ms: int, seats: int) -> None:
    """A full table is matched at once, and a smaller one when someone has waited `wait_ms`."""
    looking = [each for each in queue.seekers if now_ms - each.seen_ms <= STALE_MS]
    for first in looking:
        if first.match:
            continue
        waits = (now_ms - first.since_ms) / max(wait_ms, 1)
        table = _nearest(first, looking, NEAR * 4 ** min(waits, _MOST_WAITS), seats)
        if len(table) >= (2 if waits >= 1 else seats):
            # Going first is an advantage, so the lowest rated gets it.
            members = [each.member for each in sorted(table, key=lambda each: each.rating)]
            for each in table:
                each.match = f"{first.member.player_id}:{now_ms}"
                each.table.extend(members)


def _nearest(first: Seeker, looking: list[Seeker], reach: float, seats: int) -> list[Seeker]:
    table = [first]
    for other in sorted(looking, key=lambda each: abs(each.rating - first.rating)):
        if len(table) == seats or abs(other.rating - first.rating) > reach:
            break
        if not other.match and all(_may_meet(other, each) for each in table):
            table.append(other)
    return table


def _may_meet(one: Seeker, other: Seeker) -> bool:
    one_id, other_id = one.member.player_id, other.member.player_id
    return one_id != other_id and one_id not in other.blocked and other_id not in one.blocked
