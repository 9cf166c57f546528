"""Works out which league a command means, from its link, its id or its name."""

import re
from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeVar

from clueless.names import fits
from clueless.refusal import Refused
from clueless.v1 import league_pb2 as pb
from clueless.v1.refusal_pb2 import REASON_BAD_REQUEST, REASON_NO_SUCH_LEAGUE
from clueless_client.commands.shared.queries import ask_server
from clueless_client.commands.shared.running import run
from clueless_client.connection.links import Link, server_behind
from clueless_client.connection.options import ConnectOptions
from clueless_client.connection.session import Session
from clueless_client.library.client import Client
from clueless_client.presenter.text import clean, listed
from clueless_client.problem import Problem

Found = TypeVar("Found")

NO_LEAGUE = "You are in no league. Ask an organiser for a link, or run `clueless league create`."
_EXAMPLE = "http://192.168.1.20:7350/l/ID/INVITATION"


class Wanted(NamedTuple):
    """A league as the user named it, with the options that reach its server."""

    options: ConnectOptions
    name_or_id: str
    invitation: str = ""

    async def get(self, session: Session, season: int = 0) -> pb.League:
        mine = (await my_leagues(session.client)).leagues
        request = pb.GetLeagueRequest(
            league=self._id_among(list(mine)), season=season, invitation=self.invitation
        )
        try:
            return (await session.client.call(request, pb.GetLeagueResponse)).league
        except Refused as refused:
            unknown = refused.reason in (REASON_NO_SUCH_LEAGUE, REASON_BAD_REQUEST)
            if not unknown or any(each.id == request.league for each in mine):
                raise
            if self.invitation:
                raise Problem(f"{refused} The invitation may have been replaced.") from None
            yours = f" Yours: {listed(clean(each.name) for each in mine)}." if mine else ""
            raise Problem(f"{refused}{yours}") from None

    def ask(self, ask: Callable[[Session, pb.League], Awaitable[Found]], season: int = 0) -> Found:
        async def with_league(session: Session) -> Found:
            return await ask(session, await self.get(session, season))

        return ask_server(self.options, with_league)

    def _id_among(self, mine: list[pb.ListedLeague]) -> str:
        typed = self.name_or_id.strip()
        if self.invitation or any(each.id.casefold() == typed.casefold() for each in mine):
            return typed
        names = {each.id: (each.name,) for each in mine}
        ids = fits(typed, names) if typed else list(names)
        if len(ids) > 1:
            choices = listed((f"{clean(names[id][0])} ({id})" for id in ids), "or")
            raise Problem(f"Say which league, by its name or its id: {choices}.")
        if not ids and not typed:
            raise Problem(NO_LEAGUE)
        return ids[0] if ids else typed


def locate(options: ConnectOptions, typed: str, invitation: str = "") -> Wanted:
    # A league's name can have a slash in it.
    if "://" not in typed and not re.search(r"^\S+[.:]\S+/l/", typed):
        return Wanted(options, typed, invitation)
    try:
        link = Link.parse(typed)
    except ValueError:
        raise Problem(f"That is not a league's link, which looks like {_EXAMPLE}.") from None
    if not (found := re.fullmatch(r"(?i)/l/([^/]+)(?:/([^/]+))?", link.path)):
        raise Problem(f"That link names no league. A league's link looks like {_EXAMPLE}.")
    return Wanted(run(server_behind(options, link)), found[1], found[2] or invitation)


async def my_leagues(client: Client) -> pb.ListLeaguesResponse:
    return await client.call(pb.ListLeaguesRequest(), pb.ListLeaguesResponse)
