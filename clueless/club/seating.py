"""Deals a league's players into tables: by standing, with few repeats, and each first in turn."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations, islice, permutations, product

from clueless.v1.league_pb2 import TABLE_STATE_VOID, LeagueTable, Season
from clueless.v1.record_pb2 import FINISH_ABSENT

MIN_SEATS, MAX_SEATS = 3, 6

# These are in units of one player sitting one table away from where their standing puts them.
_REPEAT_COST = 3
_BLOCKED_COST = 1_000_000
_MOST_PASSES = 10


def seat_round(
    ranked: Sequence[str],
    preferred: int,
    most: int,
    season: Season,
    blocked: Mapping[str, Collection[str]],
) -> list[list[str]]:
    """Uses smaller tables than are preferred if that parts all who have blocked each other.

    If nothing does, they sit together, so that no member can stop a round by blocking the rest.
    """
    choices = (table_sizes(len(ranked), n, most) for n in range(preferred, MIN_SEATS - 1, -1))
    tried = []
    for sizes in dict.fromkeys(map(tuple, choices)):
        tried.append(tables := seat(ranked, sizes, season, blocked))
        pairs = (pair for table in tables for pair in permutations(table, 2))
        if not any(other in blocked.get(one, ()) for one, other in pairs):
            return tables
    return tried[0]


def table_sizes(players: int, preferred: int, most: int) -> list[int]:
    """Returns even sizes, the larger first. Only tables of at most four can leave someone out."""
    for seated in range(players, MIN_SEATS - 1, -1):
        counts = [n for n in range(1, seated // MIN_SEATS + 1) if n * most >= seated]
        if counts:
            count = min((abs(seated / n - preferred), n) for n in counts)[1]
            return [seated // count + (at < seated % count) for at in range(count)]
    return []


def seat(
    ranked: Sequence[str],
    sizes: Sequence[int],
    season: Season,
    blocked: Mapping[str, Collection[str]],
) -> list[list[str]]:
    """Returns each table's player ids, in turn order. `ranked` has the leader first."""
    past = _past_tables(season)
    played = Counter(player for table in past for player in table)
    # If there are too few seats, those who have played most sit this round out.
    chosen = set(sorted(ranked, key=played.__getitem__)[: sum(sizes)])
    waiting = (player for player in ranked if player in chosen)
    tables = [list(islice(waiting, size)) for size in sizes]
    _improve(tables, _costs_of_meeting(past, blocked))
    firsts = Counter(table[0] for table in past)
    last_first = {table[0]: at for at, table in enumerate(past)}
    # Among equals the lowest placed goes first, since that is an advantage.
    places = {player: at for at, player in enumerate(ranked)}
    return [
        sorted(table, key=lambda each: (firsts[each], last_first.get(each, -1), -places[each]))
        for table in tables
    ]


def players_at(table: LeagueTable) -> list[str]:
    """Returns a table's players, less any who are known not to have come."""
    return [seat.person.id for seat in table.seats if seat.finish != FINISH_ABSENT]


def _past_tables(season: Season) -> list[list[str]]:
    tables = (
        players_at(table)
        for each in season.rounds
        for table in each.tables
        if table.state != TABLE_STATE_VOID
    )
    return [table for table in tables if len(table) > 1]


def _costs_of_meeting(
    past: list[list[str]], blocked: Mapping[str, Collection[str]]
) -> Counter[tuple[str, str]]:
    costs = Counter[tuple[str, str]]()
    pairs = [(pair, _REPEAT_COST) for table in past for pair in combinations(table, 2)]
    pairs += [((one, other), _BLOCKED_COST) for one in blocked for other in blocked[one]]
    for (one, other), cost in pairs:
        costs[one, other] += cost
        costs[other, one] += cost
    return costs


def _improve(tables: list[list[str]], costs: Counter[tuple[str, str]]) -> None:
    """Swaps pairs of players between tables, for as long as that lowers the total cost."""
    home = {player: at for at, table in enumerate(tables) for player in table}

    def cost(player: str, at: int, without: str) -> int:
        others = (each for each in tables[at] if each != without)
        return abs(home[player] - at) + sum(costs.get((player, each), 0) for each in others)

    def costs_at(at: int) -> dict[str, int]:
        return {player: cost(player, at, player) for player in tables[at]}

    current = {player: now for at in range(len(tables)) for player, now in costs_at(at).items()}
    for _ in range(_MOST_PASSES):
        swapped = False
        # Neighbouring tables are tried first, so that nobody moves further than they must.
        for a, b in sorted(combinations(range(len(tables)), 2), key=lambda at: at[1] - at[0]):
            for i, j in product(reversed(range(len(tables[a]))), range(len(tables[b]))):
                one, other = tables[a][i], tables[b][j]
                now = current[one] + current[other]
                # The distance alone rules out most swaps, and is much quicker to work out.
                if abs(home[one] - b) + abs(home[other] - a) >= now:
                    continue
                if cost(one, b, other) + cost(other, a, one) < now:
                    tables[a][i], tables[b][j] = other, one
                    current |= costs_at(a) | costs_at(b)
                    swapped = True
        if not swapped:
            return
