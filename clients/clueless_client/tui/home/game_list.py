"""The live list of games on Home."""

from collections.abc import Sequence

from rich.text import Text

from clueless.v1.service_pb2 import ListedGame, Listing
from clueless.v1.table_pb2 import Stage
from clueless_client.presenter.text import clean, counted, listed
from clueless_client.presenter.wording import member_name
from clueless_client.tui import palette
from clueless_client.tui.home.servers import LISTINGS, Server
from clueless_client.tui.widgets.rows import Row, Rows

_TITLE, _PROGRESS = 20, 19


class GameList(Rows):
    def __init__(self) -> None:
        super().__init__(classes="panel")
        self.border_title = "Games"
        self.found: dict[str, tuple[Server, Listing.ValueType, ListedGame]] = {}

    def show_games(self, servers: Sequence[Server], remarks: Sequence[str]) -> None:
        rows = [Row("", Text(clean(remark))) for remark in remarks]
        self.found = {}
        for listing, heading in LISTINGS.items():
            section = []
            for server in servers:
                for game in server.games.get(listing, ()):
                    key = f"{server.options.server} {game.table.code}"
                    if key not in self.found:
                        self.found[key] = (server, listing, game)
                        section.append(Row(key, self._describe(server, game)))
            if section:
                rows += [Row("", Text())] if rows else []
                rows += [Row("", Text(heading, palette.STRONG)), *section]
        self.show(
            rows or [Row("", Text("No games yet. Those that you can join or watch appear here."))]
        )
        self.can_focus = bool(self.found)

    def _describe(self, server: Server, game: ListedGame) -> Text:
        table = game.table
        titles = {edition.id: edition.title for edition in server.editions}
        title = clean(titles.get(table.settings.edition, table.settings.edition))
        title = f"Rated: {title}" if table.settings.rated else title
        bots = sum(bool(each.bot) for each in table.members)
        people = [member_name(each) for each in table.members if not each.bot]
        me = server.session.player.id if server.session else ""
        line = Text.assemble(
            (f" {clean(table.code)}  ", palette.ACCENT),
            palette.fitted(Text(title), _TITLE),
            " ",
            palette.fitted(_progress(game, me), _PROGRESS),
            " ",
            listed([*people, counted(bots, "bot")] if bots else people),
        )
        return palette.fitted(line, max(self.size.width - 1, 20))


def _progress(game: ListedGame, me: str) -> Text:
    table = game.table
    mine = {each.character for each in table.members if each.player_id == me}
    if table.stage == Stage.STAGE_LOBBY:
        return Text(f"{len(table.members)} of {table.capacity} seats taken")
    if table.stage == Stage.STAGE_PLAYING:
        if game.prompt.seat in mine:
            return Text(f"turn {game.turn}, your move", palette.GOOD)
        return Text(f"turn {game.turn}")
    winner = game.ending.winner
    if winner and winner in mine:
        return Text("you won", palette.GOOD)
    winners = [member_name(each) for each in table.members if winner and each.character == winner]
    return Text(f"{listed(winners)} won" if winners else "no winner", palette.FAINT)
