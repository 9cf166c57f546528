"""Fetches the lists of games, and puts them into words."""

from collections.abc import Sequence
from typing import TypedDict

from clueless.v1.service_pb2 import ListedGame, Listing
from clueless.v1.table_pb2 import Stage
from clueless_client.commands.shared.queries import ask_each_server, server_name
from clueless_client.connection.options import ConnectOptions
from clueless_client.connection.session import Session
from clueless_client.presenter.text import clean, listed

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
    rated: bool
    stage: str
    players: list[str]
    capacity: int
    turn: int
    your_turn: bool
    winner: str | None
    winners: list[str]
    created_ms: int


async def find_games(options: ConnectOptions, kinds: Sequence[str], limit: int) -> list[GameRow]:
    async def ask(session: Session) -> list[GameRow]:
        rows: dict[str, GameRow] = {}
        for kind in kinds:
            for game in await _pages(session, _KINDS[kind][0], limit):
                rows.setdefault(game.table.code, _row(game, kind, session))
        return list(rows.values())

    return await ask_each_server(options, ask)


def games_in_words(rows: Sequence[GameRow]) -> str:
    several_servers = len({row["server"] for row in rows}) > 1
    sections = []
    for kind, (_, heading) in _KINDS.items():
        lines = [
            f"  {row['code']}  {row['edition']}{', rated' if row['rated'] else ''}, "
            f"{_progress(row)}: {listed(row['players'])}"
            + (f" [{row['server']}]" if several_servers else "")
            for row in rows
            if row["listing"] == kind
        ]
        if lines:
            sections.append("\n".join([heading, *map(clean, lines)]))
    return "\n\n".join(sections) or "No games. Start one with `clueless play` or `clueless host`."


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


def _row(game: ListedGame, kind: str, session: Session) -> GameRow:
    table, winner = game.table, game.ending.winner
    seats = {each.character for each in table.members if each.player_id == session.player.id}
    return GameRow(
        code=table.code,
        listing=kind,
        server=server_name(session),
        edition=table.settings.edition,
        rated=table.settings.rated,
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
