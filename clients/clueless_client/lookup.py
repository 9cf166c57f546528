"""Asking servers for games, scores and editions."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TypedDict, TypeVar

from clueless.editions import builtin
from clueless.refusal import Refused
from clueless.v1.edition_pb2 import Edition
from clueless.v1.service_pb2 import ListedGame, Listing
from clueless.v1.table_pb2 import Stage
from clueless_client.commands.running import notify
from clueless_client.connecting import Session, connect, places, reach
from clueless_client.options import PRIVATE, ConnectOptions
from clueless_client.problem import Problem
from clueless_client.text import clean, listed

Found = TypeVar("Found")

_KINDS = {
    "mine": (Listing.LISTING_MINE, "Your games (clueless resume CODE)"),
    "open": (Listing.LISTING_OPEN, "Open games (clueless join CODE)"),
    "running": (Listing.LISTING_RUNNING, "Games being played (clueless watch CODE)"),
    "finished": (Listing.LISTING_MINE_FINISHED, "Your finished games (clueless replay CODE)"),
}
_STAGES = {Stage.STAGE_LOBBY: "lobby", Stage.STAGE_PLAYING: "playing", Stage.STAGE_CLOSED: "closed"}


class GameRow(TypedDict):
    code: str
    listing: str
    server: str
    edition: str
    stage: str
    players: list[str]
    capacity: int
    turn: int
    your_turn: bool
    winner: str | None
    winners: list[str]
    created_ms: int


class Score(TypedDict):
    server: str
    name: str
    games: int
    wins: int


async def find_editions(options: ConnectOptions) -> list[Edition]:
    if not options.server:
        return list(builtin().values())
    async with reach(options, notify) as (client, _, _):
        return await client.list_editions()


async def find_scores(options: ConnectOptions) -> list[Score]:
    async def ask(session: Session) -> list[Score]:
        me = session.player
        return [Score(server=_where(session), name=me.name, games=me.games, wins=me.wins)]

    return await _everywhere(options, ask)


async def find_games(options: ConnectOptions, kinds: Sequence[str], limit: int) -> list[GameRow]:
    async def ask(session: Session) -> list[GameRow]:
        rows: dict[str, GameRow] = {}
        for kind in kinds:
            for game in await _pages(session, _KINDS[kind][0], limit):
                rows.setdefault(game.table.code, _row(game, kind, session))
        return list(rows.values())

    return await _everywhere(options, ask)


def games_in_words(rows: Sequence[GameRow]) -> str:
    several_servers = len({row["server"] for row in rows}) > 1
    sections = []
    for kind, (_, heading) in _KINDS.items():
        lines = [
            f"  {row['code']}  {row['edition']}, {_progress(row)}: {listed(row['players'])}"
            + (f" [{row['server']}]" if several_servers else "")
            for row in rows
            if row["listing"] == kind
        ]
        if lines:
            sections.append("\n".join([heading, *map(clean, lines)]))
    return "\n\n".join(sections) or "No games. Start one with `clueless play` or `clueless host`."


async def _everywhere(
    options: ConnectOptions, ask: Callable[[Session], Awaitable[list[Found]]]
) -> list[Found]:
    """One server that is away does not hide what the other has."""
    found: list[Found] = []
    *first, last = places(options)
    for place in first:
        try:
            async with connect(place, notify) as session:
                found += await ask(session)
        except (Refused, Problem) as error:
            notify(str(error))
    async with connect(last, notify) as session:
        return found + await ask(session)


async def _pages(session: Session, listing: Listing.ValueType, limit: int) -> list[ListedGame]:
    games: list[ListedGame] = []
    token = ""
    while len(games) < limit:
        size = min(100, limit - len(games))
        page = await session.client.list_games(listing, page_size=size, page_token=token)
        games += page.games
        if not (token := page.next_page_token):
            break
    return games


def _where(session: Session) -> str:
    return PRIVATE if session.private else session.client.address


def _row(game: ListedGame, kind: str, session: Session) -> GameRow:
    table, winner = game.table, game.ending.winner
    seats = {each.character for each in table.members if each.player_id == session.player.id}
    return GameRow(
        code=table.code,
        listing=kind,
        server=_where(session),
        edition=table.settings.edition,
        stage=_STAGES.get(table.stage, "finished"),
        players=[each.name for each in table.members],
        capacity=table.capacity,
        turn=game.turn,
        your_turn=game.HasField("prompt") and game.prompt.seat in seats,
        winner=winner or None,
        winners=[each.name for each in table.members if winner and each.character == winner],
        created_ms=table.created_ms,
    )


def _progress(row: GameRow) -> str:
    if row["stage"] == "lobby":
        return f"{len(row['players'])} of {row['capacity']} seats taken"
    if row["stage"] == "playing":
        return f"turn {row['turn']}" + (", waiting for you" if row["your_turn"] else "")
    return f"won by {listed(row['winners'])}" if row["winners"] else "no winner"
