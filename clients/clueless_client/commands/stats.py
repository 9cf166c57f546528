"""`clueless stats`: counts a player's games and wins."""

from typing import TYPE_CHECKING, TypedDict

from clueless_client.commands.shared.running import AsJson, run, say, say_json, with_connect_options
from clueless_client.connection.options import ConnectOptions
from clueless_client.presenter.text import counted

if TYPE_CHECKING:
    from clueless_client.connection.session import Session


class Score(TypedDict):
    server: str
    name: str
    games: int
    wins: int


@with_connect_options
def stats(options: ConnectOptions, as_json: AsJson = False) -> None:
    """Show how many games you have played and won."""
    from clueless_client.commands.shared.queries import ask_each_server, server_name

    async def ask(session: "Session") -> list[Score]:
        me = session.player
        return [Score(server=server_name(session), name=me.name, games=me.games, wins=me.wins)]

    scores = run(ask_each_server(options, ask))
    played, won = sum(each["games"] for each in scores), sum(each["wins"] for each in scores)
    if as_json:
        say_json({"name": scores[0]["name"], "games": played, "wins": won, "servers": scores})
        return
    share = f" ({won / played:.0%})" if played else ""
    say(f"{scores[0]['name']}: {counted(played, 'game')}, {counted(won, 'win')}{share}.")
    for each in scores if len(scores) > 1 else ():
        say(f"  {each['server']}: {counted(each['games'], 'game')}, {counted(each['wins'], 'win')}")
